"""The command line: parse, make one call to `wsdb.Warehouse`, print. Only typer is imported before a command runs."""

import atexit
import gc
import logging
import os
import sys
from importlib import import_module

from wsdb.cli.common import app
from wsdb.errors import WsdbError
from wsdb.progress import log

# Each module adds its commands to the application, and the help lists them in this order.
for _module in (
    "publish",
    "ingest",
    "ingest_taxonomies",
    "compute",
    "combine",
    "corpora",
    "query",
    "significance",
    "housekeeping",
):
    import_module(f"{__name__}.{_module}")

__all__ = ["app", "main"]
INTERRUPTED = 130


class Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Standard error is looked up each time, as a progress bar takes it over to keep lines above itself.
        print("Warning: " * (record.levelno > logging.INFO) + record.getMessage(), file=sys.stderr)


def main(arguments: list[str] | None = None) -> None:
    log.setLevel(logging.INFO)
    log.handlers, log.propagate = [Notices()], False
    # The arrays are small or the work is threaded already, and idle BLAS threads spin on the other cores.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    if arguments is None:
        # Importing makes many objects and no garbage, and what is left at the end goes with the process.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    try:
        app(arguments, prog_name="wsdb")
    except SystemExit as end:
        if end.code == INTERRUPTED and arguments is None:
            # The warehouse is closed by now. Python would wait for a thread that is still scoring.
            os._exit(INTERRUPTED)
        raise
    except WsdbError as error:
        _refuse(str(error))
    except OSError as error:
        _refuse(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except MemoryError:
        _refuse("There is not enough memory for this job. Earlier data is intact.")
    except UnicodeEncodeError as error:
        _refuse(f"{error.object[:60]!r} is not valid text. Give names and words in UTF-8.")


def _refuse(message: str) -> None:
    print(f"Error: {message}", file=sys.stderr)
    sys.exit(1)
