"""Benchmarks that can be loaded by name."""

from dataclasses import dataclass
from pathlib import Path

from wsdb.readers.starter import FOLDER


@dataclass(frozen=True)
class Benchmark:
    name: str
    kind: str
    family: str
    scale: tuple[float, float]
    cite: str


BENCHMARKS = [
    Benchmark("WS353", "relatedness", "WS353", (0, 10), "Finkelstein et al. 2002"),
    Benchmark("WS353Sim", "similarity", "WS353", (0, 10), "Agirre et al. 2009"),
    Benchmark("WS353Rel", "relatedness", "WS353", (0, 10), "Agirre et al. 2009"),
    Benchmark("MEN", "relatedness", "MEN", (0, 50), "Bruni et al. 2014"),
]


BUILT_IN = [benchmark.name for benchmark in BENCHMARKS]


def find(name: str) -> Benchmark | None:
    return next((benchmark for benchmark in BENCHMARKS if benchmark.name.lower() == name.lower()), None)


def fetch(benchmark: Benchmark) -> Path:
    return FOLDER / f"{benchmark.name}.tsv"
