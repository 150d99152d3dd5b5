"""A damaged database gives the right output or is named; it never gives a crash or fewer runs."""

import sqlite3
import subprocess
import unittest
from contextlib import closing
from pathlib import Path

from scratch_case import BENCH, ScratchCase

BLOCK = 4096
# Long answers and a long target file spill over into pages of their own.
EXPERIMENT = """
repeats: 6
targets:
  - {random: {states: 4, count: 14}, samples: {sequences: 4, length: 6}}
  - {files: long.traces}
budget: {evaluations: 100}
methods: [{use: [rpni, edsm]}]
plots: [{type: cactus, x: evaluations, format: svg}]
"""


def stored_runs(database):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute("SELECT * FROM results ORDER BY run").fetchall()


class Damage(ScratchCase):
    def outcome(self, words, content):
        for old in [*Path().glob("hurt.db*"), *Path().glob("out.db*")]:
            old.unlink()
        Path("hurt.db").write_bytes(content)
        done = subprocess.run([BENCH, *words], capture_output=True, text=True)
        if done.returncode:
            self.assertEqual(done.returncode, 2, done.stderr)
            self.assertRegex(done.stderr, r"^bench: hurt\.db: ")
            self.assertEqual(Path("hurt.db").read_bytes(), content)
            return None
        if words[0] == "merge":
            return stored_runs("out.db")
        return done.stdout, done.stderr, [path.read_bytes() for path in sorted(Path().glob("plots/*/*.dat"))]

    def prepare(self):
        Path("long.traces").write_text("a/0 b/1 a/1\n" + "# padding\n" * 3000)
        self.run_experiment(EXPERIMENT)
        self.bench("plot", "e.yaml")
        run = str(self.query("SELECT run FROM results WHERE target = 'long'")[0][0])
        return [
            ["report", "hurt.db"],
            ["plot", "hurt.db"],
            ["merge", "hurt.db", "-o", "out.db"],
            ["run", "hurt.db", "--no-report", "--jobs", "1"],
            ["show", "hurt.db"],
            ["show", "hurt.db", run],
        ]

    def test_each_block_zeroed(self):
        commands = self.prepare()
        sound = Path("results/e.db").read_bytes()
        blocks = [at for at in range(0, len(sound), BLOCK) if any(sound[at:at + BLOCK])]
        for words in commands:
            expected, refusals = self.outcome(words, sound), 0
            self.assertIsNotNone(expected)
            for at in blocks:
                with self.subTest(words=words, at=at):
                    found = self.outcome(words, sound[:at] + bytes(BLOCK) + sound[at + BLOCK:])
                    self.assertIn(found, (None, expected))
                    refusals += found is None
            self.assertGreater(refusals, len(blocks) / 2)
            self.assertIsNone(self.outcome(words, sound[:len(sound) // 2]))

    def test_a_large_database(self):
        """It is checked more lightly, and its details only when they are used."""
        report, _, merge, *_ = self.prepare()
        with closing(sqlite3.connect("results/e.db")) as database:
            (size,) = database.execute("PRAGMA page_size").fetchone()
            roots = dict(database.execute("SELECT name, rootpage FROM sqlite_schema"))
        sound = Path("results/e.db").read_bytes()
        padding = bytes(32 << 20)
        for table, words in ("run", report), ("detail", merge):
            root = (roots[table] - 1) * size
            is_leaf = sound[root] in (10, 13)
            end = root + size if is_leaf else int.from_bytes(sound[root + 8:root + 12], "big") * size
            self.assertIsNotNone(self.outcome(words, sound + padding))
            self.assertIsNone(self.outcome(words, sound[:end - BLOCK] + bytes(BLOCK) + sound[end:] + padding))

        # The output is the damaged one, and the input is not blamed.
        Path("hurt.db").write_bytes(sound[:root] + bytes(BLOCK) + sound[root + BLOCK:] + padding)
        self.run_experiment(EXPERIMENT, "--set", "seed=2")
        refusal = self.bench("merge", "results/e.db", "-o", "hurt.db", status=2).stderr
        self.assertIn("hurt.db: the database is damaged", refusal)


unittest.main()
