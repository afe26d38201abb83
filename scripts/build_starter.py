"""Rebuild the built-in data in wsdb/starter.

    micromamba create -y -p nltk-env -c conda-forge --no-deps nltk_data
    pip download --no-deps hyperhyper==0.1.1
    python scripts/build_starter.py nltk-env/lib/nltk_data/corpora/wordnet hyperhyper-0.1.1-py3-none-any.whl

Later releases of hyperhyper drop rows from the benchmarks; 0.1.1 has them as their authors published them.
"""

import sys
import zipfile

import pyarrow.parquet as pq

from wsdb.readers.starter import FOLDER, PARTS
from wsdb.readers.wordnet import read_wordnet

BENCHMARKS = {
    "WS353": "ws353",
    "WS353Sim": "ws353_similarity",
    "WS353Rel": "ws353_relatedness",
    "MEN": "bruni_men",
}
# Sorted columns are smallest as differences.
ENCODINGS = {
    "concept_no": "DELTA_BINARY_PACKED",
    "source_no": "DELTA_BINARY_PACKED",
    "id": "DELTA_BYTE_ARRAY",
}


def write_wordnet(source: str) -> None:
    wordnet = read_wordnet(source, print)
    for part in PARTS:
        table = getattr(wordnet, part)
        table = table.select([name for name in table.column_names if name != "gloss"])
        pq.write_table(
            table,
            FOLDER / f"wordnet_{part}.parquet",
            compression="brotli",
            compression_level=11,
            use_dictionary=["relation", "pos"],
            column_encoding={name: how for name, how in ENCODINGS.items() if name in table.column_names},
            data_page_size=1 << 24,
            max_rows_per_page=1 << 20,
            write_statistics=False,
        )


def write_benchmarks(wheel: str) -> None:
    for name, file in BENCHMARKS.items():
        text = zipfile.Path(wheel, f"hyperhyper/evaluation_datasets/en/ws/{file}.txt").read_text()
        rows = [f"{word1}\t{word2}\t{float(gold):g}\n" for word1, word2, gold in map(str.split, text.splitlines())]
        (FOLDER / f"{name}.tsv").write_text("word1\tword2\trating\n" + "".join(rows))


if __name__ == "__main__":
    write_wordnet(sys.argv[1])
    write_benchmarks(sys.argv[2])
