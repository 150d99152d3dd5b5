"""rpni, edsm and gig on samples of several shapes and sizes, and edsm beside FlexFringe (see peers.py).

Arguments choose among the parts: shapes, flexfringe.
"""

import sys
from pathlib import Path
from statistics import mean

import peers
from harness import bench, fastest, in_scratch_folder, show

SHAPES = {
    "50 states, 10,000 traces": "--states 50 --sequences 10000",
    "50 states, 100,000 traces": "--states 50 --sequences 100000",
    "1,000 states, 4,000 traces": "--states 1000 --sequences 4000",
    "DFA, 64 states, 4,500 words": "--kind dfa --states 64 --sequences 4500",
    "DFA, 256 states, 45,000 words": "--kind dfa --states 256 --sequences 45000",
    "2,000 states, characteristic": "--states 2000 --design characteristic",
    "20 inputs, 2,000 traces": "--states 100 --inputs 20 --outputs 4 --sequences 2000",
    "3,000 inputs, 4,000 traces": "--states 8 --inputs 3000 --outputs 4 --sequences 4000 --length 50",
    "one trace of 2,000": "--states 16 --sequences 1 --length 2000",
    "one trace of 20,000": "--states 16 --sequences 1 --length 20000",
}


def shapes() -> None:
    for label, shape in SHAPES.items():
        bench(f"generate sample {shape} --to abbadingo -o sample.txt")
        for method in ["rpni", "edsm", "gig --evaluations 20"]:
            timing = bench(f"infer sample.txt --jobs 1 -o answer.dot --method {method}")
            show(f"{method}, {label}", timing, f"{timing.value('states'):.0f} states")


def beside_flexfringe(label: str, samples: list[Path]) -> None:
    ours = [fastest(lambda: bench(f"infer '{path}' --method edsm"), 5) for path in samples]
    whole, learning = sum(timing.seconds for timing in ours), sum(timing.value("seconds") for timing in ours)
    print(f"{label}\n  edsm        {whole:7.4f} s, of which learning {learning:.3f} s", end="")
    print(f"{max(t.megabytes for t in ours):6.0f} MB {mean(t.value('states') for t in ours):7.1f} states")
    if peers.FLEXFRINGE:
        theirs, states = zip(*map(peers.flexfringe_edsm, samples))
        seconds = sum(timing.seconds for timing in theirs)
        megabytes = max(timing.megabytes for timing in theirs)
        print(f"  FlexFringe  {seconds:7.4f} s{'':27}{megabytes:6.0f} MB {mean(states):7.1f} states")
        print(f"  ratio       {seconds / whole:7.0f}, or {seconds / learning:.0f} to learning alone", flush=True)


def flexfringe() -> None:
    for problem in "A2" if peers.DATA else "":
        beside_flexfringe(f"Abbadingo {problem}", [peers.DATA / f"samples/abbadingo-one/problem{problem}.train"])
    beside_flexfringe("256 states, 480 traces, 10 instances", peers.grid_cell(256, 480))


if __name__ == "__main__":
    for part in [shapes, flexfringe]:
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            in_scratch_folder(part)
