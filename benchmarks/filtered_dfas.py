"""evolve on Abbadingo instances that are drawn again, target and all, until they pass Guillaumier and
Abela's filters: the sample is structurally complete, and its two classes differ by at most 20% of it.

experiments/abbadingo.yaml keeps every target instead, also those with states that samples seldom reach.
"""

import random
import sqlite3
from pathlib import Path

from harness import bench, in_scratch_folder

STATES, DEPTH, WORDS, TEST_WORDS, INSTANCES = 32, 8, 607, 1800, 500
EXPERIMENT = """\
targets: [{files: "*.abbadingo", test: "{name}.test"}]
stop: budget
budget: {seconds: 2}
methods: [{use: evolve}]
"""

Dfa = dict[int, tuple[int, int, int]]  # by state: the two successors, then the label


def is_minimal(dfa: Dfa) -> bool:
    block = {state: row[2] for state, row in dfa.items()}
    for _ in dfa:
        names: dict[tuple[int, int, int], int] = {}
        block = {q: names.setdefault((block[q], block[a], block[b]), len(names)) for q, (a, b, _) in dfa.items()}
    return len(set(block.values())) == len(dfa)


def draw_target(rng: random.Random) -> Dfa:
    nodes = 5 * STATES // 4
    while True:
        dfa: Dfa = {}
        order, depth = [0], {0: 0}
        for state in order:
            dfa[state] = (rng.randrange(nodes), rng.randrange(nodes), rng.randrange(2))
            for successor in dfa[state][:2]:
                if successor not in depth:
                    depth[successor] = depth[state] + 1
                    order.append(successor)
        if len(order) == STATES and depth[order[-1]] == DEPTH and is_minimal(dfa):
            return dfa


def walk(dfa: Dfa, word: str) -> list[int]:
    states = [0]
    for symbol in word:
        states.append(dfa[states[-1]][int(symbol)])
    return states


def write_instance(name: str, rng: random.Random) -> None:
    while True:
        dfa = draw_target(rng)
        words = [bin(code)[3:] for code in rng.sample(range(1, 2 ** (DEPTH + 6)), WORDS + TEST_WORDS)]
        used = {step for word in words[:WORDS] for step in zip(walk(dfa, word), word)}
        ends = [walk(dfa, word)[-1] for word in words[:WORDS]]
        balanced = abs(2 * sum(dfa[end][2] for end in ends) - WORDS) <= WORDS / 5
        if len(used) == 2 * STATES and len(set(ends)) == STATES and balanced:
            break
    for suffix, part in ((".abbadingo", words[:WORDS]), (".test", words[WORDS:])):
        lines = [f"{dfa[walk(dfa, word)[-1]][2]} {len(word)} {' '.join(word)}\n" for word in part]
        Path(name + suffix).write_text(f"{len(part)} 2\n" + "".join(lines))


def main() -> None:
    rng = random.Random(1)
    for number in range(INSTANCES):
        write_instance(str(number), rng)
    Path("filtered.yaml").write_text(EXPERIMENT)
    bench("run filtered.yaml --no-report")
    query = "SELECT sum(accuracy >= 0.99), count(*), avg(seconds) FROM results"
    print("at most 1% error in {} of {} runs, in a mean {:.2f} s".format(
        *sqlite3.connect("results/filtered.db").execute(query).fetchone()))


if __name__ == "__main__":
    in_scratch_folder(main)
