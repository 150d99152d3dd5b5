"""What `bench run` and `bench merge` cost beside the methods. Arguments pick parts: overhead, jobs, plans, million."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from harness import Timing, bench, fastest, in_scratch_folder, show


def write(name: str, random: str, repeats: int, methods: str, samples: str, evaluations: int) -> None:
    Path(f"{name}.yaml").write_text(
        f"repeats: {repeats}\ntargets: [{{random: {{{random}}}}}]\nsamples: {{{samples}}}\n"
        f"stop: solved\nbudget: {{evaluations: {evaluations}}}\nmethods: [{{use: [{methods}]}}]\n"
    )


def write_tiny(name: str, targets: int, repeats: int) -> None:
    write(name, f"states: 4, count: {targets}", repeats, "rpni, edsm", "sequences: 5, length: 10", 1000)


def run_afresh(name: str, options: str) -> Timing:
    Path(f"results/{name}.db").unlink(missing_ok=True)
    return bench(f"run {name}.yaml --no-report {options}")


def totals(name: str) -> tuple[int, float]:
    """The number of runs, and the seconds inside their methods."""
    with closing(sqlite3.connect(f"results/{name}.db")) as database:
        runs, seconds = database.execute("SELECT count(*), sum(wall_seconds) FROM results").fetchone()
    return runs, seconds


def show_overhead(label: str, name: str, jobs: int) -> None:
    timing = run_afresh(name, f"--jobs {jobs}")
    runs, inside = totals(name)
    show(label, timing, f"{(timing.seconds - inside / jobs) / runs * 1e6:.0f} us a run outside the method")


def overhead() -> None:
    for targets, repeats in (500, 100), (5000, 10), (50000, 1):
        write_tiny("tiny", targets, repeats)
        show_overhead(f"100,000 tiny runs on {targets:,} targets, one job", "tiny", 1)
    show("the same again, all stored", bench("run tiny.yaml --no-report"))
    for kind in "mealy", "dfa":
        write("lone", f"states: 4, kind: {kind}, count: 5000", 1, "rpni", "sequences: 5, length: 10", 1000)
        show_overhead(f"5,000 tiny runs, each on its own {kind} target", "lone", 1)


def jobs() -> None:
    write("ga", "states: 8, count: 250", 2, "reference, holland", "sequences: 20, length: 30", 100_000)
    one, two = (fastest(lambda n=n: run_afresh("ga", f"--jobs {n}"), 2) for n in (1, 2))
    show("1,000 GA runs on 8 states, one job", one)
    show("two jobs", two, f"{one.seconds / two.seconds:.2f} times as fast")
    show("the same again, with table and plots", bench("run ga.yaml"))
    write("log", "states: 8, count: 500", 2, "reference, holland", "sequences: 20, length: 30", 20_000)
    timing = run_afresh("log", "")
    show("2,000 GA runs on 8 states", timing, f"{Path('results/log.db').stat().st_size / 2000:.0f} bytes a run")


def plans() -> None:
    for runs in 10**6, 10**8:
        write_tiny("wide", runs // 20, 10)
        show(f"--dry-run of {runs:,} runs", bench("run wide.yaml --dry-run"))
    thousand = list(range(1, 1001))
    write("grid", "states: 4", 1, "rpni", f"sequences: {thousand}, length: {thousand}", 1000)
    show("--dry-run of 1,000,000 runs, each its own sample shape", bench("run grid.yaml --dry-run"))


def million() -> None:
    write_tiny("million", 5000, 100)
    show("1,000,000 tiny runs, two jobs", run_afresh("million", "--jobs 2"))
    show("the same again, all stored", bench("run million.yaml --no-report"))
    show("merging them into a new database", bench("merge results/million.db -o merged.db"))
    show("merging them again", bench("merge results/million.db -o merged.db"))


def main() -> None:
    for part in overhead, jobs, plans, million:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()


in_scratch_folder(main)
