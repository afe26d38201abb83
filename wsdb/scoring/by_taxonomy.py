"""Scoring by taxonomy measures: words to senses, each measure over all sense pairs, and back to words."""

from collections import defaultdict
from collections.abc import Sequence
from math import isfinite

import numpy as np
import pyarrow as pa

from wsdb.arrays import Bools, Ints
from wsdb.measures import MEASURES
from wsdb.scoring.batch import TAGS, UNTAGGED, Reason, Scores, WordPairs, rounded, unknown_words
from wsdb.scoring.hierarchy import Hierarchy
from wsdb.store import taxonomies
from wsdb.store.database import Database
from wsdb.store.methods import Method
from wsdb.store.taxonomies import StoredTaxonomy
from wsdb.taxonomy.pairs import ConceptPairs
from wsdb.taxonomy.senses import SensePairs, WordSenses
from wsdb.threads import in_threads


class TaxonomyScorer:
    def __init__(self, db: Database, stored: StoredTaxonomy) -> None:
        self.stored = stored
        ranges = taxonomies.concept_ranges(db, stored)
        self.hierarchies = [Hierarchy(db, stored, pos, ranges[pos]) for pos in ("n", "v") if pos in ranges]

    def score(self, pairs: WordPairs, methods: Sequence[Method]) -> list[Scores]:
        found = {hierarchy: hierarchy.senses(pairs.words) for hierarchy in self.hierarchies}
        # Methods that read the same sense pairs are computed together, and share their primitives.
        groups: dict[tuple[str, bool], list[Method]] = defaultdict(list)
        for method in methods:
            groups[method.settings["pos"], method.settings["senses"] == "first"].append(method)

        scores = {}
        for (pos, first_only), group in groups.items():
            rows_by_hierarchy, reasons = _choose_parts_of_speech(pairs, pos, found)
            for method in group:
                no_concepts = np.full((2, len(pairs)), -1, dtype=np.int32)
                scores[method.name] = Scores(np.full(len(pairs), -np.inf), reasons, (no_concepts[0], no_concepts[1]))
            for hierarchy, rows in rows_by_hierarchy.items():
                senses = found[hierarchy][0].first_only() if first_only else found[hierarchy][0]
                _raise_scores(hierarchy, senses, pairs, rows, [(method, scores[method.name]) for method in group])
        return [scores[method.name] for method in methods]

    def fill(self, method: Method) -> float | None:
        formula, nouns = MEASURES[method.settings["measure"]].fill, self.hierarchies[0]
        value = formula(nouns.index.taxonomy, nouns.information_for(method)) if formula else 0
        return round(float(value), 12) if isfinite(value) else None

    def save_details(self, db: Database, methods: Sequence[Method]) -> None:
        used = {method.settings["ic"] for method in methods if "ic" in method.settings}
        for model in sorted(used - set(taxonomies.stored_ic_models(db, self.stored))):
            for hierarchy in self.hierarchies:
                values = hierarchy.information(model).values[: len(hierarchy.concepts)]
                taxonomies.save_ic(db, self.stored, model, hierarchy.concepts.start, values)

    def lookups(self, words: Sequence[str]) -> pa.Table:
        matches = [hierarchy.match(word) for hierarchy in self.hierarchies for word in words]
        return pa.table(
            {
                "word": list(words) * len(self.hierarchies),
                "pos": [hierarchy.pos for hierarchy in self.hierarchies for _ in words],
                "matched": pa.array([", ".join(match.lemmas) or None for match in matches], pa.string()),
                "rule": pa.array([match.rule for match in matches], pa.string()),
            }
        )


def _choose_parts_of_speech(
    pairs: WordPairs, setting: str, found: dict[Hierarchy, tuple[WordSenses, Bools]]
) -> tuple[dict[Hierarchy, Ints], Ints]:
    """The rows that each hierarchy scores, and for every row the reason to give if none does."""
    tags = np.stack([pairs.left_tag, pairs.right_tag])
    if setting != "tagged":
        tags[:] = UNTAGGED if setting == "any" else TAGS.index(setting)
    words = np.stack([pairs.left, pairs.right])
    is_known = np.zeros(words.shape, dtype=bool)
    fallbacks = {}
    for hierarchy, (senses, is_fallback) in found.items():
        usable = (senses.counts[words] > 0) & ((tags == UNTAGGED) | (tags == TAGS.index(hierarchy.pos)))
        is_known |= usable
        fallbacks[hierarchy] = np.where(usable.all(axis=0), is_fallback[words].sum(axis=0), np.inf)
    # Words as written come first: the noun 'evening' is not also read as a form of the verb 'even'.
    fewest = np.min(list(fallbacks.values()), axis=0)
    has_senses = np.isfinite(fewest)
    rows = {hierarchy: np.flatnonzero(has_senses & (count == fewest)) for hierarchy, count in fallbacks.items()}

    reasons = unknown_words(*is_known)
    reasons[~has_senses & (reasons == 0)] = Reason.MIXED_PARTS
    reasons[(tags >= TAGS.index("a")).any(axis=0)] = Reason.NO_TAXONOMY
    return rows, reasons


def _raise_scores(
    hierarchy: Hierarchy,
    senses: WordSenses,
    pairs: WordPairs,
    rows: Ints,
    targets: list[tuple[Method, Scores]],
) -> None:
    """Score these rows in one hierarchy, and keep each score that beats the row's best so far."""
    if not len(rows):
        return
    index = hierarchy.index
    information = [hierarchy.information_for(method) for method, _ in targets]

    def score_block(block: slice) -> None:
        own = rows[block]
        sense_pairs = SensePairs(senses, pairs.left[own], pairs.right[own])
        concept_pairs = ConceptPairs(index, sense_pairs.left, sense_pairs.right)
        for (method, scores), ic in zip(targets, information, strict=True):
            by_sense = MEASURES[method.settings["measure"]](concept_pairs, ic)
            rule = method.settings["senses"]
            best = None if rule in ("mean", "weighted") else sense_pairs.best(by_sense)
            values = rounded(sense_pairs.mean(by_sense, rule == "weighted") if best is None else by_sense[best])
            better = values > scores.values[own]
            scores.values[own[better]] = values[better]
            if best is not None and scores.concepts:
                for winners, side in zip(scores.concepts, (sense_pairs.left, sense_pairs.right), strict=True):
                    winners[own[better]] = side[best[better]] + hierarchy.concepts.start

    in_threads(score_block, senses.blocks(pairs.left[rows], pairs.right[rows]))
