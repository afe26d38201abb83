"""Measures of two sets of concepts, such as two words' senses or two genes' phenotypes.

U(X) is the set X with all its ancestors.
"""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Any

import numpy as np

from wsdb.arrays import Floats, divide
from wsdb.measures import pairwise, survey  # noqa: F401
from wsdb.measures.declare import MEASURES, measure

if TYPE_CHECKING:
    from wsdb.taxonomy.index import ConceptValues
    from wsdb.taxonomy.pairs import ConceptPairs
    from wsdb.taxonomy.sets import SetPairs

OVER_SETS: dict[str, Any] = {"of_sets": True, "senses": ("all", "first", "best")}
OVER_PAIRS: dict[str, Any] = {
    "cite": "Pesquita et al. 2007",
    "ic": "seco",
    "bounds": (-inf, inf),
    "options": {"of": tuple(dict.fromkeys(["lin", *(name for name, each in MEASURES.items() if not each.fixed_ic)]))},
}


@measure(cite="Gentleman 2005", **OVER_SETS)
def sim_ui(sets: SetPairs) -> Floats:
    """The concepts in both U(X) and U(Y), over those in either."""
    ones = np.ones(sets.taxonomy.size)
    return sets.sum_in_both(ones) / sets.sum_in_either(ones)


@measure(cite="Gentleman 2005", bounds=(0, inf), **OVER_SETS)
def sim_lp(sets: SetPairs) -> Floats:
    """The largest D in both U(X) and U(Y)."""
    return sets.max_in_both(sets.taxonomy.max_depth)


@measure(cite="Pesquita et al. 2007", ic="seco", **OVER_SETS)
def sim_gic(sets: SetPairs, ic: ConceptValues) -> Floats:
    """The summed IC of the concepts in both U(X) and U(Y), over that of those in either."""
    return divide(sets.sum_in_both(ic.values), sets.sum_in_either(ic.values), when_zero=1)


def by_measure(pairs: ConceptPairs, ic: ConceptValues, of: str) -> Floats:
    return MEASURES[of](pairs, ic if MEASURES[of].ic else None)


@measure(senses=("best",), **OVER_PAIRS)
def group_max(pairs: ConceptPairs, ic: ConceptValues, of: str) -> Floats:
    """The largest score of the measure `of` over all pairs from X and Y."""
    return by_measure(pairs, ic, of)


@measure(senses=("mean",), **OVER_PAIRS)
def group_avg(pairs: ConceptPairs, ic: ConceptValues, of: str) -> Floats:
    """The mean score of the measure `of` over all pairs from X and Y."""
    return by_measure(pairs, ic, of)


@measure(senses=("best_match",), **OVER_PAIRS)
def group_bma(pairs: ConceptPairs, ic: ConceptValues, of: str) -> Floats:
    """The best-match average: the mean, over the members of X and of Y, of each one's best score in the other set."""
    return by_measure(pairs, ic, of)
