"""Time wsdb beside its peers, and print the ratios: `python -m benchmarks [PART...]`.

A part is a module here with a function `run(folder)` that yields results.
"""

import sys
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.harness import HEADER

PARTS = ("taxonomy", "statistics", "vectors", "corpus", "scale", "cluster")

if __name__ == "__main__":
    print(HEADER)
    for part in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            for result in import_module(f"benchmarks.{part}").run(Path(folder)):
                print(result, flush=True)
