"""From words and their tags to senses, and to the part of speech in which each pair is scored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow.compute as pc

from wsdb.arrays import Bools, Ints
from wsdb.readers.lexicon import Lexicon
from wsdb.scoring.batch import TAGS, UNTAGGED, Reason, WordPairs, unknown_words
from wsdb.taxonomy.senses import WordSenses
from wsdb.taxonomy.vocabulary import Match, Vocabulary


@dataclass(frozen=True)
class Portion:
    """The rows of a batch that are scored in one space, with their words as numbers into `senses`."""

    senses: WordSenses
    rows: Ints
    left: Ints
    right: Ints


class WordFinder:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.parts = [pos for pos in TAGS if pos in lexicon.concept_ranges]
        self.parts_with_taxonomy = [pos for pos in self.parts if pos in "nv"]
        self._vocabularies: dict[str, Vocabulary] = {}
        self._matches: dict[tuple[str, bool], dict[str, Match]] = {}
        self._last_senses: dict[tuple[str, bool], tuple[Sequence[str], tuple[WordSenses, Bools]]] = {}

    def matches(self, words: Sequence[str], pos: str, as_nltk: bool = False) -> list[Match]:
        known, vocabulary = self._matches.setdefault((pos, as_nltk), {}), self._vocabulary(pos)
        look_up = vocabulary.look_up_as_nltk if as_nltk else vocabulary.look_up
        known.update((word, look_up(word)) for word in words if word not in known)
        return [known[word] for word in words]

    def best_matches(self, word: str, parts: Sequence[str], as_nltk: bool = False) -> list[Match]:
        """Words as written come first: the noun 'evening' is not also read as a form of the verb 'even'."""
        found = [match for pos in parts if (match := self.matches([word], pos, as_nltk)[0]).senses]
        return [match for match in found if not match.is_fallback] or found

    def base_form(self, word: str) -> str:
        """Of a word in a gloss: that of its commonest sense, so that 'men' is 'man' but 'species' stays."""
        forms = [form for pos in self.parts for form in self._vocabulary(pos).base_forms(word)]
        return max([word, *forms], key=self._tag_count).lower() if forms else word

    def first_sense(self, word: str) -> int:
        senses = [match.senses[0] for match in self.best_matches(word, self.parts)]
        return max(senses, key=lambda sense: sense[1])[0] if senses else -1

    def by_hierarchy(self, pairs: WordPairs, setting: str, first_only: bool) -> tuple[dict[str, Portion], Ints]:
        """What each part of speech scores, and for every row the reason to give if it gets no score."""
        tags, words = _tags(pairs, setting), np.stack([pairs.left, pairs.right])
        is_known = np.zeros(words.shape, dtype=bool)
        senses, fallbacks = {}, {}
        for pos in self.parts_with_taxonomy:
            allowed = (tags == UNTAGGED) | (tags == TAGS.index(pos))
            if not allowed.any():
                continue
            senses[pos], is_fallback = self.senses(pairs.words, pos, first_only)
            usable = allowed & (senses[pos].counts[words] > 0)
            is_known |= usable
            fallbacks[pos] = np.where(usable.all(axis=0), is_fallback[words].sum(axis=0), np.inf)
        # As in best_matches, the parts of speech that need the fewest fallbacks win.
        fewest = np.min([*fallbacks.values(), np.full(len(pairs), np.inf)], axis=0)
        has_senses = np.isfinite(fewest)
        portions = {}
        for pos, count in fallbacks.items():
            rows = np.flatnonzero(has_senses & (count == fewest))
            portions[pos] = Portion(senses[pos], rows, pairs.left[rows], pairs.right[rows])
        reasons = unknown_words(*is_known)
        reasons[~has_senses & (reasons == 0)] = Reason.MIXED_PARTS
        reasons[(tags >= TAGS.index("a")).any(axis=0)] = Reason.NO_TAXONOMY
        return portions, reasons

    def in_whole(self, pairs: WordPairs, setting: str, first_only: bool, as_nltk: bool) -> tuple[Portion, Ints]:
        """The same where all parts of speech are in one graph. An untagged word has its senses in them all."""
        tags, words = _tags(pairs, setting), np.stack([pairs.left, pairs.right])
        tagged_words, places = np.unique(words * (len(TAGS) + 1) + tags - UNTAGGED, return_inverse=True)
        written, found = [], []
        for word, tag in (divmod(key, len(TAGS) + 1) for key in tagged_words.tolist()):
            parts = [pos for pos in self.parts if tag + UNTAGGED in (UNTAGGED, TAGS.index(pos))]
            matches = self.best_matches(pairs.words[word], parts, as_nltk)
            written.append(pairs.words[word])
            found.append([sense for match in matches for sense in _chosen(match, first_only)])
        senses, (left, right) = WordSenses.of(written, found), places.reshape(2, -1)
        reasons = unknown_words(senses.counts[left] > 0, senses.counts[right] > 0)
        rows = np.flatnonzero(reasons == 0)
        if as_nltk:
            reasons[rows] = np.where(
                (tags[:, rows] >= TAGS.index("a")).any(axis=0), Reason.NO_TAXONOMY, Reason.MIXED_PARTS
            )
        return Portion(senses, rows, left[rows], right[rows]), reasons

    def senses(self, words: Sequence[str], pos: str, first_only: bool) -> tuple[WordSenses, Bools]:
        """The words' senses in one part of speech, and which of the words were found only by a fallback."""
        # The chunks of a large job share one list of words.
        last_words, found = self._last_senses.get((pos, first_only), (None, None))
        if not found or last_words is not words:
            found = self._find_senses(words, pos, first_only)
            self._last_senses[pos, first_only] = words, found
        return found

    def _find_senses(self, words: Sequence[str], pos: str, first_only: bool) -> tuple[WordSenses, Bools]:
        matches = self.matches(words, pos)
        senses = WordSenses.of(
            words, [_chosen(each, first_only) for each in matches], self._lexicon.concept_ranges[pos].start
        )
        polysemy = np.array([len(each.senses) * each.is_word for each in matches]) / self._vocabulary(pos).most_senses
        return replace(senses, polysemy=polysemy), np.array([each.is_fallback for each in matches])

    def _tag_count(self, lemma: str) -> int:
        return sum(self._vocabulary(pos).frequency(lemma) for pos in self.parts)

    def _vocabulary(self, pos: str) -> Vocabulary:
        if pos not in self._vocabularies:
            lexicon, concepts = self._lexicon, self._lexicon.concept_ranges[pos]
            numbers = lexicon.senses["concept_no"].to_numpy()
            senses = lexicon.senses.filter((numbers >= concepts.start) & (numbers < concepts.stop))
            lines: dict[str, dict[int, list[str]]] = {}
            for row in lexicon.exceptions.filter(pc.equal(lexicon.exceptions["pos"], pos)).to_pylist():
                lines.setdefault(row["form"], {}).setdefault(row["line_no"], []).append(row["base"])
            exceptions = {form: list(bases.values()) for form, bases in lines.items()}
            ids, is_english = lexicon.synsets["id"][concepts.start : concepts.stop], lexicon.language.startswith("en")
            self._vocabularies[pos] = Vocabulary(pos, senses, exceptions, ids, concepts.start, is_english)
        return self._vocabularies[pos]


def _chosen(match: Match, first_only: bool) -> tuple[tuple[int, int], ...]:
    return match.senses[:1] if first_only and match.is_word else match.senses


def _tags(pairs: WordPairs, setting: str) -> Ints:
    tags = np.stack([pairs.left_tag, pairs.right_tag])
    if setting != "tagged":
        tags[:] = UNTAGGED if setting == "any" else TAGS.index(setting)
    return tags
