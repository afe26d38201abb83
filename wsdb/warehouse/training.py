"""The API's command that makes vectors."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from wsdb.ingest.outcome import Ingested
from wsdb.warehouse.base import Base, FilePath, Names, listed


class Training(Base):
    def train(
        self,
        algorithm: str,
        *,
        name: str,
        corpus: str | None = None,
        from_models: Names | None = None,
        taxonomy: str | None = None,
        synonyms: FilePath | Iterable[FilePath] | None = None,
        antonyms: FilePath | Iterable[FilePath] | None = None,
        seed: int = 0,
        replace: bool = False,
        **options: Any,
    ) -> Ingested:
        """Make a model from a corpus, from WordNet or from other models, and record how.

        `options` are the algorithm's own, such as dimensions=100 or min_count=2. Files of `synonyms` and `antonyms`
        take the place of WordNet's, or join them if `taxonomy` is given too.
        """
        from wsdb.training.job import train
        from wsdb.training.material import Wanted

        files = ([Path(path) for path in listed(paths)] for paths in (synonyms, antonyms))
        wanted = Wanted(corpus, listed(from_models), taxonomy, *files)
        return train(self.path, algorithm, name, wanted, options, seed, replace)
