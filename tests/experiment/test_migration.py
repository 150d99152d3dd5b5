"""A database of schema 1 opens whole, and only a writer changes it."""

import sqlite3
import struct
import sys
import unittest
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "report"))
from scratch_case import ScratchCase  # noqa: E402

DUMP = Path(__file__).resolve().with_name("schema_1.sql").read_text()


class Migration(ScratchCase):
    def setUp(self):
        super().setUp()
        Path("results").mkdir()
        with closing(sqlite3.connect("results/e.db")) as database:
            database.executescript(DUMP)
        self.old = [dict(row) for row in self.query("SELECT * FROM results ORDER BY run")]
        self.assertEqual(len(self.old), 9)
        self.yaml = self.query("SELECT yaml FROM plan")[0][0]
        self.logs = self.query("SELECT run, progress FROM plan_results r JOIN detail d ON d.id = r.detail")

    def test_readers_leave_it_as_it_is(self):
        path = Path("results/e.db")
        before = path.read_bytes()
        path.chmod(0o444)
        self.assertIn("hill-climb stop=budget", self.bench("report", path).stdout)
        self.bench("plot", path)
        self.assertTrue(any(Path("plots/e").glob("*.png")))
        self.assertIn(self.old[0]["machine"], self.bench("show", path, self.old[0]["run"]).stdout)
        self.bench("export", path)
        self.assertEqual(Path("exports/e/samples/log.traces").read_text(), "a/0 b/1 a/1\nb/0 a/0\n")
        self.bench("merge", path, "-o", "copy.db")
        self.assertEqual(path.read_bytes(), before)
        Path("copy.db").replace(path)
        self.check_whole()

    def test_its_untouched_file_still_reports_it(self):
        Path("log.traces").write_text("a/0 b/1 a/1\nb/0 a/0\n")
        Path("e.yaml").write_text(self.yaml)
        shown = self.bench("report", "e.yaml")
        self.assertIn("9 runs", shown.stdout)
        self.assertIn("another build", shown.stderr)

    def test_a_writer_migrates_it(self):
        self.run_experiment("name: other\n" + self.yaml.replace(", {files: log.traces}", ""), "--db", "results/e.db")
        self.check_whole()

    def check_whole(self):
        self.assertEqual(self.query("PRAGMA user_version")[0][0], 2)
        rows = self.query("SELECT * FROM results WHERE experiment = 'e' ORDER BY run")
        self.assertEqual([{key: row[key] for key in self.old[0]} for row in rows], self.old)
        self.assertEqual(self.query("SELECT count(*) FROM superseded")[0][0], 1)
        for row in rows:
            ended_there = row["solved"] and "budget" not in row["method"]
            self.assertEqual((row["sample"], row["solved_seconds"]), (1, row["seconds"] if ended_there else None))
        self.assertTrue(any(log for _, log in self.logs))
        for run, log in self.logs:
            points = self.query(f"SELECT evaluations, seconds, fitness FROM progress WHERE run = {run}")
            self.assertEqual(list(map(tuple, points)), list(struct.iter_unpack("<fff", log or b"")))

    def test_its_experiment_keeps_its_seeds_and_samples(self):
        self.bench("run", "results/e.db", "--no-report", "--jobs", 1)
        rows = self.query("SELECT * FROM results")
        for keys, method in (("instance", "method", "seed"), ""), (("instance", "machine"), "rpni"):
            old, new = ({tuple(r[k] for k in keys) for r in side if method in r["method"]} for side in (self.old, rows))
            self.assertEqual(new, old)


unittest.main()
