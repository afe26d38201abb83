"""Which ratings a model may see. No other module decides that."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from wsdb.arrays import Ints
from wsdb.learning.lessons import Lessons

FOLDS = 10
NO_PAIRS = np.zeros(0, dtype=np.int64)


class Scheme(StrEnum):
    FAMILY = "family held out"
    OTHER_KIND = "family held out, other kind"
    CROSS_VALIDATION = "cross-validation"
    UNRATED = "unrated"


@dataclass(frozen=True)
class Fold:
    """Some pairs, and what the model that scores them learns from."""

    pairs: Ints
    lessons: Lessons


def everything(lessons: Lessons, kind: str) -> Lessons:
    """All lessons of this kind; if those are too few, of both kinds."""
    own = lessons.where(lessons.kind == kind).without(NO_PAIRS)
    return own if own.are_enough else lessons.without(NO_PAIRS)


def hold_out(lessons: Lessons, family: str, pairs: Ints, kind: str) -> tuple[Scheme, list[Fold]]:
    """The folds that score a family. `pairs` are all that its datasets hold."""
    outside = lessons.where(lessons.family != family).without(pairs)
    if (allowed := everything(outside, kind)).are_enough:
        return Scheme.FAMILY if (allowed.kind == kind).all() else Scheme.OTHER_KIND, [Fold(pairs, allowed)]
    parts = [np.unique(pairs)[fold::FOLDS] for fold in range(FOLDS)]
    return Scheme.CROSS_VALIDATION, [Fold(part, everything(lessons.without(part), kind)) for part in parts if len(part)]
