"""Proofs on one core: the sparse grid, beside MeMin, and DFAMiner's samples (see peers.py).

Arguments choose among the parts: dfaminer, threads, and cells of the grid such as 32,40.
"""

import sys
from pathlib import Path

import peers
from harness import Timing, bench, in_scratch_folder, show

LIMIT = 10
# Larger cells only run into the limit: ask for them by name.
USUAL_PARTS = ["dfaminer", "threads", "16,10", "16,20", "32,40"]


def prove(sample: Path, jobs: int = 1) -> tuple[Timing, int, int]:
    timing = bench(f"infer '{sample}' --method exact --jobs {jobs} --time-limit {LIMIT} -o answer.dot")
    return timing, int(timing.value("lower_bound")), int(timing.value("states"))


def show_proof(label: str, timing: Timing, lower: int, upper: int) -> None:
    show(label, timing, f"{upper} states, proven" if lower == upper else f"{lower} to {upper} states")


def cell(states: int, traces: int) -> None:
    proven, by_memin, our_seconds, their_seconds = 0, 0, 0.0, 0.0
    for sample in peers.grid_cell(states, traces):
        timing, lower, upper = prove(sample)
        show_proof(f"exact, {sample.stem}", timing, lower, upper)
        proven += lower == upper
        if not peers.MEMIN:
            continue
        theirs, minimum = peers.memin(sample, LIMIT)
        show(f"MeMin, {sample.stem}", theirs, f"{minimum} states, proven" if minimum else "no answer")
        if minimum:
            if not lower <= minimum <= upper:
                sys.exit(f"{sample}: MeMin disagrees")
            by_memin += 1
            our_seconds += timing.seconds
            their_seconds += theirs.seconds
    print(f"{states} states, {traces} traces: {proven} of 10 proven", flush=True)
    if by_memin:
        print(f"MeMin proves {by_memin} in {their_seconds:.2f} s, for which exact takes {our_seconds:.3f} s")


def measure(part: str) -> None:
    if part == "dfaminer":
        for states in range(4, 17, 2) if peers.DATA else []:
            show_proof(f"exact, DFAMiner's res{states}-1", *prove(peers.DATA / f"samples/dfaminer/res{states}-1.txt"))
    elif part == "threads":
        sample = peers.grid_cell(32, 40)[0]
        for jobs in [1, 2]:
            show_proof(f"exact --jobs {jobs}, {sample.stem}", *prove(sample, jobs))
    else:
        cell(*map(int, part.split(",")))


if __name__ == "__main__":
    for name in sys.argv[1:] or USUAL_PARTS:
        in_scratch_folder(lambda: measure(name))
