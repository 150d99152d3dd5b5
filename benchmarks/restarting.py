"""How often and how fast restarting automata are learned.

Usage: restarting.py [PART...] [seeds=N] [seconds=N] [languages=GLOB] [METHOD_SETTING=VALUE...]
The parts are listed in PARTS.
"""

import sqlite3
import statistics
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from harness import SOURCE, bench, in_scratch_folder, show

LANGUAGES = SOURCE / "targets" / "languages"
FIRST_SEED = 101
SETTINGS = dict(word.split("=") for word in sys.argv[1:] if "=" in word)
SEEDS = int(SETTINGS.pop("seeds", "5"))
SECONDS = SETTINGS.pop("seconds", "2")
ONLY = SETTINGS.pop("languages", "*")


def within_bounds(method: str) -> None:
    """Each seed draws its own examples and its own test."""
    settings = "".join(f", {key}: {value}" for key, value in SETTINGS.items())
    Path("seeds.yaml").write_text(
        f"name: seeds\ntargets: [{{files: '{LANGUAGES}/{ONLY}.grammar'}}]\nbudget: {{seconds: {SECONDS}}}\n"
        f"stop: solved\nmethods: [{{use: {method}, feedback: [none, counterexamples]{settings}}}]\n"
    )
    runs: dict[tuple[str, bool], list[tuple[bool, float, int]]] = {}
    for seed in range(FIRST_SEED, FIRST_SEED + SEEDS):
        bench(f"run seeds.yaml --jobs 1 --no-report --set seed={seed} --db {method}{seed}.db")
        with closing(sqlite3.connect(f"{method}{seed}.db")) as database:
            query = "select target, compact and equivalent, cpu_seconds, rounds from results"
            for target, learned, seconds, rounds in database.execute(query):
                runs.setdefault((target, rounds is not None), []).append((learned, seconds, rounds))
    for target in sorted({target for target, _ in runs}):
        learned, seconds, rounds = zip(*runs[target, True])
        print(
            f"{method:<11}{target:<7}learned {sum(run[0] for run in runs[target, False]):3} of {SEEDS} without "
            f"feedback, {sum(learned):3} with: median {statistics.median(seconds):.3f} s, most {max(seconds):.3f} s, "
            f"median {statistics.median(rounds):g} rounds",
            flush=True,
        )


def without_bounds() -> None:
    for grammar in sorted(LANGUAGES.glob(f"{ONLY}.grammar")):
        bench(f"generate sample '{grammar}' --all --length 10 -o words.abbadingo")
        timing = bench("infer words.abbadingo --method restarting -o found.restarting")
        passed = "equivalent: yes" in bench(f"check found.restarting '{grammar}'", statuses=(0, 1)).output
        size = f"{timing.value('instructions'):g} instructions, lookahead {timing.value('lookahead'):g}"
        show(f"infer {grammar.stem} from all words up to 10", timing, f"{size}, {'passes' if passed else 'FAILS'}")


def commands() -> None:
    Path("dyck.restarting").write_text("alphabet: ( ) [ ]\nlookahead: 1\nq ¢$ -> accept\nq () -> restart\nq [] -> restart\n")
    grammar = f"'{LANGUAGES}/dyck2.grammar'"
    for length in (8, 10):
        show(f"generate all words up to {length}", bench(f"generate sample {grammar} --all --length {length} -o all.req"))
        show("check them", bench("check dyck.restarting all.req"))
        show("predict them", bench("predict dyck.restarting all.req -o labels.abbadingo"))
    for letters in (10**6, 10**7):
        Path("long.req").write_text(f"accept: {'([' * (letters // 4)}{'])' * (letters // 4)}\n")
        show(f"check one word of {letters:,} letters", bench("check dyck.restarting long.req"))
    show("check against the grammar", bench(f"check dyck.restarting {grammar}"))


PARTS: dict[str, Callable[[], None]] = {
    "restarting": lambda: within_bounds("restarting"),
    "hoffmann": lambda: within_bounds("hoffmann"),
    "unbounded": without_bounds,
    "commands": commands,
}

for part in [word for word in sys.argv[1:] if "=" not in word] or PARTS:
    in_scratch_folder(PARTS[part])
