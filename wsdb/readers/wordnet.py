"""WordNet's database files, as the manual page wndb(5WN) describes them."""

import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsdb.arrays import Ints, ragged_range
from wsdb.errors import WsdbError
from wsdb.readers.lexicon import Lexicon
from wsdb.readers.wordnet_fields import Fields
from wsdb.readers.wordnet_files import find_database, read_file

FILE_ENDINGS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# Satellite adjectives (s) are in the adjectives' file. Sense keys number the same five types from 1.
SYNSET_TYPES = pa.array(["n", "v", "a", "r", "s"])
FILE_OF_TYPE = np.array([0, 1, 2, 3, 2])
RELATIONS = {
    "@": "hypernym",
    "@i": "instance hypernym",
    "~": "hyponym",
    "~i": "instance hyponym",
    "#m": "member holonym",
    "#s": "substance holonym",
    "#p": "part holonym",
    "%m": "member meronym",
    "%s": "substance meronym",
    "%p": "part meronym",
    "!": "antonym",
    "=": "attribute",
    "+": "derivation",
    ";c": "topic domain",
    ";r": "region domain",
    ";u": "usage domain",
    "-c": "topic member",
    "-r": "region member",
    "-u": "usage member",
    "*": "entailment",
    ">": "cause",
    "^": "also see",
    "$": "verb group",
    "&": "similar to",
    "<": "participle",
    "\\": "pertainym",
}
# An address is a synset's file and offset as one number.
OFFSETS_IN_A_FILE = 10**9


def read_wordnet(source: str, notify: Callable[[str], None]) -> Lexicon:
    folder = find_database(source)
    names = [form.format(ending) for ending in FILE_ENDINGS.values() for form in ("data.{}", "index.{}", "{}.exc")]
    with ThreadPoolExecutor() as pool:
        # This thread alone reads, as a zip cannot be shared.
        split = [pool.submit(Fields, str(folder / name), read_file(folder, name)) for name in [*names, "index.sense"]]
    *fields, sense_index = (each.result() for each in split)
    data, indexes, exceptions = fields[::3], fields[1::3], fields[2::3]
    if not len(data[0].rows):
        raise WsdbError(f"{data[0].source} has no synsets. Get a complete copy of WordNet's database files.")
    addresses = Addresses(data)
    tag_counts = _tag_counts(sense_index)
    if not tag_counts.num_rows:
        notify(f"{folder} has no tag counts (they belong in index.sense), so all senses count as equally common.")

    def read_part(file_no: int, pos: str) -> tuple[pa.Table, ...]:
        lines = data[file_no]
        word_counts = lines.counts(3, base=16)
        index = _index(indexes[file_no], file_no, addresses)
        senses = _senses(lines, word_counts, file_no, addresses, index, tag_counts)
        pointers = _pointers(lines, word_counts, addresses.first_concept[file_no], addresses)
        return _synsets(lines, pos, senses), senses, pointers, _exceptions(exceptions[file_no], pos)

    with ThreadPoolExecutor() as pool:
        parts = list(pool.map(read_part, range(len(data)), FILE_ENDINGS))
    title = re.search(r"\d+ (.*Word[Nn]et \S+) Copyright", data[0].preamble)
    return Lexicon(title[1] if title else "WordNet", *map(pa.concat_tables, zip(*parts, strict=True)))


class Addresses:
    """From a synset's file and offset to its concept number."""

    def __init__(self, data: list[Fields]) -> None:
        self.of_file = [no * OFFSETS_IN_A_FILE + lines.numbers(lines.rows, 0) for no, lines in enumerate(data)]
        self.first_concept = np.cumsum([0, *map(len, self.of_file)])
        for lines, own in zip(data, self.of_file, strict=True):
            if len(repeated := np.setdiff1d(lines.rows, np.unique(own, return_index=True)[1], assume_unique=True)):
                raise lines.error(repeated[0], "repeats the offset of an earlier synset")
        self._all = pa.array(np.concatenate(self.of_file))

    def concepts(self, addresses: Ints, lines: Fields, rows: Ints) -> Ints:
        found = pc.index_in(addresses, self._all)
        if found.null_count:
            first = pc.index(found.is_null(), True).as_py()
            file_no, offset = divmod(addresses[first], OFFSETS_IN_A_FILE)
            file = f"data.{list(FILE_ENDINGS.values())[file_no]}"
            raise lines.error(rows[first], f"names synset {offset:08}, but {file} is missing, cut short or lacks it")
        return found.to_numpy()


def _choice(lines: Fields, rows: Ints, fields: pa.Array, allowed: pa.Array, what: str) -> Ints:
    """Each field's place among the allowed values."""
    places = pc.index_in(fields, allowed)
    if places.null_count:
        first = pc.index(places.is_null(), True).as_py()
        raise lines.error(rows[first], f"has '{fields[first].as_py()[:20]}' where {what} belongs")
    return places.to_numpy()


