"""Decides which columns hold the words, their parts of speech, the rating and the raters."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from wsdb.errors import WsdbError, unknown
from wsdb.readers import headers
from wsdb.readers.cells import PARTS_OF_SPEECH, is_gap, is_number, is_text, mostly_numbers, to_number
from wsdb.readers.sheet import USE_COLUMNS, Sheet


@dataclass(frozen=True)
class Roles:
    """Columns by their place, from 0."""

    words: tuple[int, int]  # the same place twice where one column holds "word1,word2"
    pos: list[int]  # none, one for both words, or one for each
    numeric: list[int]  # every column of numbers but the row numbers
    gold: int | None = None
    raters: Sequence[int] = ()


def names_among(choice: Sequence[str] | None) -> list[str]:
    """The items of --columns that are header names."""
    if choice is not None and len(choice) not in (2, 3):
        raise WsdbError(f"--columns takes two word columns and at most one rating, not '{','.join(choice)}'.")
    return [item.strip() for item in choice or () if not item.strip().isdecimal()]


def find_roles(sheet: Sheet, choice: Sequence[str] | None) -> Roles:
    """The words and tags. The rating is set only if it is among the user's choice."""
    chosen = [_place_of(sheet, item.strip()) for item in choice or ()]
    if chosen[2:] and chosen[2] in chosen[:2]:
        raise sheet.refusal(f"column {sheet.label(chosen[2])} cannot be a word and the rating. {USE_COLUMNS}")
    places = [at for at in range(len(sheet.columns)) if not _is_row_number(sheet, at)]
    words = (chosen[0], chosen[1]) if chosen else _word_columns(sheet, places)
    others = [at for at in places if at not in words]
    pos = [at for at in others if at not in chosen and _holds_tags(sheet, at)]
    numeric = [at for at in others if at not in pos and _holds_numbers(sheet, at)]
    return Roles(words, pos[:2], numeric, gold=chosen[2] if chosen[2:] else None)


def with_rating(sheet: Sheet, roles: Roles) -> Roles:
    """Add the raters, and the rating unless it is set already."""
    raters = _named_raters(sheet, roles) if sheet.header else _unnamed_raters(sheet, roles.numeric)
    if roles.gold is not None:
        return replace(roles, raters=[] if roles.gold in raters else raters)

    candidates = [at for at in roles.numeric if at not in raters]
    if not roles.numeric:  # ratings that are mostly damaged must be refused, not taken for no ratings
        later = range(max(roles.words) + 1, len(sheet.columns))
        candidates = [at for at in later if any(map(is_number, sheet.samples[at]))]
        candidates = [at for at in candidates if not _is_row_number(sheet, at)]
    candidates = [at for at in candidates if not headers.is_not_a_rating(sheet.names[at])]
    strengths = {at: headers.rating_strength(sheet.names[at]) for at in candidates}
    best = [at for at in candidates if strengths[at] == max(strengths.values())]
    if raters and sheet.header:
        best = [at for at in best if strengths[at] or _follows_mean(sheet, at, raters)]
    elif sheet.header:
        best = [at for at in best if at < len(sheet.header)] or best
    else:
        best = [at for at in best if sheet.is_usual(at)] or best
    if len(best) > 1:
        raise several_ratings(sheet, best)
    return replace(roles, gold=best[0] if best else None, raters=raters)


def several_ratings(sheet: Sheet, places: list[int]) -> WsdbError:
    listed = ", ".join(map(sheet.label, places[:12])) + (" and more" if places[12:] else "")
    return sheet.refusal(f"the rating could be in any of columns {listed}. {USE_COLUMNS}")


def _place_of(sheet: Sheet, item: str) -> int:
    # A number is a position even where raters are headed 1, 2, 3.
    if item.isdecimal():
        if len(item) > 9 or not 1 <= int(item) <= len(sheet.columns):
            raise sheet.refusal(f"there is no column {item}. Give --columns from 1 to {len(sheet.columns)}.")
        return int(item) - 1
    exact = [at for at, name in enumerate(sheet.names) if name == item]
    places = exact or [at for at, name in enumerate(sheet.names) if name.casefold() == item.casefold()]
    if len(places) > 1:
        raise sheet.refusal(f"several columns are headed '{item}'. Give --columns by number from 1.")
    if not places:
        known = f"The columns are {', '.join(sheet.header)}." if sheet.header else "The file has no header."
        raise sheet.refusal(f"{unknown('column', item, sheet.header, known)} --columns also takes numbers.")
    return places[0]


