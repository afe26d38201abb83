"""How a training algorithm is declared: a function whose keyword parameters are its options."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import inf
from numbers import Integral, Real
from typing import Any, Literal, TypeVar

from wsdb.errors import WsdbError, check_choice
from wsdb.measures.corpus import CONTEXTS
from wsdb.progress import Progress
from wsdb.vectors.pooling import Vectors
from wsdb.vectors.subwords import Subwords

Function = TypeVar("Function", bound=Callable[..., Any])
# The kind of number that each option is, and its range.
RANGES: dict[str, tuple[type, float, float]] = {
    "dimensions": (Integral, 1, 10_000),
    "window": (Integral, 1, 1_000),
    "min_count": (Integral, 1, inf),
    "epochs": (Integral, 1, 100_000),
    "negatives": (Integral, 1, 1_000),
    "buckets": (Integral, 1, 2**31 - 1),
    "walks": (Integral, 1, 200_000_000),
    "threads": (Integral, 1, 1_024),
    "seed": (Integral, 0, 2**32 - 1),
    "shift": (Real, 1, 1e9),
    "smoothing": (Real, 0, 1),
    "power": (Real, 0, 2),
    "sample": (Real, 0, 0.5),
}


@dataclass(frozen=True)
class Job:
    seed: int
    progress: Progress


@dataclass(frozen=True)
class Trained:
    words: list[str]
    # A dense or a sparse matrix with a row for each word.
    vectors: Any
    # fastText's way from a word to buckets, and the vector of each bucket.
    subwords: tuple[Subwords, Vectors] | None = None


@dataclass(frozen=True)
class Algorithm:
    name: str
    # Takes what `learns_from` names, a job and the options.
    train: Callable[..., Trained]
    learns_from: Literal["corpus", "taxonomy", "synonyms", "synonyms and antonyms", "models"]
    cite: str
    method_class: str = "text-based"
    needs_gensim: bool = False
    # Options that it shares with others, and takes as **options.
    defaults: Mapping[str, Any] = field(default_factory=dict)

    def options(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """All of them: the given ones, checked, and the defaults of the others. None is not given."""
        parameters = inspect.signature(self.train).parameters.values()
        options = {each.name: each.default for each in parameters if each.kind is each.KEYWORD_ONLY}
        options |= self.defaults
        for name, value in given.items():
            if value is None:
                continue
            if name not in options:
                takes = ", ".join(map(flag, options)) or "no options"
                raise WsdbError(f"{flag(name)} does not apply to {self.name}, which takes {takes}.")
            options[name] = check_choice(name, value, CONTEXTS) if name == "context" else check_number(name, value)
        return options


ALGORITHMS: dict[str, Algorithm] = {}


def algorithm(**facts: Any) -> Callable[[Function], Function]:
    """Declare an algorithm. The function gives its name; `facts` are the fields of `Algorithm`."""

    def register(train: Function) -> Function:
        ALGORITHMS[train.__name__] = Algorithm(train.__name__, train, **facts)
        return train

    return register


def check_number(name: str, value: Any) -> Any:
    kind, lowest, highest = RANGES[name]
    if not isinstance(value, kind) or not lowest <= value <= highest:  # type: ignore[operator]
        span = f"of {lowest} or more" if highest == inf else f"from {lowest} to {highest:,}"
        raise WsdbError(f"{flag(name)} cannot be {value!r}. Give a {'whole ' * (kind is Integral)}number {span}.")
    return int(value) if kind is Integral else float(value)  # type: ignore[call-overload, arg-type]


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")
