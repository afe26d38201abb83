"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def whole_file(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a temporary path beside `path`, and rename it over `path` if the block ends without an error."""
    # Resolving writes through a symbolic link, as a plain open() would, instead of replacing the link.
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file() and not target.is_dir():
        yield target  # A device or a pipe must stay what it is.
        return
    # The same folder keeps the rename atomic, and the same suffix serves writers that choose a format by it.
    partial = target.with_name(f".{target.stem[:100]}.{os.getpid()}.partial{target.suffix}")
    try:
        yield partial
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
