"""Analogy questions in the format of word2vec's questions-words.txt."""

from pathlib import Path

import pyarrow as pa

from wsdb.readers.constraints import numbered_lines
from wsdb.readers.streams import open_stream

WORDS = ("word1", "word2", "word3", "expected")
# Of questions that come before any line such as ': family'.
FIRST_SECTION = "questions"


def read_analogies(path: Path) -> pa.Table:
    """A row for each question: its number, its section and its four words."""
    rows, section = list[dict[str, object]](), FIRST_SECTION
    with open_stream(path) as stream:
        for number, line in numbered_lines(stream):
            if line.startswith(":"):
                section = line[1:].strip() or FIRST_SECTION
                continue
            words = [word.strip() for word in line.split("\t" if "\t" in line else None) if word.strip()]
            if len(words) != len(WORDS):
                raise stream.error(
                    f"line {number} does not have four words. Write a question as 'man king woman queen', "
                    "and start a section with a line such as ': family'."
                )
            rows.append({"question_no": len(rows) + 1, "section": section} | dict(zip(WORDS, words, strict=True)))
        if not rows:
            raise stream.error("it has no questions. Write each as four words, such as 'man king woman queen'.")
    return pa.Table.from_pylist(rows)
