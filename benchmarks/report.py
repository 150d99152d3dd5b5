"""Reports on a thousand to a million runs, and the end of a finished experiment."""

from pathlib import Path

from harness import bench, fastest, in_scratch_folder, show

EXPERIMENT = """
name: tiny
repeats: 2
targets: [{random: {states: [2, 3, 4, 5, 6], count: %d}}]
samples: {sequences: [1, 2], length: [4, 8]}
stop: solved
budget: {evaluations: 20}
methods:
  - {use: reference, population: 10}
  - {use: ga, population: 10, crossover: [none, uniform]}
  - use: edsm
  - use: rpni
"""
RUNS_PER_COUNT = 200


def main() -> None:
    for runs in 1_000, 100_000, 1_000_000:
        Path("tiny.yaml").write_text(EXPERIMENT % (runs // RUNS_PER_COUNT))
        bench("run tiny.yaml")
        for arguments in "report", "report --by states,sequences --format csv", "report -o tiny.html", "run":
            show(f"{runs:,} runs: {arguments}", fastest(lambda: bench(f"{arguments} tiny.yaml")))
        show(f"{runs:,} runs: plot", bench(f"plot tiny.yaml -o fresh-{runs}"))
        print(f"the page has {Path('tiny.html').stat().st_size / 1e6:.2f} MB")


in_scratch_folder(main)
