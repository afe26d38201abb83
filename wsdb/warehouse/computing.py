"""The API's commands that compute scores."""

import pyarrow as pa

from wsdb.scoring import job
from wsdb.scoring.by_function import FunctionScorer
from wsdb.scoring.workers import workers_at
from wsdb.store.opening import writing
from wsdb.tables import captioned
from wsdb.warehouse.base import Names, listed
from wsdb.warehouse.in_memory import InMemory


class Computing(InMemory):
    def score(
        self, methods: Names | None = None, *, datasets: Names | None = None, cluster: str | None = None
    ) -> pa.Table:
        """Compute what is missing or stale; by default the `survey` group and every model, on every dataset.

        Gives a row for each method, with the number of datasets on which it was computed now.
        `cluster` is the address of a Dask scheduler whose workers do the computing.
        """
        for name, function in self._functions.items():
            if not methods or name in listed(methods):
                self._score_function(name, FunctionScorer(function), replace=False, only_new=True)
        with workers_at(cluster) as workers, writing(self.path) as db:
            return captioned(job.score(db, listed(methods), listed(datasets), workers))