def _word_columns(sheet: Sheet, places: list[int]) -> tuple[int, int]:
    if named := headers.word_columns(sheet.names):
        return named
    texts = [at for at in places if _holds_words(sheet, at) and not headers.is_pos(sheet.names[at])]
    if len(texts) > 2:
        texts = [at for at in texts if not _holds_tags(sheet, at)]
    if len(texts) == 1 and 2 * sum("," in cell for cell in sheet.samples[texts[0]]) > len(sheet.samples[0]):
        return texts[0], texts[0]
    if len(texts) < 2:
        raise sheet.refusal(f"found no two columns of words ({sheet.form}). {USE_COLUMNS}", row=0)
    if len(texts) == len(sheet.columns) >= 4 and not sheet.header:
        problem = "rows of four or more words and no rating are analogies or running text, not word pairs."
        raise sheet.refusal(f"{problem} If two of the columns are pairs, name them with --columns.", row=0)
    # A column of a few labels, before the words, must not be taken for one of them.
    variety = [len(set(sheet.samples[at])) for at in texts[:3]]
    if len(texts) > 2 and variety[2] > 4 * min(variety[:2]):
        listed = ", ".join(map(sheet.label, texts[:12]))
        raise sheet.refusal(f"the words could be in any of columns {listed}. {USE_COLUMNS}")
    return texts[0], texts[1]


def _holds_words(sheet: Sheet, place: int) -> bool:
    cells = sheet.samples[place]
    if place < 2 and all(cell and is_gap(cell) for cell in cells):
        return True  # "null" and "NA" are words too
    return 2 * sum(map(bool, cells)) >= len(cells) and any(map(is_text, cells)) and not mostly_numbers(cells)


def _holds_numbers(sheet: Sheet, place: int) -> bool:
    cells, name = sheet.samples[place], sheet.names[place]
    if all(map(is_gap, cells)):
        return bool(name) or not sheet.is_blank(place)
    if mostly_numbers(cells):
        return True
    # Words under "rating", or numbers in a form that is not understood, must be refused and not passed over.
    if name:
        return headers.is_human_rating(name) or name.lower() in ("score", "similarity", "sim")
    return all(re.match(r"\W?\d|-?inf", cell) for cell in cells if is_text(cell))


def _holds_tags(sheet: Sheet, place: int) -> bool:
    tags = [PARTS_OF_SPEECH.get(cell.lower()) for cell in sheet.samples[place] if not is_gap(cell)]
    if headers.is_pos(sheet.names[place]):
        return any(tags)
    # Under another name, a column of A and R is more likely a code than a part of speech.
    plausible = sheet.is_usual(place) and (not sheet.names[place] or {"n", "v"} <= set(tags))
    return plausible and sum(map(bool, tags)) > 0.7 * len(tags)


def _is_row_number(sheet: Sheet, place: int) -> bool:
    name, cells = sheet.names[place], sheet.samples[place]
    if headers.is_row_number(name):
        return True
    if place > 0 or len(sheet.columns) < 3 or headers.rating_strength(name) or len(set(cells)) < len(cells):
        return False
    if not all(re.fullmatch(r"[0-9]{1,15}", cell) for cell in cells):
        return len(cells) > 2 and all(re.fullmatch(r"[A-Za-z]+[-_]?[0-9]+", cell) for cell in cells)
    counts_rows = int(cells[0]) <= 1 and int(cells[-1]) - int(cells[0]) == len(sheet.lines) - 1
    rated_elsewhere = any(map(mostly_numbers, sheet.samples[3:]))
    return counts_rows or (not name and (rated_elsewhere or bool(sheet.header)))


def _named_raters(sheet: Sheet, roles: Roles) -> list[int]:
    raters = [at for at in roles.numeric if headers.may_be_rater(sheet.names[at])]
    beyond_header = [at for at in roles.numeric if at >= len(sheet.header)]
    if len(sheet.header) - 1 in raters or sum(map(sheet.is_usual, beyond_header)) > 2:
        raters += beyond_header
    return raters if len(raters) > 1 else []


def _unnamed_raters(sheet: Sheet, numeric: list[int]) -> list[int]:
    """Without a header, raters show by sharing one coarse scale, or by a mean at either end of them."""
    if sum(map(sheet.is_usual, numeric)) < 3:
        return []
    values = _sample_values(sheet, numeric)
    for mean, raters in [(0, slice(1, None)), (-1, slice(-1))]:
        off = np.abs(values[:, mean] - values[:, raters].mean(axis=1))
        is_mean = (off <= 0.051).filled(True).all()
        # Some authors publish a mean that leaves out outliers, so it only has to be the finer column.
        if is_mean or (_is_one_scale(values[:, raters]) and not _is_one_scale(values) and off.mean() < 1.5):
            return numeric[raters]
    return numeric if _is_one_scale(values) else []


def _is_one_scale(values: "np.ma.MaskedArray") -> bool:
    """Whether these are mostly whole or half points, in columns of a like range."""
    tops = values.max(axis=0)
    return bool((values % 0.5 == 0).mean(axis=0).min() > 0.9 and 0 < tops.max() <= min(100, 5 * tops.min() + 5))


def _follows_mean(sheet: Sheet, place: int, raters: list[int]) -> bool:
    values = _sample_values(sheet, [place, *raters])
    return bool(np.abs(values[:, 0] - values[:, 1:].mean(axis=1)).mean() <= 0.1 * np.abs(values[:, 1:]).max())


def _sample_values(sheet: Sheet, places: list[int]) -> "np.ma.MaskedArray":
    values: NDArray[np.float64] = np.array(
        [[to_number(cell) if is_number(cell) else np.nan for cell in sheet.samples[at]] for at in places]
    )
    return np.ma.masked_invalid(values.T.clip(-1e100, 1e100))
