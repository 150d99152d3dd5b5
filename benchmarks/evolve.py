"""evolve on easy and hard samples of several shapes and sizes, until it ends by itself, and on two threads."""

from harness import bench, in_scratch_folder, show

SHAPES = {
    "16 states, 200 traces": "--states 16 --sequences 200",
    "50 states, 10,000 traces": "--states 50 --sequences 10000",
    "50 states, 100,000 traces": "--states 50 --sequences 100000",
    "256 states, 480 traces": "--states 256 --sequences 480",
    "1,000 states, 4,000 traces": "--states 1000 --sequences 4000",
    "2,000 states, characteristic": "--states 2000 --design characteristic",
    "DFA, 64 states, 4,500 words": "--kind dfa --states 64 --sequences 4500",
    "20 inputs, 10,000 traces": "--states 100 --inputs 20 --outputs 4 --sequences 10000",
    "noise, 1,000 traces": "--states 50 --sequences 1000 --noise 0.05",
    "noise, 10,000 traces": "--states 50 --sequences 10000 --noise 0.05",
}


def main() -> None:
    for label, shape in SHAPES.items():
        bench(f"generate sample {shape} --to abbadingo -o sample.txt")
        noise = "--noise 0.05" if "--noise" in shape else ""
        timing = bench(f"infer sample.txt --jobs 1 --time-limit 15 {noise} -o answer.dot", statuses=(0, 1))
        show(label, timing, f"{timing.value('states'):.0f} states")
    bench("generate sample --states 128 --sequences 30 -o thin.traces")
    for jobs in 1, 2:
        timing = bench(f"infer thin.traces --evaluations 1e8 --jobs {jobs} -o answer.dot")
        show(f"too thin, 100 million evaluations, {jobs} jobs", timing, f"{timing.value('states'):.0f} states")


if __name__ == "__main__":
    in_scratch_folder(main)
