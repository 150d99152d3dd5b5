"""Every command and every method, on a usual input and on one ten times as large."""

import re
from pathlib import Path

from harness import BENCH, Timing, bench, fastest, in_scratch_folder

EXPERIMENT = """\
name: e{scale}
targets: [{{random: {{states: [4, 8], count: {count}}}}}]
budget: {{evaluations: 500}}
methods: [{{use: reference}}, {{use: ga, population: [20, 50]}}]
"""

# {n} is the scale, 1 or 10. The large machines have 1,000 states, and the large samples 10,000 traces of 30.
COMMANDS = [
    "generate machine --states {n}00 -o m{n}.dot",
    "generate sample m{n}.dot --sequences {n}000 -o s{n}.traces",
    "info m{n}.dot",
    "info s{n}.traces",
    "convert m{n}.dot -o m{n}.kiss2",
    "convert s{n}.traces -o s{n}.csv",
    "check m{n}.dot s{n}.csv",
    "check m{n}.dot m{n}.dot",
    "predict m{n}.dot s{n}.traces -o predicted.traces",
    "run e{n}.yaml --redo --no-report",
    "run e{n}.yaml",
    "report e{n}.yaml",
    "plot e{n}.yaml --format svg",
    "show results/e{n}.db",
    "merge results/e{n}.db -o merged{n}.db",
    "tune e{n}.yaml",
    "init starters{n}",
    "methods",
    "describe schema",
]

# Methods that do not end by themselves get a budget, so that both sizes do the same search.
BUDGETS = {"gig": 200, "hoffmann": 5000} | dict.fromkeys(["ga", "reference", "holland", "hill-climb", "anneal"], 50000)


def show_pair(label: str, usual: Timing, large: Timing) -> None:
    times = f"{usual.seconds * 1e3:9.1f} ms{large.seconds * 1e3:9.1f} ms"
    print(f"{label:<60}{times}{large.seconds / usual.seconds:6.1f}x{large.megabytes:6.0f} MB", flush=True)


def time_method(method: str, scale: int) -> Timing:
    sample = f"words{scale}.requirements" if method in ("hoffmann", "restarting") else f"t{scale}.traces"
    options = f"--evaluations {BUDGETS[method]} --max-states 16" if method in BUDGETS else ""
    if method == "command":
        options = f"--set 'run={BENCH} infer {{sample}} --method rpni'"
    return fastest(lambda: bench(f"infer {sample} --method {method} --jobs 1 {options}", statuses=(0, 1)))


def main() -> None:
    bench("init")
    bench("generate machine --states 16 -o target.dot")
    for scale in (1, 10):
        Path(f"e{scale}.yaml").write_text(EXPERIMENT.format(scale=scale, count=50 * scale))
        bench(f"generate sample target.dot --sequences {100 * scale} -o t{scale}.traces")
        bench(f"generate sample targets/languages/L4.grammar --sequences {100 * scale} -o words{scale}.requirements")
    for command in COMMANDS:
        # The first call of these leaves nothing to do for the next.
        repeats = 1 if command.startswith(("plot", "merge", "init")) else 3
        usual, large = (fastest(lambda: bench(command.format(n=scale)), repeats) for scale in (1, 10))
        show_pair(command.format(n=1), usual, large)
    for method in re.findall(r"^([\w-]+):", bench("methods").output, re.M):
        show_pair(f"infer --method {method}", time_method(method, 1), time_method(method, 10))


if __name__ == "__main__":
    in_scratch_folder(main)
