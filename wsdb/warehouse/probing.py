"""The API's commands that look into a model: neighbours, analogies, and its vectors as a file."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

import pyarrow as pa

from wsdb.errors import WsdbError
from wsdb.ingest.analogies import ingest_analogies
from wsdb.ingest.outcome import Ingested, name_for
from wsdb.outputs import whole_file
from wsdb.readers.analogies import read_analogies
from wsdb.scoring.live import LiveScorer
from wsdb.scoring.neighbours import nearest_words
from wsdb.store import whole_models
from wsdb.store.opening import reading, updating, writing
from wsdb.tables import captioned
from wsdb.vectors.word2vec_format import word2vec_rows
from wsdb.warehouse.base import Base, FilePath, Names, listed

TEXT_ENDINGS = (".txt", ".vec")


class Probing(Base):
    def neighbours(
        self, word: str, methods: Names | None = None, *, top: int = 10, among: Iterable[str] | None = None
    ) -> pa.Table:
        """The words that each method scores highest with this one; by default for every model, else for `lin`.

        They are chosen from `among`, else from the method's own vocabulary.
        """
        opener = partial(reading, self.path) if self.path.exists() else None

        def live(name: str) -> LiveScorer:
            return LiveScorer(opener, [name], self._functions)

        return captioned(nearest_words(opener, live, word, listed(methods), listed(among), top))

    def ingest_analogies(self, path: FilePath, *, name: str | None = None, replace: bool = False) -> Ingested:
        """Load analogy questions: four words on each line, under lines such as ': family' that start sections."""
        file = Path(path)
        name, questions = name_for(file, name), read_analogies(file)
        with writing(self.path) as db:
            return ingest_analogies(db, name, file.name, questions, replace)

    def analogies(self, sets: Names | None = None, *, models: Names | None = None, first: int = 300_000) -> pa.Table:
        """Answer analogies by 3CosAdd and 3CosMul from each model's `first` words, and give the accuracy."""
        from wsdb.scoring.analogies import answer

        with updating(self.path) as db:
            return captioned(answer(db, listed(sets), listed(models), first))

    def export_vectors(self, model: str, out: FilePath) -> Path:
        """Write a model in word2vec's format: text if `out` ends in .txt or .vec, else binary."""
        path = Path(out)
        self._check_output(path)
        if path.is_dir() or path.suffix.lower() in (".gz", ".bz2", ".xz", ".zip"):
            raise WsdbError(f"{path} is a folder or an archive. Give --out a file name that ends in .bin or .txt.")
        with reading(self.path) as db:
            if not (found := whole_models.dense(db, model)).words:
                raise WsdbError(f"The encoder '{model}' has encoded no word yet. Run `wsdb score {model}` first.")
            with whole_file(path) as partial_file, partial_file.open("wb") as file:
                file.write(f"{found.words} {found.dimensions}\n".encode())
                for batch in whole_models.batches(db, found):
                    file.writelines(word2vec_rows(batch.words, batch.vectors, path.suffix.lower() in TEXT_ENDINGS))
        return path
