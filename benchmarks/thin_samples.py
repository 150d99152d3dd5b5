"""How well the warning of `bench infer` about thin samples foretells accuracy on fresh sequences."""

from collections.abc import Iterator

from harness import bench, in_scratch_folder

SEEDS = (21, 22, 23)
WALKS, WORDS = (1, 3, 10, 20, 40, 150), (30, 60, 120, 300, 600)
TARGETS = {
    "--states 4": WALKS,
    "--states 16": WALKS,
    "--states 32": WALKS,
    "--states 10 --inputs 5 --outputs 4": WALKS,
    "--states 30 --inputs 8 --outputs 3": WALKS,
    "--states 8 --kind dfa": WORDS,
    "--states 32 --kind dfa": WORDS,
}


def trials() -> Iterator[tuple[float, bool]]:
    """Each inferred machine's accuracy, and whether it came with a warning."""
    for seed in SEEDS:
        for shape, sizes in TARGETS.items():
            bench(f"generate machine {shape} --seed {seed} -o target.dot")
            bench("generate sample target.dot --sequences 500 --seed 999 -o test.traces")
            for size in sizes:
                bench(f"generate sample target.dot --sequences {size} --seed {seed} -o train.traces")
                report = bench("infer train.traces --evaluations 30000 --force --jobs 1 -o inferred.dot")
                checked = bench("check inferred.dot test.traces", statuses=(0, 1))
                yield checked.value("accuracy"), "\nwarning: " in report.output


def main() -> None:
    results = list(trials())
    for label, low, high in (("under 0.9", 0, 0.9), ("0.9 to 0.99", 0.9, 0.99), ("0.99 or more", 0.99, 2)):
        warnings = [warned for accuracy, warned in results if low <= accuracy < high]
        print(f"accuracy {label}: {sum(warnings)} of {len(warnings)} machines came with a warning")


if __name__ == "__main__":
    in_scratch_folder(main)
