"""Looks for samples on which another built-in method beats the default.

Whenever a rival holds a consistent machine, `evolve` must by ten times that time (twice, for `edsm` and `rpni`) hold
one that is as small, or as small as the target. Times under 10 ms count as 10 ms. A machine that only
memorises a noisy sample does not count. Arguments: [seed=N]
With FSMBENCH_DATA set, the public circuits are swept too.
"""

import json
import os
import sqlite3
import sys
from pathlib import Path
from typing import Any

from harness import SOURCE, bench, in_scratch_folder

FACTORS = {"rpni": 2, "edsm": 2, "soft": 10, "anneal": 10, "hill-climb": 10, "ga": 10, "exact": 10}
RIVAL_SECONDS, SHORTEST_SECONDS = 0.2, 0.01


def targets() -> list[dict[str, Any]]:
    def drawn(kind: Any, states: Any, inputs: Any, **samples: Any) -> dict[str, Any]:
        return {"random": {"kind": kind, "states": states, "inputs": inputs, "count": 1}, "samples": samples}

    data = os.environ.get("FSMBENCH_DATA")
    circuits = f"{data}/kiss2/lgsynth91/{{bb*,dk*,ex*,lion*,mc,opus,s27,tav,train*}}" if data else f"{SOURCE}/targets/*"
    return [
        drawn(["mealy", "moore"], [4, 12], [2, 8, 40], sequences=["4m", "40m"], length=25),
        drawn(["mealy", "moore"], [4, 12], [2, 6], sequences=1, length=[300, 3000]),
        drawn("dfa", [3, 6, 12], [2, 6, 16], sequences=["30m", "200m"], length=12),
        drawn(["mealy", "dfa"], [4, 10], [2, 5], sequences="100m", length=12, noise=0.02),
        drawn("mealy", [4, 10], 3, sequences=1, length=2000, noise=0.005),
        {"files": f"{circuits}.kiss2", "samples": {"sequences": 40, "length": 30}},
    ]


def run(name: str, methods: list[str], seconds: float, seed: int) -> None:
    plan = {"name": name, "seed": seed, "targets": targets(), "max_states": "none", "stop": "compact",
            "budget": {"seconds": seconds}, "methods": [{"use": method} for method in methods], "plots": []}
    Path(f"{name}.yaml").write_text(json.dumps(plan))
    bench(f"run {name}.yaml --db sweep.db")


def answers(database: sqlite3.Connection, method: str) -> dict[str, list[tuple[float, int]]]:
    """By instance: when the method held each acceptable machine, and its size or the target's, if that is larger."""
    rows = database.execute(
        "SELECT target || ' ' || axes, p.seconds, max(p.states, target_states)"
        " FROM results r JOIN progress p USING (run) WHERE method = ? AND p.states IS NOT NULL"
        " AND iif(instr(axes, '\"noise\":0.'), solved AND p.errors <= wrong_outputs, p.errors = 0)", (method,))
    held: dict[str, list[tuple[float, int]]] = {}
    for instance, seconds, states in rows:
        held.setdefault(instance, []).append((seconds, states))
    return held


def main() -> None:
    seed = int(dict(word.split("=") for word in sys.argv[1:]).get("seed", 1))
    run("rivals", list(FACTORS), RIVAL_SECONDS, seed)
    run("default", ["evolve"], RIVAL_SECONDS * max(FACTORS.values()), seed)
    database = sqlite3.connect("sweep.db")
    own = answers(database, "evolve")
    for method, factor in FACTORS.items():
        held, exceptions = answers(database, method), 0
        for instance, points in held.items():
            seconds, states = min(points)
            allowed = factor * max(seconds, SHORTEST_SECONDS)
            best = min((size for when, size in own.get(instance, []) if when <= allowed), default=None)
            if best is None or best > states:
                exceptions += 1
                print(f"  {method}: {states} states at {seconds:.3f} s, evolve {best} at {allowed:.3f} s: {instance}")
        print(f"{method}: {exceptions} exceptions on the {len(held)} samples that it fits", flush=True)


if __name__ == "__main__":
    in_scratch_folder(main)
