"""`wsdb similarity`: one pair's scores, and how they came about."""

import html
import textwrap
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from wsdb.scoring.batch import REASON_TEXTS, Scorer, Scores
from wsdb.store.methods import Method
from wsdb.tables import captioned, format_table
from wsdb.wording import in_words

if TYPE_CHECKING:
    from wsdb.scoring.by_taxonomy import TaxonomyScorer

EXPLANATION = ("matched1", "matched2", "sense1", "sense2", "gloss1", "gloss2", "common_ancestor", "path")
SCHEMA = pa.schema(
    [("method", pa.string()), ("score", pa.float64()), *((name, pa.string()) for name in ("reason", *EXPLANATION))]
)


@dataclass(frozen=True, repr=False)
class Similarity:
    word1: str
    word2: str
    methods: list[Method] = field(compare=False)
    _results: dict[str, Scores] = field(compare=False)
    _scorers: list[tuple[Scorer, list[Method]]] = field(compare=False)

    @property
    def scores(self) -> dict[str, float | None]:
        """By method; None where there is none."""
        values = {method.name: float(self._results[method.name].values[0]) for method in self.methods}
        return {name: value if np.isfinite(value) else None for name, value in values.items()}

    @property
    def score(self) -> float | None:
        """That of the first method."""
        return next(iter(self.scores.values()))

    @cached_property
    def table(self) -> pa.Table:
        """A row for each method: its score or the reason for none, the look-up, the senses, and the way between."""
        scorers = {method.name: scorer for scorer, own in self._scorers for method in own}
        rows = []
        for method, score in zip(self.methods, self.scores.values(), strict=True):
            result = self._results[method.name]
            reason = REASON_TEXTS[result.reasons[0]] if score is None else None
            explained = self._explain(scorers[method.name], method, result) if method.name in scorers else {}
            rows.append({"method": method.name, "score": score, "reason": reason} | explained)
        return captioned(pa.Table.from_pylist(rows, SCHEMA))

    def __repr__(self) -> str:
        rows, groups = self.table.to_pylist(), dict[tuple[str | None, ...], list[str]]()
        for row in rows:
            groups.setdefault(tuple(row[name] for name in EXPLANATION), []).append(row["method"])
        shown = ["method", "score", *["reason"] * any(row["reason"] for row in rows)]
        blocks = [format_table(self.table.select(shown))]
        for values, methods in groups.items():
            if any(values):
                blocks.append(self._paragraph(dict(zip(EXPLANATION, values, strict=True)), methods))
        return "\n".join(blocks).rstrip()

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"

    def _paragraph(self, found: dict[str, str | None], methods: list[str]) -> str:
        lines = []
        for side, word in (("1", self.word1), ("2", self.word2)):
            sense = ": ".join(filter(None, [found[f"sense{side}"], found[f"gloss{side}"]]))
            lines.append(f"{word} = {found[f'matched{side}'] or 'unknown'}" + f"; {sense}" * bool(sense))
        lines += [f"{name.replace('_', ' ')}: {found[name]}" for name in ("common_ancestor", "path") if found[name]]
        wrapped = [textwrap.fill(line, 110, initial_indent="  ", subsequent_indent="      ") for line in lines]
        return "\n".join([f"{in_words(methods, most=5)}:", *wrapped, ""])

    def _explain(self, scorer: Scorer, method: Method, result: Scores) -> dict[str, str | None]:
        words = [self.word1, self.word2]
        if "taxonomy" not in method.settings:
            found = scorer.lookups(words).to_pylist()
            return {f"matched{side}": _described(row["matched"], row["rule"]) for side, row in enumerate(found, 1)}
        from wsdb.scoring import explaining_senses

        taxonomy: TaxonomyScorer = scorer  # type: ignore[assignment]
        concepts = [int(side[0]) for side in result.concepts or ()]
        matches = explaining_senses.matches(taxonomy, method, words, concepts)
        looked_up = {
            f"matched{side}": _described(", ".join(each.forms), each.rule) for side, each in enumerate(matches, 1)
        }
        return looked_up | (explaining_senses.describe(taxonomy, method, *concepts) if min(concepts) >= 0 else {})


def _described(form: str | None, rule: str | None) -> str | None:
    return f"'{form}' ({rule})" if form else None
