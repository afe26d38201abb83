"""Writing a matrix as .npy, Parquet or CSV, in blocks."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

from wsdb.errors import WsdbError
from wsdb.outputs import whole_file
from wsdb.scoring.matrix import Matrix
from wsdb.scoring.workers import Workers

MAX_CSV_ROWS = 1_000_000_000


def check_room(out: Path, rows: Sequence[str], columns: Sequence[str], top: int | None, has_floor: bool) -> None:
    """Refuse before any work. With a floor on the scores, the size of a table cannot be known."""
    suffix, cells = out.suffix.lower(), len(rows) * len(columns)
    kept = 0 if has_floor and not top else len(rows) * min(top or len(columns), len(columns))
    row_bytes = sum(sum(map(len, side)) / len(side) for side in (rows, columns)) + 16
    sizes = {".npy": 4 * cells, ".parquet": 3 * kept, ".csv": row_bytes * kept}
    if suffix not in sizes:
        raise WsdbError(f"Cannot tell the format of {out}. End its name with .npy, .parquet or .csv.")
    smaller = "Keep the best with --top K or --min S, in Parquet"
    if suffix == ".csv" and kept > MAX_CSV_ROWS:
        raise WsdbError(f"{kept:,} rows are past the limit of {MAX_CSV_ROWS:,} for CSV. {smaller}, or write .npy.")
    if sizes[suffix] > (free := shutil.disk_usage(out.parent).free):
        raise WsdbError(
            f"{out} would take {sizes[suffix] / 1e9:,.1f} GB, and the disk has {free / 1e9:,.1f}. {smaller}."
        )


def write(matrix: Matrix, rows: Sequence[str], columns: Sequence[str], out: Path, workers: Workers) -> None:
    with whole_file(out) as partial, partial.open("wb") as file:
        if out.suffix.lower() == ".npy":
            header = {"descr": "<f4", "fortran_order": False, "shape": (len(rows), len(columns))}
            np.lib.format.write_array_header_1_0(file, header)
            file.writelines(block.data for block in matrix.blocks(workers))
            return
        schema = pa.schema({"word1": pa.string(), "word2": pa.string(), "score": pa.float32()})
        left, right = pa.array(rows, pa.string()), pa.array(columns, pa.string())
        kind = pyarrow.csv.CSVWriter if out.suffix.lower() == ".csv" else pyarrow.parquet.ParquetWriter
        with kind(file, schema) as writer:
            for cells in matrix.cells(workers):
                scores = pa.array(cells.scores, from_pandas=True)
                writer.write_table(pa.table([left.take(cells.rows), right.take(cells.columns), scores], schema=schema))
