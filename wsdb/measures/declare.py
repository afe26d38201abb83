"""How a measure or an IC model is declared. Listings, docs and property tests all follow from this."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

import numpy as np

from wsdb.arrays import Floats

if TYPE_CHECKING:
    from wsdb.taxonomy.graph import Taxonomy
    from wsdb.taxonomy.index import ConceptValues

Formula = TypeVar("Formula", bound=Callable[..., Any])


@dataclass(frozen=True)
class Measure:
    name: str
    description: str
    formula: Callable[..., Floats]
    cite: str
    # The range of the score, given an IC model that never falls from parent to child.
    bounds: tuple[float, float] = (0, 1)
    # The default IC model, for a formula that takes one; `fixed_ic` if the measure is defined with it.
    ic: str | None = None
    fixed_ic: bool = False
    # What the survey's tools give a pair with an unknown word, from the taxonomy and the IC model.
    fill: Callable[[Taxonomy, Any], float] | None = None
    # The measure's column in the survey's per-pair files, if it is one of the survey's 21.
    survey: str | None = None
    # What the formula takes: pairs in one part of speech's hierarchy, in the whole network, or in NLTK's graph.
    # wsdb/scoring/sources.py says where each space comes from.
    space: str = "hierarchy"
    method_class: str = "taxonomy"
    # Settings whose value is the name of something in the warehouse, with their defaults.
    sources: Mapping[str, str] = field(default_factory=lambda: {"taxonomy": "wordnet"})
    # Whether it compares two sets of concepts, rather than two concepts.
    of_sets: bool = False
    # The ways from a word's senses to one score, and any settings of its own. The first value is the default.
    senses: tuple[str, ...] = ("best", "first", "mean", "weighted")
    options: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # Whether it uses a shortest path, for which AncSPL can stand in.
    has_path: bool = False
    needs_glosses: bool = False
    symmetric: bool = True
    symmetric_under: Mapping[str, str] = field(default_factory=dict)
    # Raise this when the scores change, so that stored ones go stale.
    version: int = 1

    def __call__(self, pairs: Any, ic: ConceptValues | None, settings: Mapping[str, str] | None = None) -> Floats:
        options = {name: (settings or {}).get(name, values[0]) for name, values in self.options.items()}
        # A taxonomy of a concept or two can leave a formula undefined; such scores are not stored.
        with np.errstate(all="ignore"):
            return self.formula(pairs, **options) if ic is None else self.formula(pairs, ic, **options)


class Information(NamedTuple):
    """An IC model's values, with edge weights where they are not the difference of the ends' values."""

    values: Floats
    edge_weights: Floats | None = None


@dataclass(frozen=True)
class IcModel:
    name: str
    description: str
    formula: Callable[..., Floats | Information]
    cite: str
    # What the formula takes besides the taxonomy.
    needs: Literal["counts", "relations"] | None = None
    version: int = 1

    def __call__(self, taxonomy: Taxonomy, *outside: object) -> Information:
        with np.errstate(all="ignore"):
            result = self.formula(taxonomy, *outside)
        return result if isinstance(result, Information) else Information(result)


MEASURES: dict[str, Measure] = {}
IC_MODELS: dict[str, IcModel] = {}


def split_ic(name: str) -> tuple[str, str]:
    """The model and the counts, if any, in 'seco', 'cond_prob_corpus@brown' or 'brown', which is Resnik's model."""
    model, _, counts = name.partition("@")
    return (model, counts) if counts or name in IC_MODELS else ("resnik_corpus", name)


def measure(**facts: Any) -> Callable[[Formula], Formula]:
    """Declare a measure. The function gives its name and description; `facts` are the fields of `Measure`."""
    return _register(MEASURES, Measure, facts)


def ic_model(**facts: Any) -> Callable[[Formula], Formula]:
    """Declare an IC model, likewise."""
    return _register(IC_MODELS, IcModel, facts)


def _register(registry: dict[str, Any], kind: type, facts: dict[str, Any]) -> Callable[[Formula], Formula]:
    def register(formula: Formula) -> Formula:
        description = " ".join((inspect.getdoc(formula) or "").split())
        registry[formula.__name__] = kind(formula.__name__, description, formula, **facts)
        return formula

    return register
