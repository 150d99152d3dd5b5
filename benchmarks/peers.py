"""Other people's learners and data, for the benchmarks that compare with them. Each is used if named:

FLEXFRINGE, MEMIN   the programs
FSMBENCH_DATA       a folder with samples/abbadingo-one and samples/dfaminer
FSMBENCH_GRID       a folder of mSTATES-tTRACES-N.traces; otherwise a sparse grid is generated
"""

import os
import re
import shutil
from pathlib import Path

from harness import Timing, bench, run


def named(variable: str) -> Path | None:
    return Path(os.environ[variable]).resolve() if variable in os.environ else None


FLEXFRINGE, MEMIN, DATA, GRID = map(named, ["FLEXFRINGE", "MEMIN", "FSMBENCH_DATA", "FSMBENCH_GRID"])
TIMED_OUT = 124


def grid_cell(states: int, traces: int) -> list[Path]:
    paths = [(GRID or Path.cwd()) / f"m{states}-t{traces}-{index}.traces" for index in range(10)]
    for seed, path in enumerate(paths, start=1):
        if not GRID:
            bench(f"generate sample --states {states} --sequences {traces} --length 30 --seed {seed} -o {path}")
    return paths


def flexfringe_edsm(sample: Path) -> tuple[Timing, int]:
    """Its blue-fringe EDSM, and the states of the answer."""
    if sample.suffix == ".traces":
        bench(f"convert '{sample}' --to abbadingo -o peer.dat")
        heuristic, data = "mealy", "mealy_data"
    else:
        shutil.copyfile(sample, "peer.dat")
        heuristic, data = "evidence_driven", "edsm_data"
    timing = run([str(FLEXFRINGE), "--heuristic-name", heuristic, "--data-name", data, "--extend", "1", "peer.dat"])
    return timing, len(re.findall(r"^\s*-?\d+ \[ label=", Path("peer.dat.ff.final.dot").read_text(), re.MULTILINE))


def memin(sample: Path, seconds: float) -> tuple[Timing, int | None]:
    """Gives it the prefix tree of binary traces. Returns the minimum, unless time ran out."""
    children: dict[tuple[int, str], int] = {}
    for line in sample.read_text().splitlines():
        node = 0
        for step in line.split():
            node = children.setdefault((node, step), len(children) + 1)
    rows = [f"{step[0]} s{node} s{child} {step[2]}\n" for (node, step), child in children.items()]
    Path("tree.kiss").write_text(f".i 1\n.o 1\n.p {len(rows)}\n.s {len(rows) + 1}\n.r s0\n{''.join(rows)}")
    result = Path("result.kiss")
    result.unlink(missing_ok=True)
    timing = run(["timeout", str(seconds), str(MEMIN), "tree.kiss"], statuses=(0, TIMED_OUT))
    states = re.search(r"^\.s (\d+)", result.read_text(), re.MULTILINE) if result.exists() else None
    return timing, int(states[1]) if states else None
