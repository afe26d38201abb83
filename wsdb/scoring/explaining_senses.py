"""The senses behind a taxonomy's score, their common ancestor, and the path between them."""

from itertools import pairwise

import numpy as np

from wsdb.measures import MEASURES
from wsdb.scoring.by_taxonomy import TaxonomyScorer
from wsdb.store.methods import Method
from wsdb.taxonomy.pairs import ConceptPairs
from wsdb.taxonomy.routes import shortest_route
from wsdb.taxonomy.vocabulary import Match


def matches(scorer: TaxonomyScorer, method: Method, words: list[str], concepts: list[int]) -> list[Match]:
    """What each word was looked up as: in the part of speech of its winning sense, if there is one."""
    found, as_nltk = [], MEASURES[method.settings["measure"]].space == "nltk"
    for word, concept in zip(words, concepts, strict=True):
        parts = [pos for pos, own in scorer.lexicon.concept_ranges.items() if concept in own or concept < 0]
        found.append(next(iter(scorer.finder.best_matches(word, parts, as_nltk)), Match()))
    return found


def describe(scorer: TaxonomyScorer, method: Method, first: int, second: int) -> dict[str, str | None]:
    synsets = scorer.lexicon.synsets

    def name(concept: int) -> str:
        own = synsets.slice(concept, 1).to_pylist()[0]
        # WordNet's names are unique, but an ontology's are labels.
        return (
            own["name"]
            if own["name"] == own["id"] or f".{own['pos']}." in own["name"].replace(".s.", ".a.")
            else f"{own['name']} ({own['id']})"
        )

    described: dict[str, str | None] = {"sense1": name(first), "sense2": name(second)}
    described |= {"gloss1": synsets["gloss"][first].as_py(), "gloss2": synsets["gloss"][second].as_py()}
    hierarchy = next((each for each in scorer.hierarchies.values() if first in each.concepts), None)
    space = MEASURES[method.settings["measure"]].space
    if not hierarchy or second not in hierarchy.concepts or space == "network":
        return described
    index, start = hierarchy.index, hierarchy.concepts.start
    is_ancspl = method.settings.get("path") == "ancspl" or space == "nltk"
    pair = ConceptPairs(index, np.array([first - start]), np.array([second - start]), is_ancspl=is_ancspl)
    ic = hierarchy.information_for(method) if space == "hierarchy" else None
    ancestor = max(pair.top_ancestors(ic or index.depth)[1], key=lambda each: index.taxonomy.max_depth[each])

    def local_name(concept: int) -> str:
        return name(concept + start) if concept < index.taxonomy.real_size else "(root)"

    route = shortest_route(index.taxonomy, first - start, second - start, among_ancestors=is_ancspl)
    steps = [f"{'↑' if index.taxonomy.ancestors[a, b] else '↓'} {local_name(b)}" for a, b in pairwise(route)]
    return described | {"common_ancestor": local_name(ancestor), "path": " ".join([local_name(route[0]), *steps])}
