"""`wsdb train`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import wsdb
from wsdb.cli.common import Db, Replace, Seed, app

Files = list[Path] | None


@app.command()
def train(
    algorithm: Annotated[str, Argument(help="One of those above.")],
    name: Annotated[str, Option(help="The name of the new model.")],
    corpus: Annotated[str | None, Option(metavar="NAME", help="The corpus. [default: the only one]")] = None,
    from_models: Annotated[
        list[str] | None, Option("--from", metavar="MODEL", help="A model to start from; repeatable.")
    ] = None,
    taxonomy: Annotated[str | None, Option(metavar="NAME", help="The wordnet. [default: wordnet]")] = None,
    synonyms: Annotated[Files, Option(metavar="FILE", help="Pairs or PPDB, in place of WordNet; repeatable.")] = None,
    antonyms: Annotated[Files, Option(metavar="FILE", help="Likewise.")] = None,
    dimensions: Annotated[int | None, Option(metavar="N", help="The length of the vectors.")] = None,
    window: Annotated[int | None, Option(metavar="N", help="The words on each side that count as context.")] = None,
    min_count: Annotated[int | None, Option(metavar="N", help="Leave out rarer words.")] = None,
    epochs: Annotated[int | None, Option(metavar="N", help="The passes over the data.")] = None,
    shift: Annotated[float | None, Option(metavar="K", help="ppmi, svd: take ln K from each PMI.")] = None,
    smoothing: Annotated[float | None, Option(metavar="A", help="ppmi, svd: the power of contexts' counts.")] = None,
    power: Annotated[float | None, Option(metavar="P", help="svd: the power of the singular values.")] = None,
    context: Annotated[str | None, Option(metavar="document|sentence|span", help="lsa: what a column is.")] = None,
    negatives: Annotated[int | None, Option(metavar="N", help="gensim: noise words for each real one.")] = None,
    sample: Annotated[float | None, Option(metavar="T", help="gensim: thin out words more frequent than T.")] = None,
    threads: Annotated[int | None, Option(metavar="N", help="gensim: only 1 repeats exactly. [default: all]")] = None,
    buckets: Annotated[int | None, Option(metavar="N", help="fasttext: the vectors that subwords share.")] = None,
    walks: Annotated[int | None, Option(metavar="N", help="random_walks: how many.")] = None,
    seed: Seed = 0,
    replace: Replace = False,
    db: Db = None,
) -> None:
    """Make vectors, which are then a model like any other.

    \b
    From a corpus:        bow, context_windows, ppmi, svd, lsa, symmetric_patterns, glove, sgns, cbow, fasttext
    From WordNet:         random_walks
    From one model:       retrofit, counter_fit, attract_repel, paragram
    From several models:  concat, pca, centroid, cca

    Example: wsdb train svd --corpus news --name news-svd --dimensions 100
    """
    outcome = wsdb.Warehouse(db).train(
        algorithm,
        name=name,
        corpus=corpus,
        from_models=from_models,
        taxonomy=taxonomy,
        synonyms=synonyms,
        antonyms=antonyms,
        dimensions=dimensions,
        window=window,
        min_count=min_count,
        epochs=epochs,
        shift=shift,
        smoothing=smoothing,
        power=power,
        context=context,
        negatives=negatives,
        sample=sample,
        threads=threads,
        buckets=buckets,
        walks=walks,
        seed=seed,
        replace=replace,
    )
    print(outcome)
