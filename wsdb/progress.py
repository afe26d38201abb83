"""What long work tells the user: notices through `logging`, and a progress bar on a terminal."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Progress = Callable[[float, float], None]

# Warnings reach a Python program's standard error with no set-up; the CLI shows the notes as well.
log = logging.getLogger("wsdb")


@contextmanager
def quiet() -> Iterator[None]:
    """No notices, for work on a warehouse that the user never sees."""
    log.disabled = True
    try:
        yield
    finally:
        log.disabled = False


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """Gives a function to call with the work done and the work in all."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
