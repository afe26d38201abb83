"""What a column's name says about its contents."""

import re
from collections.abc import Sequence
from itertools import permutations

from wsdb.readers.cells import is_number, is_text

_WORD = "w|word|term|token|lemma|concept|item|entity|phrase|text|wort|mot|palabra|parola|palavra|woord|слово"
_ORDINALS = "1/2 0/1 a/b x/y one/two first/second left/right source/target cue/target prime/target"
_FIRST_AND_SECOND = dict(pair.split("/") for pair in _ORDINALS.split())
_BARE_WORD_NAMES = {("source", "target"), ("cue", "target"), ("prime", "target")}

_HUMAN = r"gold|humans?|truth|ratings?|ju[dg]{2}e?ments?"  # the survey's files spell it "jugdement"
_RATING = rf"{_HUMAN}|scores?|sim|similarity|rel|relatedness|simlex|mean|average|avg"
_FILLER = r"standard|ground|label|value|of|\d+"
_STATISTIC = r"sd|std|stdev|stddev|dev|deviation|se|var|variance|min|max|n|num|count|rank|len|length|year"
_COVARIATE = r"conc|concq|concreteness|freq|frequency|assoc|simassoc|agreement"
_RATER = r"rater|annotator|ann|judge|subject|subj|participant|worker|coder|rating|human"


def _tokens(name: str) -> list[str]:
    """'Human (mean)' gives human, mean; 'wordA' gives word, a; 'r10' gives r, 10."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W\d_]+|\d+", re.sub("sim lex", "simlex", spaced.lower()))


def _says(name: str, pattern: str) -> bool:
    return any(re.fullmatch(pattern, token) for token in _tokens(name))


def _reads(name: str, pattern: str) -> bool:
    return re.fullmatch(pattern, " ".join(_tokens(name))) is not None


def word_columns(names: Sequence[str]) -> tuple[int, int] | None:
    """The columns named like word1 and word2, term_a and term_b, or source and target."""
    tokens = {place: _tokens(name) for place, name in enumerate(names[:50])}
    for (first, one), (second, other) in permutations(tokens.items(), 2):
        if ("".join(one), "".join(other)) in _BARE_WORD_NAMES:
            return first, second
        if len(one) == len(other) == 2:
            for stem, mark in [(0, 1), (1, 0)]:
                same_stem = one[stem] == other[stem] and re.fullmatch(_WORD, one[stem])
                if same_stem and _FIRST_AND_SECOND.get(one[mark]) == other[mark]:
                    return first, second
    return None


def mentions_words(row: Sequence[str]) -> bool:
    return any(_says(name, _WORD) for name in row)


def is_header(row: list[str]) -> bool:
    """Whether a row is a header on the evidence of its own text."""
    numbers = [cell for cell in row if is_number(cell)]
    # Raters are often headed 1, 2, 3, and pandas heads unnamed columns 0, 1, 2.
    counts_up = len(numbers) > 1 and numbers == [str(n) for n in range(1, len(numbers) + 1)]
    if [cell for cell in row if cell] in (["0", "1"], ["0", "1", "2"], ["a", "b"], ["x", "y"]):
        return True
    if _reads(row[0], "word pairs?") and not numbers and any(row[1:]):
        return True
    if words := word_columns(row):
        # "source, target, 4.5" is a rated pair.
        return len(_tokens(row[words[0]])) == 2 or not numbers or counts_up
    if numbers and not counts_up:
        return False
    numbered = re.fullmatch(r"(\D+)1\t\1[2]", "\t".join(row[:2]))
    return bool(numbered) or any(is_text(cell) and _is_known(cell) for cell in row[2:])


def _is_known(name: str) -> bool:
    return rating_strength(name) >= 2 or is_pos(name) or _reads(name, "relation")


def rating_strength(name: str) -> int:
    """How surely a name means the rating: 3 for 'gold', 2 for 'score', 1 for 'my score', else 0."""
    if not _says(name, _RATING) or is_not_a_rating(name):
        return 0
    if not all(re.fullmatch(f"{_RATING}|{_FILLER}", token) for token in _tokens(name)):
        return 1
    return 3 if _says(name, "gold|humans?|truth") else 2


def is_human_rating(name: str) -> bool:
    """Whether a name can only mean people's rating, and never a method's score."""
    return rating_strength(name) >= 2 and _says(name, _HUMAN)


def is_not_a_rating(name: str) -> bool:
    return _says(name, f"{_STATISTIC}|{_COVARIATE}")


def is_rater(name: str) -> bool:
    return _reads(name, rf"({_RATER}) (\d+|[a-z])")


def may_be_rater(name: str) -> bool:
    """Also true of names like '7' and 'r7', which in a file of scores could be methods."""
    return is_rater(name) or _reads(name, r"([rsapj] )?\d+")


def is_pos(name: str) -> bool:
    return _says(name, "pos|upos|postag|wortart") or _reads(name, r"(part of speech|word class|tag)( \w)?")


def is_row_number(name: str) -> bool:
    label = "id|idx|index|no|nr|num|number"
    return name == "#" or _reads(name, rf"((pair|row|item|line) ?)?({label})|row|unnamed 0|index level 0")
