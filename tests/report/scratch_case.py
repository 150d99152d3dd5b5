import csv
import io
import os
import sqlite3
import subprocess
import tempfile
import unittest
from contextlib import closing
from pathlib import Path

BENCH = os.environ["FSMBENCH_BENCH"]


class ScratchCase(unittest.TestCase):
    """Each test runs `bench` in an empty folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def bench(self, *words, status=0, **options):
        result = subprocess.run([BENCH, *map(str, words)], capture_output=True, text=True, **options)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def run_experiment(self, text, *words, status=0):
        Path("e.yaml").write_text(text)
        return self.bench("run", "e.yaml", "--jobs", 1, "--no-report", *words, status=status)

    def figures(self, *words):
        return list(csv.DictReader(io.StringIO(self.bench("report", "e.yaml", "--format", "csv", *words).stdout)))

    def query(self, sql):
        with closing(sqlite3.connect("results/e.db")) as database:
            database.row_factory = sqlite3.Row
            return database.execute(sql).fetchall()
