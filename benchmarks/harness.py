"""Timing wsdb beside a peer. A benchmark is a function that takes a scratch folder and yields `Result`s."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

REPEATS = int(os.environ.get("BENCHMARK_REPEATS", "3"))
# A child inherits its parent's peak memory, so a small process starts the command and reports on it.
METER = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(json.dumps([time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024]))
"""


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float
    peak_mb: float | None = None

    def scaled(self, factor: float) -> "Timing":
        """For a peer that was timed on a part of the work."""
        return Timing(self.seconds * factor, self.cpu_seconds * factor, self.peak_mb)


@dataclass(frozen=True)
class Result:
    work: str
    ours: Timing
    target: str
    peer: str = ""
    theirs: Timing | None = None

    def __str__(self) -> str:
        memory = f"{self.ours.peak_mb:,.0f} MB" if self.ours.peak_mb else ""
        against = ["", ""]
        if self.theirs:
            ratio = self.theirs.seconds / self.ours.seconds
            against = [f"{self.peer} {self.theirs.seconds:,.2f} s", f"{ratio:,.{1 if ratio < 100 else 0}f}x"]
        return f"| {' | '.join([self.work, f'{self.ours.seconds:.2f} s', memory, *against, self.target])} |"


HEADER = "| Work | wsdb | Peak memory | Peer | Ratio | Target |\n|---|---:|---:|---|---:|---|"


def wsdb(*arguments: object) -> list[str]:
    return [str(Path(sys.executable).with_name("wsdb")), *map(str, arguments)]


def python(code: str, *arguments: object) -> list[str]:
    return [sys.executable, "-c", code, *map(str, arguments)]


def time_process(command: list[str], before: Callable[[], object] = lambda: None, repeats: int = REPEATS) -> Timing:
    """The best of a few runs of a whole process. `before` prepares each run and is not timed."""
    timings = []
    for _ in range(repeats):
        before()
        ran = subprocess.run(python(METER, *command), capture_output=True, text=True, check=False)
        if ran.returncode:
            raise RuntimeError(f"{command} failed:\n{ran.stderr}")
        timings.append(Timing(*json.loads(ran.stdout)))
    return min(timings, key=lambda timing: timing.seconds)


def time_call(work: Callable[[], object], repeats: int = REPEATS) -> Timing:
    """The best of a few calls in this process."""
    timings = []
    for _ in range(repeats):
        start, cpu_start = time.perf_counter(), time.process_time()
        work()
        timings.append(Timing(time.perf_counter() - start, time.process_time() - cpu_start))
    return min(timings, key=lambda timing: timing.seconds)
