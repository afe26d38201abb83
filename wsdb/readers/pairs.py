"""Reads a file of word pairs, with or without ratings. docs/datasets.md lists the layouts."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import multimode

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsdb.errors import WsdbError
from wsdb.readers.cells import GAPS, NUMBER, PARTS_OF_SPEECH, TAGGED_WORD, filled_width, is_text
from wsdb.readers.columns import Roles, find_roles, names_among, with_rating
from wsdb.readers.formats import read_bytes, read_sheet, text_lines
from wsdb.readers.sheet import Sheet, list_lines


@dataclass(frozen=True)
class PairFile:
    pairs: pa.Table  # word1, word2, pos1, pos2, gold: one row for each data row, in file order
    extras: pa.Table  # the columns with no role, as text
    raters: pa.Array | None  # each row's ratings in the raters' order, null for a gap
    layout: str  # what was understood, in one phrase
    notices: list[str]


def read_pairs(path: Path, columns: Sequence[str] | None = None, gold: Path | None = None) -> PairFile:
    """Read word pairs. `columns` names the two words and perhaps the rating; `gold` is a file of ratings."""
    sheet = read_sheet(path, names_among(columns))
    roles = find_roles(sheet, columns)
    if gold is not None and roles.gold is not None:
        raise WsdbError("Both --columns and --gold give the ratings. Give --columns only the two words.")
    if gold is None and (columns is None or roles.gold is not None):
        roles = with_rating(sheet, roles)
    if columns is None:
        refuse_surplus_cells(sheet, roles)
    pair_file = build_pair_file(sheet, roles)
    return pair_file if gold is None else _with_ratings_from(gold, pair_file, path)


def build_pair_file(sheet: Sheet, roles: Roles, used_elsewhere: Collection[int] = ()) -> PairFile:
    notices = list(sheet.notices)
    _refuse_cut_last_row(sheet, roles)
    words = _words(sheet, roles)
    tags = [_tags(sheet, place, notices) for place in roles.pos]
    suffixed = not tags and _have_suffixes(words)
    if suffixed:
        words, tags = map(list, zip(*map(_split_suffix, words), strict=True))
    tags = tags or [pa.nulls(len(sheet.lines), pa.string())]
    gold, raters = _ratings(sheet, roles)
    if 0 < gold.null_count < len(gold):
        notices.append(f"No rating on {sheet.lines_where(gold.is_null())}.")
    if roles.gold is None and raters is None and (unused := set(roles.numeric) - set(used_elsewhere)):
        notices.append(f"Not read as ratings: column {', '.join(map(sheet.label, sorted(unused)))}.")

    pairs = pa.table({"word1": words[0], "word2": words[1], "pos1": tags[0], "pos2": tags[-1], "gold": gold})
    used = {*roles.words, *roles.pos, roles.gold, *roles.raters, *used_elsewhere}
    extras = _extras(sheet, [place for place in range(len(sheet.columns)) if place not in used])
    return PairFile(pairs, extras, raters, _describe(sheet, roles, suffixed), notices)


def refuse_surplus_cells(sheet: Sheet, roles: Roles) -> None:
    """A cell too many is a separator inside a word or a number, which shifts the cells after it."""
    widths = [filled_width(row) for row in zip(*sheet.samples, strict=True)]
    usual = len(sheet.header) or min(multimode(widths))
    last_used = max(*roles.words, *roles.pos, roles.gold or 0, *roles.raters)
    for place in range(max(usual, last_used + 1), len(sheet.columns)):
        # Words after a rating are a remark, and shift nothing.
        surplus = f"^{NUMBER}$" if roles.numeric and roles.numeric[0] < place else "."
        problem = (
            "{cell} is a cell more than the header or the other rows have. Put quotes around a cell "
            "that holds the separator, or name the columns with --columns."
        )
        sheet.refuse_any(pc.match_substring_regex(sheet.columns[place], surplus), place, problem)


def _refuse_cut_last_row(sheet: Sheet, roles: Roles) -> None:
    if not sheet.ends_mid_line or len(sheet.lines) < 2:
        return
    last = [column[-1].as_py() for column in sheet.columns if column[-1].is_valid]
    end = sheet.columns[len(last) - 1]
    only_short_row = any(column.null_count == 1 for column in sheet.columns[len(last) :][:1])
    only_gap = len(last) - 1 in roles.numeric and not last[-1] and pc.index(end, "").as_py() == len(end) - 1
    if only_short_row or only_gap or re.fullmatch(r'"|-?\d+[.,]|-', last[-1]):
        problem = "the file seems cut short in this row. Fetch it again, or if it is whole, end the line."
        raise sheet.refusal(problem, row=-1)


def _words(sheet: Sheet, roles: Roles) -> list[pa.Array]:
    first, second = roles.words
    words = [sheet.columns[first], sheet.columns[second]]
    if first == second:
        joined = words[0].fill_null("")
        problem = "{cell} is not two words with a comma between them. Correct the row, or remove it."
        sheet.refuse_any(pc.not_equal(pc.count_substring(joined, ","), 1), first, problem)
        halves = pc.split_pattern(joined, ",")
        words = [pc.utf8_trim_whitespace(pc.list_element(halves, half)) for half in (0, 1)]
    for place, column in zip(roles.words, words, strict=True):
        problem = f"a word is missing in column {sheet.label(place)}. Complete the row, or remove it."
        sheet.refuse_any(pc.equal(column, "").fill_null(True), place, problem)
    return words


def _to_pos(tags: pa.Array) -> pa.Array:
    known = pc.index_in(pc.ascii_lower(tags), pa.array(list(PARTS_OF_SPEECH)))
    return pa.array(list(PARTS_OF_SPEECH.values())).take(known)


def _tags(sheet: Sheet, place: int, notices: list[str]) -> pa.Array:
    column = sheet.columns[place].fill_null("")
    tags = _to_pos(column)
    if tags.null_count:
        problem = "{cell} stands where a part of speech belongs. Correct the row, or leave the cell empty."
        sheet.refuse_any(pc.match_substring_regex(column, f"^{NUMBER}$"), place, problem)
        unknown = pc.and_not(tags.is_null(), pc.is_in(pc.ascii_lower(column), pa.array(GAPS)))
        if pc.any(unknown).as_py():
            notices.append(f"Ignored an unknown part of speech on {sheet.lines_where(unknown)}.")
    return tags


def _have_suffixes(words: list[pa.Array]) -> bool:
    """Whether words are written like 'sun-n'. Nearly all must be, so that 'vitamin-a' keeps its end."""
    return all(pc.mean(pc.match_substring_regex(column[:1000], TAGGED_WORD)).as_py() > 0.8 for column in words)


def _split_suffix(words: pa.Array) -> tuple[pa.Array, pa.Array]:
    encoded = words.dictionary_encode()  # the pattern is slow, and words repeat
    parts = pc.extract_regex(encoded.dictionary, TAGGED_WORD)
    bare = pc.coalesce(pc.struct_field(parts, "word"), encoded.dictionary)
    return bare.take(encoded.indices), _to_pos(pc.struct_field(parts, "tag")).take(encoded.indices)


def _ratings(sheet: Sheet, roles: Roles) -> tuple[pa.Array, pa.Array | None]:
    """Each row's rating, and its raters' if there are any."""
    gold = pa.nulls(len(sheet.lines), pa.float64())
    if roles.gold is not None:
        sheet.require(roles.gold)
        gold = sheet.numbers(roles.gold, "rating")
    if not roles.raters:
        return gold, None
    votes = np.column_stack([sheet.numbers(at, "rating").to_numpy(zero_copy_only=False) for at in roles.raters])
    gaps = np.isnan(votes)
    if roles.gold is None:
        sheet.require(roles.raters[0])
        with np.errstate(all="ignore"):
            means = np.nansum(votes, axis=1) / (~gaps).sum(axis=1)
        gold = pa.array(means, mask=~np.isfinite(means))
    offsets = np.arange(0, votes.size + 1, len(roles.raters), dtype=np.int32)
    return gold, pa.ListArray.from_arrays(offsets, pa.array(votes.ravel(), mask=gaps.ravel()))


def _extras(sheet: Sheet, places: list[int]) -> pa.Table:
    extras: dict[str, pa.Array] = {}
    for place in places:
        if sheet.names[place] or not sheet.is_blank(place):
            name, column = sheet.names[place] or f"column {place + 1}", sheet.columns[place]
            while name in extras:
                name += f" (column {place + 1})"
            extras[name] = pc.if_else(pc.equal(column, ""), None, column)
    return pa.table(extras)


def _describe(sheet: Sheet, roles: Roles, suffixed: bool) -> str:
    first, second = (place + 1 for place in roles.words)
    parts = [f"words in column {first}" if first == second else f"words in columns {first} and {second}"]
    if roles.pos:
        parts.append("part of speech in " + " and ".join(str(place + 1) for place in roles.pos))
    if suffixed:
        parts.append("part of speech as a suffix")
    if roles.gold is not None:
        parts.append(f"rating in {sheet.label(roles.gold)}")
    if roles.raters:
        raters = f"raters in {roles.raters[0] + 1} to {roles.raters[-1] + 1}"
        parts.append(f"rating is the mean of the {raters}" if roles.gold is None else raters)
    return f"{sheet.form}; {', '.join(parts)}"


def _with_ratings_from(gold: Path, pair_file: PairFile, path: Path) -> PairFile:
    """Take the ratings from a file with one a line, in the order of the pairs."""
    cells = pc.utf8_trim(text_lines(gold, read_bytes(gold)), ' \t"')
    filled = pc.indices_nonzero(pc.not_equal(cells, "")).to_numpy().astype(np.int64)
    skipped = pc.starts_with(cells.take(filled), "#").to_numpy(zero_copy_only=False).copy()
    if len(filled) - skipped.sum() == len(pair_file.pairs) + 1:
        header = np.argmin(skipped)
        skipped[header] = is_text(cells[filled[header]].as_py())
    kept = filled[~skipped]
    ratings = Sheet(gold, "one rating a line", [], [cells.take(kept)], kept + 1, []).numbers(0, "rating")
    if len(ratings) != len(pair_file.pairs):
        raise WsdbError(
            f"{gold} has {len(ratings):,} ratings, but {path} has {len(pair_file.pairs):,} pairs. "
            "Give one rating a line, in the order of the pairs, with NA for an unrated pair."
        )
    notices = [f"Skipped {list_lines('line', filled[skipped] + 1)} of {gold.name}."] if skipped.any() else []
    return replace(
        pair_file,
        pairs=pair_file.pairs.drop_columns("gold").append_column("gold", ratings),
        layout=f"{pair_file.layout}, ratings from {gold.name}",
        notices=pair_file.notices + notices,
    )
