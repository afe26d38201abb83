"""Algorithms that learn by predicting a word's neighbours, through gensim."""

import tempfile
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import numba
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from wsdb.corpus.text import Text, blocks
from wsdb.corpus.walks import walk_text
from wsdb.errors import WsdbError
from wsdb.progress import log
from wsdb.readers.lexicon import Lexicon
from wsdb.training.declare import Job, Trained, algorithm
from wsdb.training.sizes import vocabulary_size
from wsdb.vectors.subwords import Subwords

SHORTEST_NGRAM, LONGEST_NGRAM = 3, 6
# fastText's own 2 million buckets would take 2.4 GB, however small the corpus.
BUCKETS_PER_WORD, MOST_BUCKETS = 5, 2_000_000
BLOCK_SENTENCES = 20_000
DEFAULTS = {
    "dimensions": 300,
    "window": 5,
    "min_count": 5,
    "epochs": 5,
    "negatives": 5,
    "sample": 1e-3,
    "threads": None,
}
BY_GENSIM: dict[str, Any] = {"learns_from": "corpus", "needs_gensim": True, "defaults": DEFAULTS}


@algorithm(cite="Mikolov et al. 2013", **BY_GENSIM)
def sgns(text: Text, job: Job, **options: Any) -> Trained:
    return _fit(text, job, options, sg=1)


@algorithm(cite="Mikolov et al. 2013", **BY_GENSIM)
def cbow(text: Text, job: Job, **options: Any) -> Trained:
    return _fit(text, job, options, sg=0, alpha=0.05)


@algorithm(cite="Bojanowski et al. 2017", **BY_GENSIM)
def fasttext(text: Text, job: Job, *, buckets: int | None = None, **options: Any) -> Trained:
    buckets = buckets or min(MOST_BUCKETS, BUCKETS_PER_WORD * text.frequent(options["min_count"]))
    return _fit(text, job, options, sg=1, bucket=buckets, min_n=SHORTEST_NGRAM, max_n=LONGEST_NGRAM)


@algorithm(
    cite="Goikoetxea et al. 2015",
    learns_from="taxonomy",
    method_class="graph or gloss",
    needs_gensim=True,
    # New walks cost little, and teach more than the same ones again.
    defaults=DEFAULTS | {"epochs": 1},
)
def random_walks(lexicon: Lexicon, job: Job, *, walks: int = 5_000_000, **options: Any) -> Trained:
    ends = tuple(lexicon.pointers[end].to_numpy() for end in ("source_no", "target_no"))
    if not len(ends[0]):
        raise WsdbError(f"{lexicon.title} has no links to walk along. Name another with --taxonomy.")
    links = csr_array((np.ones(len(ends[0]), bool), ends), shape=(len(lexicon.synsets),) * 2)
    senses = lexicon.senses
    lemmas = ["_".join(lemma.lower().split()) for lemma in senses["lemma"].to_pylist()]
    concepts, weights = senses["concept_no"].to_numpy(), senses["tag_count"].to_numpy() + 1
    trained = sgns(walk_text(links, concepts, lemmas, weights, walks, job.seed), job, **options)
    # Negative sampling gives all vectors a common direction, which tells only how often a word was visited.
    return replace(trained, vectors=trained.vectors - trained.vectors.mean(axis=0))


def _fit(text: Text, job: Job, options: dict[str, Any], **settings: Any) -> Trained:
    from gensim.models import FastText, Word2Vec
    from gensim.models.callbacks import CallbackAny2Vec

    words = vocabulary_size(text, options["min_count"], options["dimensions"])
    threads, epochs = options["threads"] or int(numba.config.NUMBA_NUM_THREADS), options["epochs"]
    if threads > 1:
        log.info(f"On {threads} threads the vectors differ a little from run to run. With --threads 1 they repeat.")
    model = (FastText if "bucket" in settings else Word2Vec)(
        vector_size=options["dimensions"],
        window=options["window"],
        negative=options["negatives"],
        sample=options["sample"],
        min_count=1,
        workers=threads,
        seed=job.seed,
        **settings,
    )
    model.build_vocab_from_freq(dict(zip(text.words[:words], text.counts[:words].tolist(), strict=True)))
    done = count(1)
    report = CallbackAny2Vec()
    report.on_epoch_end = lambda model: job.progress(next(done), epochs)
    # From a file gensim trains without Python's lock, so its threads do not wait for one another.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sentences.txt")
        _write_sentences(text, path)
        model.train(corpus_file=str(path), total_words=len(text.tokens), epochs=epochs, callbacks=[report])
    trained = Trained(
        text.words[:words], model.wv.vectors[[model.wv.key_to_index[each] for each in text.words[:words]]]
    )
    if "bucket" not in settings:
        return trained
    return replace(
        trained, subwords=(Subwords(SHORTEST_NGRAM, LONGEST_NGRAM, model.wv.bucket), model.wv.vectors_ngrams)
    )


def _write_sentences(text: Text, path: Path) -> None:
    words = pa.array(text.words, pa.string())
    with path.open("wb") as file:
        for block in blocks(len(text.documents), BLOCK_SENTENCES):
            starts = text.sentence_starts[block.start : block.stop + 1]
            tokens = words.take(text.tokens[starts[0] : starts[-1]])
            sentences = pa.ListArray.from_arrays((starts - starts[0]).astype(np.int32), tokens)
            file.write("\n".join([*pc.binary_join(sentences, " ").to_pylist(), ""]).encode())
