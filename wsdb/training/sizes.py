"""Whether a corpus is large enough for what is asked of it."""

from wsdb.corpus.text import Text
from wsdb.errors import WsdbError
from wsdb.wording import count_of


def vocabulary_size(text: Text, min_count: int, dimensions: int | None = None) -> int:
    """The number of words that get a vector."""
    words = text.frequent(min_count)
    if words <= (dimensions or 1):
        goal = f"{dimensions} dimensions" if dimensions and words > 1 else "training"
        ways = [f"--dimensions {words - 1} or fewer"] * (words > 1) + ["a lower --min-count"] * (min_count > 1)
        raise WsdbError(
            f"The corpus is too small for {goal}: it has {count_of(words, 'word')} with a count of {min_count} or "
            f"more. Give {', or '.join([*ways, 'more text'])}."
        )
    return words
