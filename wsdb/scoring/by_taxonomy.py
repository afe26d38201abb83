"""Scoring by a taxonomy's measures: words to senses, each measure over all sense pairs, and back to words."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from math import isfinite

import numpy as np
import pyarrow as pa

from wsdb.arrays import Floats, Ints
from wsdb.measures import MEASURES, Measure, split_ic
from wsdb.readers.counts import Counts
from wsdb.readers.lexicon import Lexicon
from wsdb.scoring.batch import Scores, WordPairs, rounded
from wsdb.scoring.look_up import Portion, WordFinder
from wsdb.scoring.spaces import Hierarchy, NetworkSpace, NltkSpace, Space
from wsdb.store import taxonomies
from wsdb.store.database import Database
from wsdb.store.methods import Method
from wsdb.taxonomy.senses import SensePairs
from wsdb.threads import in_threads

# Methods, each with the scores that it has so far.
Targets = list[tuple[Method, Scores]]


class TaxonomyScorer:
    """Holds all that it needs, so it outlives the connection, and can be sent to another machine."""

    def __init__(self, lexicon: Lexicon, counts: Mapping[str, Counts]) -> None:
        self.lexicon, self._counts = lexicon, counts
        self.finder = WordFinder(lexicon)
        self.hierarchies = {pos: Hierarchy(lexicon, counts, pos) for pos in self.finder.parts_with_taxonomy}

    @cached_property
    def network(self) -> NetworkSpace:
        return NetworkSpace(self.lexicon, self.finder)

    @cached_property
    def nltk(self) -> NltkSpace:
        return NltkSpace(self.lexicon, self._counts)

    def score(self, pairs: WordPairs, methods: Sequence[Method]) -> list[Scores]:
        # Methods that read the same sense pairs are computed together, and share their primitives.
        groups: dict[tuple[str, str, bool], list[Method]] = defaultdict(list)
        for method in methods:
            groups[_measure(method).space, method.settings["pos"], method.settings["senses"] == "first"].append(method)
        scores = {}
        for group in groups.values():
            portions, reasons = self.portions(pairs, group[0])
            for method in group:
                left, right = np.full((2, len(pairs)), -1, dtype=np.int32)
                scores[method.name] = Scores(np.full(len(pairs), -np.inf), reasons, (left, right))
            for space, portion in portions:
                targets = [(method, scores[method.name]) for method in group if space.can_score(method)]
                _score_by_senses(space, portion, [each for each in targets if not _is_of_whole_sets(each[0])])
                _score_by_sets(space, portion, [each for each in targets if _is_of_whole_sets(each[0])])
        return [scores[method.name] for method in methods]

    def portions(self, pairs: WordPairs, method: Method) -> tuple[list[tuple[Space, Portion]], Ints]:
        """Where the method scores which rows, and for every row the reason to give if it gets no score."""
        space, given = _measure(method).space, (pairs, method.settings["pos"], method.settings["senses"] == "first")
        portions: list[tuple[Space, Portion]]
        if space == "hierarchy":
            by_pos, reasons = self.finder.by_hierarchy(*given)
            portions = [(self.hierarchies[pos], portion) for pos, portion in by_pos.items()]
        else:
            portion, reasons = self.finder.in_whole(*given, as_nltk=space == "nltk")
            portions = [(self.nltk if space == "nltk" else self.network, portion)]
        return [(where, portion) for where, portion in portions if len(portion.rows)], reasons

    def fill(self, method: Method) -> float | None:
        formula, top = _measure(method).fill, next(iter(self.hierarchies.values()), None)
        if not formula or not top or not top.can_score(method):
            return 0.0
        value = formula(top.index.taxonomy, top.information_for(method))
        return round(float(value), 12) if isfinite(value) else None

    def save_details(self, db: Database, methods: Sequence[Method]) -> None:
        stored = taxonomies.stored(db)[methods[0].settings["taxonomy"]]
        saved = set(taxonomies.stored_ic_models(db, stored))
        for method in methods:
            name = method.settings.get("ic")
            if name and name not in saved and _measure(method).space == "hierarchy":
                saved.add(name)
                for each in (each for each in self.hierarchies.values() if each.can_score(method)):
                    if ic := each.information_for(method):
                        values = ic.values[: len(each.concepts)]
                        taxonomies.save_ic(db, stored, name, each.concepts.start, values, split_ic(name)[1] or None)

    def lookups(self, words: Sequence[str]) -> pa.Table:
        parts = self.finder.parts
        matches = [match for pos in parts for match in self.finder.matches(words, pos)]
        return pa.table(
            {
                "word": pa.array(list(words) * len(parts), pa.string()),
                "pos": pa.array([pos for pos in parts for _ in words], pa.string()),
                "matched": pa.array([", ".join(match.forms) or None for match in matches], pa.string()),
                "rule": pa.array([match.rule for match in matches], pa.string()),
            }
        )


def _measure(method: Method) -> Measure:
    return MEASURES[method.settings["measure"]]


def _is_of_whole_sets(method: Method) -> bool:
    return _measure(method).of_sets and method.settings["senses"] != "best"


def _score_by_senses(space: Space, portion: Portion, targets: Targets) -> None:
    information = [space.information_for(method) for method, _ in targets]
    has_sets = any(_measure(method).of_sets for method, _ in targets)
    singles = portion.senses.one_by_one().matrix(len(space.concepts)) if has_sets else None

    def score_block(block: slice) -> None:
        origin = SensePairs(portion.senses, portion.left[block], portion.right[block])
        by_path: dict[str, object] = {}
        for (method, scores), ic in zip(targets, information, strict=True):
            if singles is not None and _measure(method).of_sets:
                given = space.sets(singles.copy(), origin.left_sense, origin.right_sense)
            else:
                path = method.settings.get("path", "exact")
                given = by_path[path] = by_path.get(path) or space.pairs(origin, path)
            values, best = origin.reduce(_measure(method)(given, ic, method.settings), method.settings["senses"])
            winners = (
                [] if best is None else [side[best] + space.concepts.start for side in (origin.left, origin.right)]
            )
            _keep_better(scores, portion.rows[block], values, winners)

    if targets:
        in_threads(score_block, portion.senses.blocks(portion.left, portion.right))


def _score_by_sets(space: Space, portion: Portion, targets: Targets) -> None:
    for method, scores in targets:
        members = portion.senses.matrix(len(space.concepts), by_frequency=method.settings["senses"] == "weighted")
        sets = space.sets(members, portion.left, portion.right)
        _keep_better(scores, portion.rows, _measure(method)(sets, space.information_for(method), method.settings), [])


def _keep_better(scores: Scores, rows: Ints, values: Floats, winners: list[Ints]) -> None:
    """A pair of untagged words may be scored as nouns and again as verbs."""
    values = rounded(values)
    better = values > scores.values[rows]
    if not better.all():
        rows, values, winners = rows[better], values[better], [side[better] for side in winners]
    scores.values[rows] = values
    for kept, side in zip(scores.concepts or (), winners, strict=False):
        kept[rows] = side
