"""An installed copy works outside the checkout, after its prefix is moved, and without gnuplot."""

import os
import sqlite3
import subprocess
import tempfile
from pathlib import Path

BUILD = Path(os.environ["FSMBENCH_BENCH"]).parent

with tempfile.TemporaryDirectory() as folder:
    staged, moved, work = (Path(folder) / name for name in ("staged", "moved", "work"))
    subprocess.run(["meson", "install", "-C", BUILD, "--no-rebuild", "--quiet", "--destdir", staged], check=True)
    next(staged.rglob("bin/bench")).parent.parent.rename(moved)
    for name in ("man/man1/bench.1", "bash-completion/completions/bench.bash", "fsmbench/experiment.schema.json",
                 "doc/fsmbench/docs/architecture.md"):
        assert (moved / "share" / name).stat().st_size > 100, name
    work.mkdir()

    def bench(*words):
        result = subprocess.run([moved / "bin/bench", *words], cwd=work, env=os.environ | {"PATH": str(moved / "bin")},
                                capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        return result.stdout + result.stderr

    assert "fsmbench" in bench("--version")
    bench("init")
    said = bench("run", "experiments/encoding.yaml", "--only", "states=4", "--set", "budget={evaluations: 100}")
    assert "gnuplot-nox" in said and "verdict" in said, said
    assert sqlite3.connect(work / "results/encoding.db").execute("SELECT count(*) FROM results").fetchone()[0] > 100