def _sense_key(lemmas: pa.Array, addresses: Ints) -> pa.Array:
    return pc.binary_join_element_wise(pc.utf8_lower(lemmas), pa.array(addresses).cast(pa.string()), " ")


def _index(lines: Fields, file_no: int, addresses: Addresses) -> pa.Table:
    """The number of each sense under its lemma. A line ends with the lemma's synsets, commonest first."""
    sense_counts = lines.counts(2)
    rows, place = ragged_range(sense_counts)
    own = file_no * OFFSETS_IN_A_FILE + lines.numbers(rows, (lines.sizes - sense_counts)[rows] + place)
    addresses.concepts(own, lines, rows)
    return pa.table({"key": _sense_key(lines.text(rows, 0), own), "value": place + 1})


def _tag_counts(lines: Fields) -> pa.Table:
    counts = lines.numbers(lines.rows, 3)
    rows = np.flatnonzero(counts)
    parts = pc.extract_regex(lines.text(rows, 0), r"^(?P<lemma>.*)%(?P<type>.)")
    types = _choice(lines, rows, parts.field("type"), pa.array(list("12345")), "a sense key's type")
    own = FILE_OF_TYPE[types] * OFFSETS_IN_A_FILE + lines.numbers(rows, 1)
    return pa.table({"key": _sense_key(parts.field("lemma"), own), "value": counts[rows]})


def _senses(
    lines: Fields,
    word_counts: Ints,
    file_no: int,
    addresses: Addresses,
    index: pa.Table,
    tag_counts: pa.Table,
) -> pa.Table:
    if not word_counts.all():
        raise lines.error(int(word_counts.argmin()), "has no word")
    rows, place = ragged_range(word_counts)
    # An adjective may be marked for where it stands, as in galore(ip).
    lemmas = pc.replace_substring_regex(lines.text(rows, 4 + 2 * place), r"\((a|p|ip)\)$", "")
    keys = _sense_key(lemmas, addresses.of_file[file_no][rows])
    sense_no, tag_count = (table["value"].take(pc.index_in(keys, table["key"])) for table in (index, tag_counts))
    if sense_no.null_count:
        first = pc.index(sense_no.is_null(), True).as_py()
        file = f"index.{list(FILE_ENDINGS.values())[file_no]}"
        raise lines.error(rows[first], f"has '{lemmas[first]}', but {file} is missing, cut short or lacks it")
    return pa.table(
        {
            "concept_no": addresses.first_concept[file_no] + rows,
            "word_no": place + 1,
            "lemma": _spaced(lemmas),
            "sense_no": sense_no,
            "tag_count": tag_count.fill_null(0),
        }
    )


def _synsets(lines: Fields, pos: str, senses: pa.Table) -> pa.Table:
    first = senses.filter(pc.equal(senses["word_no"], 1))
    lemma = pc.replace_substring(pc.utf8_lower(first["lemma"]), " ", "_")
    sense_no = pc.utf8_lpad(first["sense_no"].cast(pa.string()), 2, "0")
    glosses = lines.glosses()
    return pa.table(
        {
            "id": pc.binary_join_element_wise(lines.text(lines.rows, 0), pos, "-"),
            "name": pc.binary_join_element_wise(lemma, lines.text(lines.rows, 2), sense_no, "."),
            "pos": pa.repeat(pos, len(lines.rows)),
            "lexicographer_file": lines.numbers(lines.rows, 1),
            "gloss": pc.if_else(pc.equal(glosses, ""), None, glosses),
        }
    )


def _pointers(lines: Fields, word_counts: Ints, first_concept: int, addresses: Addresses) -> pa.Table:
    count_place = 4 + 2 * word_counts
    rows, number = ragged_range(lines.counts(count_place))
    place = count_place[rows] + 1 + 4 * number
    relation = _choice(lines, rows, lines.text(rows, place), pa.array(RELATIONS), "a pointer symbol")
    types = _choice(lines, rows, lines.text(rows, place + 2), SYNSET_TYPES, "a part of speech")
    targets = FILE_OF_TYPE[types] * OFFSETS_IN_A_FILE + lines.numbers(rows, place + 1)
    source_word, target_word = np.divmod(lines.numbers(rows, place + 3, base=16), 256)
    return pa.table(
        {
            "source_no": first_concept + rows,
            "relation": pa.array(RELATIONS.values()).take(relation),
            "target_no": addresses.concepts(targets, lines, rows),
            "source_word_no": source_word,
            "target_word_no": target_word,
        }
    )


def _exceptions(lines: Fields, pos: str) -> pa.Table:
    rows, place = ragged_range(lines.sizes - 1)
    form, base = _spaced(lines.text(rows, 0)), _spaced(lines.text(rows, place + 1))
    return pa.table({"pos": pa.repeat(pos, len(rows)), "form": form, "base": base, "line_no": rows})


def _spaced(lemmas: pa.Array) -> pa.Array:
    return pc.replace_substring(lemmas, "_", " ")
