"""What the benchmarks share: they time `bench` as users call it, in an empty folder."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent
BENCH = str(Path(os.environ.get("FSMBENCH_BENCH", SOURCE / "build" / "bench")).resolve())


@dataclass
class Timing:
    seconds: float
    megabytes: float  # peak resident memory of the largest process
    output: str  # standard output and error together

    def value(self, key: str) -> float:
        """The number on the output's `key: value` line."""
        return float(next(line for line in self.output.splitlines() if line.startswith(f"{key}: ")).split()[1])


def run(words: list[str], environment: dict[str, str] | None = None, statuses: tuple[int, ...] = (0,)) -> Timing:
    """Times one program, and stops the benchmark unless it ends with one of `statuses`."""
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(words, stdout=output, stderr=output, env=os.environ | (environment or {}))
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        text = output.read(1 << 20).decode(errors="replace")
    if process.returncode not in statuses:
        sys.exit(f"{shlex.join(words)} ended with status {process.returncode}:\n{text}")
    return Timing(seconds, usage.ru_maxrss / 1024, text)


def bench(arguments: str, environment: dict[str, str] | None = None, statuses: tuple[int, ...] = (0,)) -> Timing:
    return run([BENCH, *shlex.split(arguments)], environment, statuses)


def fastest(measure: Callable[[], Timing], repeats: int = 3) -> Timing:
    return min((measure() for _ in range(repeats)), key=lambda timing: timing.seconds)


def show(label: str, timing: Timing, remark: str = "") -> None:
    print(f"{label:<56}{timing.seconds:9.3f} s{timing.megabytes:7.0f} MB  {remark}".rstrip(), flush=True)


def in_scratch_folder(benchmark: Callable[[], None]) -> None:
    with tempfile.TemporaryDirectory(prefix="fsmbench-") as folder:
        os.chdir(folder)
        benchmark()
