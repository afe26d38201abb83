"""The Python API. Its parts are in one file each; `Warehouse` has the methods of them all."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa

from wsdb.errors import check_choice
from wsdb.papers.reproduction import Reproduction
from wsdb.readers import catalogue
from wsdb.store import datasets, taxonomies
from wsdb.store.opening import writing
from wsdb.warehouse.base import FilePath
from wsdb.warehouse.combining import Combining
from wsdb.warehouse.computing import Computing
from wsdb.warehouse.corpora import Corpora
from wsdb.warehouse.housekeeping import Housekeeping
from wsdb.warehouse.ingesting import Ingesting
from wsdb.warehouse.publishing import Publishing
from wsdb.warehouse.querying import Querying
from wsdb.warehouse.taxonomies import IngestingTaxonomies


class Warehouse(IngestingTaxonomies, Ingesting, Computing, Combining, Corpora, Querying, Publishing, Housekeeping):
    """A wsdb warehouse: `path`, else $WSDB_DB, else wsdb.duckdb. Each command is a method of the same name.

    The file is open only during a call, so other processes can use it in between. A refusal is a `WsdbError`.
    """

    def demo(self, out: FilePath = "report.html") -> pa.Table:
        """Do the whole job on the built-in data, write the report, and give the ranking."""
        self._check_output(Path(out))
        with writing(self.path) as db:
            has_wordnet, loaded = "wordnet" in taxonomies.stored(db), datasets.stored(db)
        if not has_wordnet:
            self.ingest_wordnet()
        names: Sequence[str] = catalogue.BUILT_IN
        if missing := [name for name in names if name not in loaded]:
            self.ingest_dataset(missing)
        self.score("survey", datasets=names)
        self.report(out, datasets=names)
        return self.rank(datasets=names)

    def reproduce(self, paper: str, folder: FilePath, *, recompute: bool = True) -> Reproduction:
        """Rebuild a paper's tables from the files in `folder`, beside the published values.

        The work is done in a temporary warehouse. Without `recompute`, WordNet's scores are the authors' too.
        """
        from wsdb.papers import lastra2019

        check_choice("paper", paper, ["lastra2019"])
        with TemporaryDirectory() as scratch, writing(Path(scratch, "paper.duckdb")) as db:
            return lastra2019.reproduce(db, Path(folder), recompute)
