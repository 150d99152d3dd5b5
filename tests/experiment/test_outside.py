"""An outside program has axes, a budget of evaluations and a course, as a built-in method has."""

import json
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "report"))
from scratch_case import ScratchCase  # noqa: E402

TARGET = 'digraph { __start0 -> s0; s0 -> s1 [label="a/0"]; s1 -> s0 [label="a/1"]; }'
WRONG = 'digraph { __start0 -> s0; s0 -> s0 [label="a/0"]; }'
ANYTIME = f"""
echo '{WRONG}' > 1.dot; echo 10 1.dot >> $1
echo '{TARGET}' > 2.dot; printf '20 2' >> $1; sleep 0.03; echo .dot >> $1
echo 30 >> $1
sleep $2
"""


class Outside(ScratchCase):
    def run_entry(self, entry, script="", budget="seconds: 60", status=0):
        Path("target.dot").write_text(TARGET)
        Path("learn.sh").write_text(script)
        text = f"targets: [{{files: target.dot}}]\nbudget: {{{budget}}}\nmethods: [{{use: command, {entry}}}]\n"
        return self.run_experiment(text, status=status).stderr

    def test_parameters_are_axes(self):
        entry = """name: mine, run: 'sh learn.sh {rate} {note} {model}',
            parameters: {rate: [1, 2.5], note: "it's $HOME; {seed}", model: target.dot}"""
        script = 'echo "$1 $2" >&2; cat "$3"'
        self.run_entry(entry, script)
        rows = self.query("SELECT * FROM results ORDER BY method")
        self.assertEqual(
            [(row["method"], json.loads(row["settings"])["rate"], row["output"], row["equivalent"]) for row in rows],
            [(f"mine rate={rate}", rate, f"{rate} it's $HOME; {{seed}}", 1) for rate in (1, 2.5)],
        )
        self.assertIn("replay: identical", self.bench("show", "results/e.db", rows[0]["run"], "--replay").stdout)
        self.bench("run", "results/e.db", "--no-report")
        self.assertEqual(self.query("SELECT * FROM results ORDER BY method"), rows)
        Path("learn.sh").unlink()
        self.bench("export", "results/e.db", "-o", "out")
        self.assertEqual(Path("out/scripts/mine%20rate=1/learn.sh").read_text(), script)

    def test_the_winner_of_a_race_can_be_pasted(self):
        Path("wrong.dot").write_text(WRONG)
        self.run_entry("run: 'cat {model}', parameters: {model: [wrong.dot, target.dot]}")
        winner = self.bench("tune", "e.yaml", "--jobs", 1).stdout
        self.run_experiment("targets: [{files: target.dot}]\nbudget: {seconds: 60}\n" + winner)
        self.assertEqual([row["solved"] for row in self.query("SELECT * FROM results")], [1])

    def test_answers_as_it_goes(self):
        for rules, budget, pause, expected in (
            ("stop: budget", "seconds: 60", 0, ("ok", 30, 20)),
            ("stop: budget", "seconds: 1", 99, ("budget", 30, 20)),
            ("stop: solved", "seconds: 60", 99, ("ok", 20, 20)),
            ("stop: budget", "evaluations: 25", 99, ("budget", 25, 20)),
            ("stop: budget", "evaluations: 15", 99, ("budget", 15, None)),
        ):
            self.run_entry(f"run: 'sh learn.sh {{progress}} {pause} {{evaluations}}', {rules}", ANYTIME, budget)
            self.assertEqual(self.query("SELECT status, evaluations, solved_evaluations FROM results")[0][:], expected)
            course = [row[:] for row in self.query("SELECT evaluations, states FROM progress")]
            self.assertEqual(course, [(10, 1), (20, 2)] if expected[2] else [(10, 1)])

    def test_a_bad_report_is_a_failure(self):
        for line, cause in ("many", "starts with 'many'"), ("3 gone.dot", "nothing in gone.dot"):
            self.run_entry("run: 'sh learn.sh {progress}'", f"echo {line} >> $1; sleep 99", status=1)
            self.assertIn(cause, self.query("SELECT message FROM results WHERE status = 'unreadable'")[0][0])

    def test_mistakes(self):
        self.assertIn("{evaluations}", self.run_entry("run: cat", budget="evaluations: 9, seconds: 1", status=2))
        for entry, cause in {
            "run: cat, parameters: {rate: 1}": "has no {rate}",
            "run: 'cat {seed}', parameters: {seed: 1}": "already has a value",
            "run: 'cat {memory}', parameters: {memory: 1}": "another name",
            "run: cat, parameters: {a b: 1}": "letters, digits",
            "run: cat, parameters: [1]": "takes a map",
        }.items():
            self.assertIn(cause, self.run_entry(entry, status=2))


unittest.main()
