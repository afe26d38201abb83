"""Algorithms that make vectors from other vectors."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from wsdb.arrays import Ints
from wsdb.errors import WsdbError
from wsdb.training.declare import Job, Trained, algorithm
from wsdb.vectors import merging, specialising
from wsdb.vectors.attract_repel import attract_repel as attract_and_repel
from wsdb.vectors.pooling import Vectors

INFORMED = "WordNet-informed vectors"
MERGES: dict[str, Any] = {"learns_from": "models", "method_class": "combination", "cite": "Goikoetxea et al. 2016"}
PCA_DIMENSIONS = 300


@dataclass(frozen=True)
class Parts:
    """The words that some models share, and each model's vectors of them, at length 1."""

    words: list[str]
    vectors: list[Vectors]


@dataclass(frozen=True)
class Constrained:
    """Vectors of length 1, and pairs of their row numbers."""

    words: list[str]
    vectors: Vectors
    synonyms: Ints
    antonyms: Ints


@algorithm(learns_from="synonyms", method_class=INFORMED, cite="Faruqui et al. 2015")
def retrofit(given: Constrained, job: Job, *, epochs: int = 10) -> Trained:
    return Trained(given.words, specialising.retrofit(given.vectors, given.synonyms, epochs))


@algorithm(learns_from="synonyms and antonyms", method_class=INFORMED, cite="Mrkšić et al. 2016")
def counter_fit(given: Constrained, job: Job, *, epochs: int = 20) -> Trained:
    vectors = specialising.counter_fit(given.vectors, given.synonyms, given.antonyms, epochs, job.progress)
    return Trained(given.words, vectors)


@algorithm(learns_from="synonyms and antonyms", method_class=INFORMED, cite="Mrkšić et al. 2017")
def attract_repel(given: Constrained, job: Job, *, epochs: int = 5) -> Trained:
    vectors = attract_and_repel(given.vectors, given.synonyms, given.antonyms, epochs, job.seed, job.progress)
    return Trained(given.words, vectors)


@algorithm(learns_from="synonyms", method_class=INFORMED, cite="Wieting et al. 2015")
def paragram(given: Constrained, job: Job, *, epochs: int = 5) -> Trained:
    return attract_repel(given, job, epochs=epochs)


@algorithm(**MERGES)
def concat(parts: Parts, job: Job) -> Trained:
    _check_several(parts)
    return Trained(parts.words, np.hstack(parts.vectors))


@algorithm(**MERGES)
def centroid(parts: Parts, job: Job) -> Trained:
    _check_several(parts)
    if len(widths := {each.shape[1] for each in parts.vectors}) > 1:
        raise WsdbError(
            f"A centroid needs vectors of one length, and these have {min(widths)} and {max(widths)} dimensions. "
            "Use concat, pca or cca."
        )
    return Trained(parts.words, np.mean(parts.vectors, axis=0))


@algorithm(**MERGES)
def pca(parts: Parts, job: Job, *, dimensions: int | None = None) -> Trained:
    vectors = merging.principal_components(np.hstack(parts.vectors), dimensions or PCA_DIMENSIONS)
    return _checked(parts, vectors, dimensions)


@algorithm(**MERGES)
def cca(parts: Parts, job: Job, *, dimensions: int | None = None) -> Trained:
    if len(parts.vectors) != 2:
        raise WsdbError(f"cca takes two models, not {len(parts.vectors)}. Give --from twice.")
    first, second = parts.vectors
    if len(first) <= (widest := max(first.shape[1], second.shape[1])):
        raise WsdbError(
            f"The models share {len(first):,} words, too few to correlate {widest} dimensions. Use concat or pca."
        )
    return _checked(parts, merging.canonical_mean(first, second, dimensions or widest), dimensions)


def _check_several(parts: Parts) -> None:
    if len(parts.vectors) < 2:
        raise WsdbError("This combines two or more models. Give --from for each.")


def _checked(parts: Parts, vectors: Vectors, dimensions: int | None) -> Trained:
    if (found := vectors.shape[1]) < (dimensions or 1):
        way_out = f"Give --dimensions {found} or fewer." if found else "Choose models that share more words."
        raise WsdbError(f"The vectors of the {len(parts.words):,} shared words span {found} dimensions. {way_out}")
    return Trained(parts.words, vectors)
