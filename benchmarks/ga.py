"""Evaluations per second of whole runs of the table searches, on each kernel that the processor has.

Ratios are to textbook_ga.c or, for more than two inputs or outputs, to our own plain loop.
"""

import os
from dataclasses import dataclass
from pathlib import Path

from harness import bench, in_scratch_folder, run

TEXTBOOK = os.environ["FSMBENCH_TEXTBOOK_GA"]
TEXTBOOK_SETTINGS = (
    "--method ga --set population=100 --set selection=tournament --set tournament_size=2 --set elites=0 "
    "--set crossover=one-point --set crossover_rate=1 --set mutations=1"
)


@dataclass
class Shape:
    label: str
    walks: list[tuple[int, int]]  # how many, and how long
    states: int = 16
    inputs: int = 2
    outputs: int = 2

    @property
    def steps(self) -> int:
        return sum(count * length for count, length in self.walks)


SHAPES = [
    Shape("64 sequences of 32", [(64, 32)]),
    Shape("one of 2,048", [(1, 2048)]),
    Shape("5 of 30", [(5, 30)]),
    Shape("uneven, 2 to 400", [(30, 2), (20, 9), (10, 40), (6, 150), (1, 400)]),
    Shape("64 states", [(64, 32)], states=64),
    Shape("8 inputs, 16 outputs", [(64, 32)], inputs=8, outputs=16),
    Shape("640 of 32", [(640, 32)]),
]


def write_sample(shape: Shape) -> None:
    """The target is too large for any run to fit it and stop early."""
    bench(f"generate machine --states 500 --inputs {shape.inputs} --outputs {shape.outputs} -o target.dot")
    with Path("sample.traces").open("w") as sample:
        for count, length in shape.walks:
            bench(f"generate sample target.dot --sequences {count} --length {length} -o part.traces")
            sample.write(Path("part.traces").read_text())


def nanoseconds(options: str, evaluations: int, kernel: str = "", jobs: int = 1) -> float:
    """For one evaluation, the start of the program included. An empty `kernel` leaves the choice to it."""
    timing = bench(f"infer sample.traces {options} --evaluations {evaluations} --jobs {jobs}",
                   {"FSMBENCH_KERNEL": kernel}, statuses=(0, 1))
    return timing.seconds * 1e9 / timing.value("evaluations")


def has_kernel(kernel: str) -> bool:
    refusal = bench("infer sample.traces --method ga --evaluations 1", {"FSMBENCH_KERNEL": kernel}, (0, 1, 2))
    return "FSMBENCH_KERNEL" not in refusal.output


def compare_kernels(shape: Shape) -> None:
    write_sample(shape)
    evaluations = 200_000_000 // (shape.steps + 100)
    for encoding in ("bits", "transitions"):
        options = f"{TEXTBOOK_SETTINGS} --set encoding={encoding} --max-states {shape.states}"
        if shape.inputs == shape.outputs == 2:
            rival = "textbook"
            timing = run([TEXTBOOK, encoding, str(shape.states), str(evaluations // 2), "sample.traces"])
            base = timing.seconds * 1e9 / timing.value("evaluations")
        else:
            rival, base = "plain", nanoseconds(options, evaluations // 2, "plain")
        line = f"{shape.label:<22}{encoding:<13}{rival:>8} {base:6.0f} ns"
        for kernel in filter(has_kernel, ("baseline", "avx2", "avx512", "neon")):
            ours = nanoseconds(options, evaluations * (2 if kernel == "baseline" else 5), kernel)
            line += f"   {kernel} {ours:5.0f} ns {base / ours:4.1f}x"
        print(line, flush=True)


def compare_jobs(label: str, shape: Shape, method: str, evaluations: int) -> None:
    write_sample(shape)
    one, two = (nanoseconds(f"--method {method} --max-states {shape.states}", evaluations, jobs=j) for j in (1, 2))
    print(f"{method:<12}{label:<32}one job {one:7.0f} ns   two jobs {two:7.0f} ns {one / two:4.2f}x", flush=True)


def main() -> None:
    for shape in SHAPES:
        compare_kernels(shape)
    compare_jobs(SHAPES[0].label, SHAPES[0], "ga", 10_000_000)
    compare_jobs("32,000 sequences of 32", Shape("", [(32000, 32)]), "ga", 20_000)
    for method in ("hill-climb", "anneal"):
        compare_jobs(SHAPES[0].label, SHAPES[0], method, 400_000)
    compare_jobs("the same with 128 states", Shape("", [(64, 32)], states=128), "hill-climb", 800_000)


if __name__ == "__main__":
    in_scratch_folder(main)
