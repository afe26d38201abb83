"""The API's commands that make a method from others."""

from collections.abc import Sequence

import pyarrow as pa

from wsdb.scoring import combinations, job
from wsdb.store.opening import writing
from wsdb.tables import captioned
from wsdb.warehouse.base import Base, Names, listed


class Combining(Base):
    def combine(
        self,
        members: Names,
        *,
        name: str,
        by: str = "mean",
        weights: Sequence[float] | None = None,
        replace: bool = False,
    ) -> pa.Table:
        """Define a method as the weighted mean of others' scores, z-scores or ranks, and score it."""
        with writing(self.path) as db:
            method = combinations.define(db, listed(members), name, by, weights, replace)
            return captioned(job.add_combination(db, method))
