"""Random pairs, written in a random layout, come back as they were."""

import csv
import json
import random

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from wsdb.readers.pairs import read_pairs

AWKWARD = [
    "null",
    "NA",
    "007",
    "'tis",
    "ice cream",
    "a, b",
    'say "x"',
    "naïve",
    "кошка",
    "猫",
    "word",
    "total",
]


def random_pairs(rng):
    def word():
        return rng.choice(AWKWARD) if rng.random() < 0.15 else "".join(rng.choices("abcdeilnorst", k=5))

    def rating():
        return None if rng.random() < 0.1 else rng.uniform(-1, 10)

    return [{"word1": word(), "word2": word(), "gold": rating()} for _ in range(rng.randint(10, 60))]


def write_text(path, pairs, rng):
    names = rng.choice([["word1", "word2", "gold"], ["gold", "word1", "word2"]])
    decimal_mark = rng.choice(".,")
    with path.open("w", newline="", encoding=rng.choice(["utf-8", "utf-8-sig", "utf-16"])) as file:
        file.write(rng.choice(["", "# A comment\n", "A title\n\n"]))
        writer = csv.DictWriter(
            file,
            names,
            delimiter=rng.choice(",;\t|"),
            lineterminator=rng.choice(["\n", "\r\n", "\r"]),
            quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        )
        if rng.random() < 0.5:
            writer.writeheader()
        for pair in pairs:
            gold = "" if pair["gold"] is None else repr(pair["gold"]).replace(".", decimal_mark)
            writer.writerow(pair | {"gold": gold})


def write_json_lines(path, pairs, rng):
    path.write_text("".join(json.dumps(pair) + "\n" for pair in pairs))


def write_parquet(path, pairs, rng):
    pq.write_table(pa.Table.from_pylist(pairs), path)


def write_workbook(path, pairs, rng):
    workbook = openpyxl.Workbook()
    for pair in pairs:
        pair["gold"] = pair["gold"] and round(pair["gold"], 10)  # a workbook keeps 15 digits
        workbook.active.append(list(pair.values()))
    workbook.save(path)


@pytest.mark.parametrize(
    ("write", "seeds"), [(write_text, 150), (write_json_lines, 20), (write_parquet, 20), (write_workbook, 10)]
)
def test_round_trip(tmp_path, write, seeds):
    for seed in range(seeds):
        rng = random.Random(seed)
        pairs = random_pairs(rng)
        write(tmp_path / "pairs", pairs, rng)
        assert read_pairs(tmp_path / "pairs").pairs.select(list(pairs[0])).to_pylist() == pairs, seed
