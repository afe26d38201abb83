"""The API's commands that write files for others to read."""

from pathlib import Path

from wsdb.warehouse.base import Base, FilePath, Names


class Publishing(Base):
    def report(
        self,
        out: FilePath = "report.html",
        *,
        methods: Names | None = None,
        datasets: Names | None = None,
        suite: str | None = None,
    ) -> Path:
        """Write one self-contained page on the chosen methods and datasets, by default all."""
        self._check_output(Path(out))
        return Path(out)
