"""IC models that hand probability down the taxonomy, each child taking a share by its mass."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from wsdb.arrays import Floats
from wsdb.measures.curves import cosine_curve, logistic_curve
from wsdb.measures.declare import IC_MODELS, IcModel, Information

if TYPE_CHECKING:
    from wsdb.taxonomy.graph import Taxonomy

Curve = Callable[[Floats], Floats]


def handed_down(t: Taxonomy, mass: Floats, curve: Curve | None, refined: bool) -> Information:
    share = mass[t.child] / np.bincount(t.parent, weights=mass[t.child], minlength=t.size)[t.parent]
    if curve:
        share = curve(share)
    probability = np.zeros(t.size)
    probability[t.root] = 1
    for edges in t.edges_by_level:
        children = t.child[edges]
        np.add.at(probability, children, share[edges] * probability[t.parent[edges]])
        probability[children] = np.minimum(probability[children], 1)
    if refined:
        # Summing the leaves upward makes sure that no child is more probable than its parent.
        probability = t.sum_below(probability * t.is_leaf)
        if curve:
            probability /= probability[t.root]
        probability[t.root] = 1
    return Information(-np.log2(probability), None if refined and curve else -np.log2(share))


MASSES: dict[str, Callable[[Taxonomy], Floats]] = {
    "1": lambda t: np.ones(t.size),
    "h + 1": lambda t: t.hyponyms + 1,
    "lv + 1": lambda t: t.leaves + 1,
    "lv/s + 1": lambda t: t.leaves / t.subsumers + 1,
    "max(1, lv)": lambda t: np.maximum(t.leaves, 1),
}
CURVES: dict[str, Curve] = {
    "cs": cosine_curve,
    "lo": logistic_curve,
    "lo with steepness 10": partial(logistic_curve, steepness=10),
    "lo with steepness 12": partial(logistic_curve, steepness=12),
}


def declare(suffix: str, mass: str, curve: str = "", *, plain: bool = True, refined: bool = True) -> None:
    shares = f"children share by {mass}" + (f", on the curve {curve}" if curve else "")

    def formula(t: Taxonomy, refined: bool) -> Information:
        return handed_down(t, MASSES[mass](t), CURVES.get(curve), refined)

    if plain:
        name, cite = f"cond_prob_{suffix}", "Lastra-Díaz and García-Serrano 2015b"
        IC_MODELS[name] = IcModel(name, f"−lg P; {shares}", partial(formula, refined=False), cite)
    if refined:
        name, cite = f"cond_prob_ref_{suffix}", "Lastra-Díaz and García-Serrano 2016"
        IC_MODELS[name] = IcModel(name, f"−lg of the leaves' summed P; {shares}", partial(formula, refined=True), cite)


declare("hyponyms", "h + 1")
declare("uniform", "1")
declare("leaves", "lv + 1")
declare("cosine", "h + 1", "cs")
declare("logistic", "h + 1", "lo")
declare("logistic_k10", "h + 1", "lo with steepness 10", refined=False)
declare("logistic_k12", "h + 1", "lo with steepness 12", refined=False)
declare("cosine_leaves", "lv + 1", "cs", plain=False)
declare("logistic_leaves", "lv + 1", "lo", plain=False)
declare("leaves_subsumers", "lv/s + 1", plain=False)
# Published as a ratio to the parent's mass, which cancels: the same model under a second name.
declare("leaves_subsumers_ratio", "lv/s + 1", plain=False)
declare("subsumed_leaves_ratio", "max(1, lv)", plain=False)
