"""The API's commands that show and tidy what the warehouse holds."""

from pathlib import Path

import pyarrow as pa

from wsdb.ingest import removal, suites
from wsdb.ingest.outcome import Ingested
from wsdb.reporting import listings
from wsdb.scoring.names import shown_names
from wsdb.store import compacting, integrity, methods
from wsdb.store.opening import reading, updating, writing
from wsdb.tables import captioned
from wsdb.warehouse.base import Base, FilePath, Names, listed


class Housekeeping(Base):
    def list(self, what: str | None = None) -> pa.Table:
        """What the warehouse holds or wsdb offers of one kind; with no kind, the kinds."""
        if what is None and not self.path.exists():
            return listings.kinds(None)
        kind = what and listings.kind_named(what)
        if kind in listings.ON_OFFER:
            return listings.on_offer(kind)
        with reading(self.path) as db:
            return listings.stored(db, kind) if kind else listings.kinds(db)

    def remove(self, what: str, names: Names, *, datasets: Names | None = None) -> None:
        """Remove datasets, models, methods, taxonomies or suites, with the scores made from them.

        With `datasets`, a method loses only its scores on those.
        """
        with updating(self.path) as db:
            kind, chosen = removal.kind_named(what), listed(names)
            if kind == "method":
                chosen = shown_names(chosen, methods.stored(db))
            removal.remove(db, kind, chosen, listed(datasets))

    def export(self, pack: FilePath, *, scores_only: bool = False) -> Path:
        """Write a folder of Parquet files with a manifest. `scores_only` leaves out vectors, corpora and taxonomies."""
        from wsdb.ingest import packs

        self._check_output(Path(pack))
        with reading(self.path) as db:
            packs.export(db, Path(pack), scores_only)
        return Path(pack)

    def import_(self, pack: FilePath) -> Ingested:
        """Merge a pack that `export` wrote. The same content changes nothing, and a clash of names is refused."""
        from wsdb.ingest import packs

        with writing(self.path) as db:
            return packs.import_pack(db, Path(pack))

    def check(self) -> pa.Table:
        """Verify the warehouse: a row for each check, whose `fault` is null if it holds."""
        with reading(self.path) as db:
            return captioned(
                pa.Table.from_pylist(integrity.check(db), pa.schema({"check": pa.string(), "fault": pa.string()}))
            )

    def compact(self) -> int:
        """Give back the space of all that was removed or replaced. Gives the number of bytes saved."""
        before = self.path.stat().st_size if self.path.exists() else 0
        compacting.compact(self.path)
        return before - self.path.stat().st_size

    def suite(self, name: str, datasets: Names, *, replace: bool = False) -> None:
        """Define a suite: a set of datasets that is ranked as a whole."""
        with updating(self.path) as db:
            suites.define(db, name, listed(datasets), replace)
