"""What the readers of all vector formats have in common."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsdb.readers.streams import Stream

MAX_DIMENSIONS = 65_536

Notify = Callable[[str], None]


class Rows(NamedTuple):
    """Consecutive rows as the file has them: the tokens not yet decoded, the vectors not yet checked."""

    tokens: list[bytes]
    vectors: NDArray[np.float32]


def check_dimensions(stream: Stream, dimensions: int) -> None:
    if not 1 <= dimensions <= MAX_DIMENSIONS:
        raise stream.error(
            f"its vectors have {dimensions:,} dimensions, and wsdb reads 1 to {MAX_DIMENSIONS:,}. "
            "Check that this is a file of dense word vectors."
        )


def as_float32(values: NDArray[np.generic]) -> NDArray[np.float32]:
    """A value too large for single precision becomes infinite, and its row is later left out."""
    with np.errstate(all="ignore"):
        return np.ascontiguousarray(values, dtype=np.float32)


def quote(token: bytes) -> str:
    """A token as a message shows it: short, and with unprintable characters escaped."""
    text = token.decode(errors="replace")
    return repr(text if len(text) <= 40 else text[:40] + "...")
