"""Reads per-pair scores that another tool made: two words and a column for each method."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from wsdb.readers import headers
from wsdb.readers.cells import is_number, to_number
from wsdb.readers.columns import Roles, find_roles, names_among, several_ratings
from wsdb.readers.formats import read_sheet
from wsdb.readers.pairs import PairFile, build_pair_file, refuse_surplus_cells
from wsdb.readers.sheet import Sheet

# Table 2 of Lastra-Díaz et al. 2019: the family WE, and the families WEC and OVM.
_TEXT_BASED = {"fastext.emb", "glove.emb", "cbow.emb"}
_ENRICHED = {"attract-reppel.emb", "cf.emb", "paragram-ws.emb", "paragram-sl.emb", "sp.500d.emb"}
_FROM_A_GRAPH = {"wordnet-randomwalks.emb", "wordnet-ukb.ppv", "en_wordsenses_bn.txt+nasari-unified"}


@dataclass(frozen=True)
class ScoreColumn:
    name: str  # the header as written
    scores: pa.Array  # finite float64, null where unscored
    fill: float | None  # what the file wrote for an unknown pair
    method_class: str | None  # known only in the survey's layout


@dataclass(frozen=True)
class ScoreFile:
    pair_file: PairFile
    columns: list[ScoreColumn]


def read_scores(path: Path, missing: str | None = None, columns: Sequence[str] | None = None) -> ScoreFile:
    """Read a table of scores. `missing` marks an unscored pair; `columns` names the words and the rating."""
    sheet = read_sheet(path, names_among(columns))
    roles = find_roles(sheet, columns)
    if not sheet.header:
        raise sheet.refusal("no header names the methods. Add one, such as word1,word2,my_method.", row=0)
    raters = [place for place in roles.numeric if headers.is_rater(sheet.names[place])]
    rated = [place for place in roles.numeric if headers.is_human_rating(sheet.names[place])]
    if columns is None:
        means = [place for place in rated if place not in raters]
        if len(means) > 1:
            raise several_ratings(sheet, means)
        roles = replace(roles, gold=means[0] if means else None, raters=raters)
    refuse_surplus_cells(sheet, roles)

    methods = _method_columns(sheet, roles, not_methods=[*raters, *rated], missing=missing)
    pair_file = build_pair_file(sheet, roles, used_elsewhere=methods)
    is_survey = roles.words == (0, 0) and roles.gold == 1
    layout = f"{pair_file.layout}, {len(methods)} method{'s' * (len(methods) > 1)}"
    scores = [_read_column(sheet, place, missing, is_survey) for place in methods]
    return ScoreFile(replace(pair_file, layout=layout), scores)


def _method_columns(sheet: Sheet, roles: Roles, not_methods: list[int], missing: str | None) -> list[int]:
    def holds_scores(place: int) -> bool:
        # A method may know so few pairs that its marks for the others outnumber its scores.
        marked = missing in sheet.samples[place] or any(map(is_number, sheet.samples[place]))
        is_free = place > max(roles.words) and not headers.is_row_number(sheet.names[place])
        return place in roles.numeric or (marked and is_free and place not in roles.pos)

    others = [place for place in range(len(sheet.columns)) if place not in [roles.gold, *not_methods]]
    methods = [place for place in others if holds_scores(place)]
    if not methods:
        raise sheet.refusal("found no column of scores. To load ratings alone, use 'wsdb ingest dataset'.")
    counts = Counter(sheet.names[place] for place in methods)
    for place in methods:
        if not sheet.names[place] or counts[sheet.names[place]] > 1:
            raise sheet.refusal(f"column {sheet.label(place)} needs a header of its own, to name its method.")
    return methods


def _read_column(sheet: Sheet, place: int, missing: str | None, is_survey: bool) -> ScoreColumn:
    name = sheet.names[place]
    sheet.require(place)
    scores = sheet.numbers(place, "score", missing)
    fills = [_survey_fill(name) if is_survey else None]
    fills.append(to_number(missing) if missing is not None and is_number(missing) else None)
    marks = [fill for fill in fills if fill is not None and math.isfinite(fill)]
    for mark in marks:
        scores = pc.if_else(pc.equal(scores, mark), None, scores)
    return ScoreColumn(name, scores, marks[0] if marks else None, _survey_class(name) if is_survey else None)


def _survey_fill(name: str) -> float | None:
    if "nasari" in name.lower():
        return 0.5
    return 0.0 if name.lower().endswith((".emb", ".ppv")) else None


def _survey_class(name: str) -> str | None:
    if name.lower() in _TEXT_BASED:
        return "text-based"
    if name.lower() in _ENRICHED:
        return "WordNet-informed vectors"
    if name.lower() in _FROM_A_GRAPH:
        return "graph or gloss"
    # The survey's tool names vector models after their files, and all else is a taxonomy measure.
    return "taxonomy" if _survey_fill(name) is None else None
