"""The Python API. Its parts are in one file each; `Warehouse` has the methods of them all."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa

from wsdb.errors import WsdbError, check_choice
from wsdb.papers.reproduction import Reproduction
from wsdb.progress import log
from wsdb.readers import catalogue
from wsdb.store import datasets, methods, taxonomies
from wsdb.store.opening import reading, writing
from wsdb.warehouse.base import FilePath
from wsdb.warehouse.combining import Combining
from wsdb.warehouse.computing import Computing
from wsdb.warehouse.corpora import Corpora
from wsdb.warehouse.housekeeping import Housekeeping
from wsdb.warehouse.ingesting import Ingesting
from wsdb.warehouse.ingesting_taxonomies import IngestingTaxonomies
from wsdb.warehouse.matrices import Matrices
from wsdb.warehouse.publishing import Publishing
from wsdb.warehouse.querying import Querying

DEMO_ENCODER = "Xenova/all-MiniLM-L6-v2"


class Warehouse(
    IngestingTaxonomies, Ingesting, Computing, Matrices, Combining, Corpora, Querying, Publishing, Housekeeping
):
    """A wsdb warehouse: `path`, else $WSDB_DB, else wsdb.duckdb. Each command is a method of the same name.

    The file is open only during a call, so other processes can use it in between. A refusal is a `WsdbError`.
    """

    def demo(self, out: FilePath = "report.html", *, online: bool = False) -> pa.Table:
        """Do the whole job on the built-in data, write the report, and give the ranking.

        With `online`, add SimLex-999, a small encoder and its average with WordNet, as far as they can be reached.
        """
        self._check_output(Path(out))
        with writing(self.path) as db:
            has_wordnet, loaded, known = "wordnet" in taxonomies.stored(db), datasets.stored(db), methods.stored(db)
        if not has_wordnet:
            log.info(self.ingest_wordnet())
        names, scored = list(catalogue.BUILT_IN), ["survey"]
        if missing := [name for name in names if name not in loaded]:
            log.info("\n".join(map(str, self.ingest_dataset(missing))))
        if online:
            with _if_reachable("SimLex-999"):
                names += ["SimLex999" if "SimLex999" in loaded else self.ingest_dataset("SimLex999")[0].name]
            with _if_reachable("the encoder"):
                scored += self._add_demo_encoder(known)
        self.score(scored, datasets=names)
        self.report(out, datasets=names)
        return self.rank(datasets=names)

    def reproduce(self, paper: str, folder: FilePath = ".", *, recompute: bool = True) -> Reproduction:
        """Rebuild the tables of 'lastra2019' or 'lofi2015' from the files in `folder`, beside the published values.

        The warehouse is not changed. Without `recompute`, the 2019 survey's WordNet scores are its authors' own.
        """
        from wsdb.papers import lastra2019, lofi2015

        paper = check_choice("paper", paper, ["lastra2019", "lofi2015"])
        with TemporaryDirectory() as scratch, writing(Path(scratch, "paper.duckdb")) as db:
            if paper == "lastra2019":
                return lastra2019.reproduce(db, Path(folder), recompute)
            return lofi2015.reproduce(db, Path(folder), partial(reading, self.path) if self.path.exists() else None)

    def _add_demo_encoder(self, known: Collection[str]) -> Sequence[str]:
        from wsdb.readers.hub import is_reachable

        if "minilm" not in known:
            if not is_reachable(DEMO_ENCODER):
                raise WsdbError("It needs the extra 'hub', and an answer from huggingface.co.")
            log.info(self.ingest_embeddings(f"hf:{DEMO_ENCODER}", name="minilm"))
        if "lin+minilm" not in known:
            self.combine(["lin", "minilm"], name="lin+minilm", by="zscore")
        return ["minilm", "lin+minilm"]


@contextmanager
def _if_reachable(what: str) -> Iterator[None]:
    try:
        yield
    except WsdbError as error:
        log.info(f"Going on without {what}. {error}")
