"""The API's commands that write files for others to read."""

from collections.abc import Sequence
from pathlib import Path

from wsdb.errors import WsdbError, check_choice
from wsdb.outputs import whole_file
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
        from wsdb.reporting.page import render

        path = Path(out)
        self._check_output(path)
        if path.is_dir():
            raise WsdbError(f"{path} is a folder. Give --out a file name, such as {path / 'report.html'}.")
        with self._reading(methods, datasets, suite) as db:
            page = render(db, suite, self.path.name)
        with whole_file(path) as partial:
            partial.write_bytes(page.encode())
        return path

    def figures(
        self,
        folder: FilePath,
        *,
        format: str = "pdf",
        methods: Names | None = None,
        datasets: Names | None = None,
        suite: str | None = None,
    ) -> Sequence[Path]:
        """Write the report's charts as 'pdf' or 'svg', its tables as LaTeX and its sources as BibTeX."""
        from wsdb.reporting.figures import CHART_FORMATS, figure_files

        folder, chart_format = Path(folder), check_choice("chart format", format, CHART_FORMATS)
        if folder.exists() and not folder.is_dir():
            raise WsdbError(f"{folder} is a file. Give a folder for the figures.")
        with self._reading(methods, datasets, suite) as db:
            files = {folder / name: content for name, content in figure_files(db, suite, chart_format).items()}
        folder.mkdir(parents=True, exist_ok=True)
        for path in files:
            self._check_output(path)
        for path, content in files.items():
            with whole_file(path) as partial:
                partial.write_bytes(content)
        return list(files)
