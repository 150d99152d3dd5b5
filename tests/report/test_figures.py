"""The figures of `bench report` against SciPy on the view `results`, and the commands around it."""

import os
import unittest
from pathlib import Path

import numpy
import yaml
from scipy import optimize, stats
from scratch_case import ScratchCase

STUDY = """
repeats: 3
targets: [{random: {states: [3, 6], count: 6}}]
samples: {sequences: [3, 12], length: 10}
budget: {evaluations: 1500}
methods: [{use: reference}, {use: ga, population: 20}, {use: edsm}]
"""


def by_target(rows, column):
    targets = sorted({row["target"] for row in rows})
    return numpy.array([sum(row[column] for row in rows if row["target"] == target) for target in targets], float)


def wilson(shares, most_trials):
    share, critical = shares.mean(), stats.t.ppf(0.975, len(shares) - 1)
    trials = min(1 / (stats.sem(shares) ** 2 / (share * (1 - share)) + 1 / len(shares) ** 2), most_trials)
    score = lambda bound: (share - bound) ** 2 - critical**2 * bound * (1 - bound) / trials
    return share, optimize.brentq(score, 0, share), optimize.brentq(score, share, 1)


def ratio(above, below):
    count, value = len(above), above.sum() / below.sum()
    left_out = numpy.log([numpy.delete(above, i).sum() / numpy.delete(below, i).sum() for i in range(count)])
    error = numpy.sqrt((count - 1) * left_out.var())
    return value, *numpy.exp(stats.t.interval(0.95, count - 1, numpy.log(value), error))


def paired_p(differences):
    return stats.permutation_test(
        (differences,), numpy.sum, permutation_type="samples", vectorized=True, n_resamples=numpy.inf
    ).pvalue


def wins(own, reference):
    """Vargha and Delaney's A within each pair, from the Mann-Whitney statistic; an unsolved run takes for ever."""
    needed = lambda runs: numpy.array([[run["seconds"] if run["solved"] else 1e9] for run in runs])
    return stats.mannwhitneyu(needed(reference), needed(own), axis=1, method="asymptotic").statistic.mean()


class Figures(ScratchCase):
    def assert_figures(self, row, name, expected):
        found = [float(row[name + suffix]) for suffix in ("", "_low", "_high")]
        numpy.testing.assert_allclose(found, expected, rtol=1e-4, atol=1e-6, err_msg=f"{row['method']} {name}")

    def test_agree_with_scipy(self):
        self.run_experiment(STUDY)
        runs = self.query("SELECT * FROM results ORDER BY instance, repeat")
        reference = [run for run in runs if run["method"] == "reference"]
        raw, printed = [], []
        for row in self.figures():
            own = [run for run in runs if run["method"] == row["method"]]
            self.assertEqual((int(row["runs"]), int(row["targets"])), (72, 12))
            for grade in "compact", "equivalent":
                self.assert_figures(row, grade, wilson(by_target(own, grade) / 6, 72))
            self.assert_figures(row, "accuracy", wilson(by_target(own, "accuracy") / 6, numpy.inf))
            seconds, solved = by_target(own, "seconds"), by_target(own, "solved")
            self.assert_figures(row, "time_to_solution", ratio(seconds, solved))
            for name, expected in {
                "solved_runs": solved.sum(),
                "total_time": seconds.sum(),
                "median_time": numpy.median([run["seconds"] for run in own]),
                "median_evaluations": numpy.median([run["evaluations"] for run in own]),
                "mean_states": numpy.mean([run["states"] for run in own if run["wrong_outputs"] == 0]),
                "mean_evaluations": numpy.mean([run["evaluations"] for run in own]),
                "one_state_accuracy": numpy.mean([run["baseline"] for run in own]),
                "accurate": numpy.mean([run["accuracy"] >= 0.99 for run in own]),
                "correctness": numpy.mean([run["equivalent"] for run in own if run["solved"]]),
            }.items():
                numpy.testing.assert_allclose(float(row[name]), expected, rtol=1e-8, err_msg=name)
            if row["method"] == "reference":
                continue
            gains, saved = solved - by_target(reference, "solved"), by_target(reference, "seconds") - seconds
            low, high = stats.ttest_1samp(gains / 6, 0).confidence_interval()
            self.assert_figures(row, "gain", (gains.mean() / 6, low, min(high, 1)))
            self.assert_figures(row, "speed_up", ratio(by_target(reference, "seconds"), seconds))
            self.assertAlmostEqual(float(row["wins"]), wins(own, reference))
            self.assertEqual(row["verdict"], "better" if gains.sum() >= 0 and saved.sum() > 0 else "not better")
            raw += [paired_p(gains), paired_p(saved)]
            printed += [float(row["gain_p"]), float(row["time_p"])]
        order = numpy.argsort(raw)
        holm = numpy.minimum(1, numpy.maximum.accumulate(numpy.array(raw)[order] * [4, 3, 2, 1]))
        numpy.testing.assert_allclose(numpy.array(printed)[order], holm, atol=0.01)

    def test_by_axes_and_only(self):
        self.run_experiment(STUDY)
        expected = self.query(
            "SELECT target_states, sequences, method, sum(compact) FROM results"
            " WHERE method <> 'ga' AND target_states = 6 GROUP BY 1, 2, 3"
        )
        rows = self.figures("--by", "states,sequences", "--only", "method=e*", "--only", "states=6")
        found = [(int(row["states"]), int(row["sequences"]), row["method"], int(row["compact_runs"])) for row in rows]
        self.assertEqual(sorted(found), [tuple(row) for row in expected])
        for words, message in [
            (["--by", "staets"], "did you mean 'states'"),
            (["--by", "population"], "tells methods apart"),
            (["--only", "states=5"], "no run with states=5"),
            (["--reference", "edsn"], "did you mean 'edsm'"),
            (["--measure", "time"], "unknown grade"),
            (["--format", "pdf"], "unknown format"),
            (["--table", "test"], "it has results, tests, grades, cost, solved-by-states"),
            (["--table", "tests", "-o", "e.csv"], "does not go with CSV"),
            (["--plan", "previous"], "holds no plan"),
            (["-o", "results/e.db"], "this is a database"),
        ]:
            self.assertIn(message, self.bench("report", "e.yaml", *words, status=2).stderr)

    def test_unfinished(self):
        self.run_experiment(STUDY, "--only", "method=reference")
        self.assertIn("Left out for want of runs: ga, edsm", self.bench("report", "e.yaml").stdout)
        self.run_experiment(STUDY, "--only", "states=3")
        self.assertIn("12 of 24 instances left out", self.bench("report", "e.yaml").stdout)
        self.assertEqual({row["runs"] for row in self.figures()}, {"36"})

    def test_crashes_cost_their_budget(self):
        self.run_experiment(
            "targets: [{random: {states: 3, count: 3}}]\nbudget: {seconds: 50}\n"
            "methods: [{use: edsm}, {use: command, run: 'false'}]",
            status=1,
        )
        crashed = self.figures()[1]
        self.assertEqual(
            [crashed[key] for key in ("runs", "failed", "solved", "accuracy", "total_time", "verdict")],
            ["3", "3", "0", "0", "150", "not better"],
        )

    def test_earlier_plans(self):
        self.run_experiment(STUDY)
        before = self.figures()
        self.run_experiment(STUDY.replace("population: 20", "population: 50"))
        self.assertEqual(self.figures("--plan", "previous"), before)
        self.assertEqual(len(self.figures()), 3)
        earlier = self.figures("--against", "previous")[3]
        self.assertEqual(earlier["total_time"], before[1]["total_time"])
        self.assertIn(earlier["method"].removeprefix("ga@"), self.bench("report", "e.yaml", "--plans").stdout)
        text = self.bench("report", "e.yaml", "--against", "previous", "--reference", earlier["method"]).stdout
        self.assertRegex(text, r"\nga +population=50\n")

    def test_a_retimed_reference_still_judges_earlier_rivals(self):
        self.run_experiment(STUDY)
        before = self.figures()
        self.run_experiment(STUDY.replace("{use: edsm}", "{use: edsm}, {use: rpni}"), "--jobs", 2)
        after = self.figures()
        self.assertNotEqual(after[0]["total_time"], before[0]["total_time"])
        self.assertEqual(after[1]["speed_up"], before[1]["speed_up"])
        self.assertEqual(self.figures("--reference", "rpni")[1]["verdict"], "unlike times")

    def test_sample_without_target(self):
        Path("door.traces").write_text("a/0 a/1 b/0\nb/1 a/0\n")
        self.run_experiment("targets: [{files: door.traces}]\nbudget: {seconds: 50}\nmethods: [{use: edsm}]")
        row = self.figures()[0]
        self.assertEqual([row[key] for key in ("solved", "compact", "equivalent", "accuracy")], ["1", "", "", ""])
        self.assertNotIn("equivalent", self.bench("run", "e.yaml").stdout)
        shown = self.bench("show", "results/e.db", self.query("SELECT run FROM results")[0][0]).stdout
        self.assertIn("# The target\nThere is none", shown)

    def test_grades_that_apply_to_some_runs(self):
        Path("door.traces").write_text("a/0 a/1 b/0\n")
        self.run_experiment(
            "targets: [{files: door.traces}, {random: {states: 2, count: 3}}]\n"
            "budget: {seconds: 50}\nmethods: [{use: edsm}]"
        )
        self.assertEqual([self.figures()[0][key] for key in ("runs", "compact_runs", "compact")], ["4", "3", "1"])
        self.assertIn("compact applies to 3 of a method's 4 runs", self.bench("report", "e.yaml").stdout)

    def test_show(self):
        self.run_experiment(STUDY)
        os.remove("e.yaml")
        self.assertEqual(len(self.bench("show", "results/e.db").stdout.splitlines()), 1 + 3 * 72)
        run = self.query("SELECT * FROM results WHERE solved AND NOT equivalent AND method = 'ga'")[0]
        show = lambda *words, status=0: self.bench("show", "results/e.db", run["run"], *words, status=status).stdout
        text = show("--replay")
        for part in run["machine"], "population: 20", "replay: identical":
            self.assertIn(part, text)
        show("-o", "answer.dot")
        show("-o", "sample.traces")
        show("--part", "target", "-o", "target.dot")
        self.bench("check", "answer.dot", "sample.traces")
        self.bench("check", "target.dot", "sample.traces")
        Path("witness.traces").write_text(text.split("target_gives:")[1].splitlines()[0])
        self.bench("check", "target.dot", "witness.traces")
        self.bench("check", "answer.dot", "witness.traces", status=1)
        self.assertIn("holds no run 7", self.bench("show", "results/e.db", 7, status=2).stderr)

    def test_tune(self):
        grid = STUDY.replace("{use: ga, population: 20}", "{use: ga, name: 'a: b', max_states: [1, 2m-1], elites: 3}")
        Path("e.yaml").write_text(grid)
        result = self.bench("tune", "e.yaml", "--jobs", 1)
        winner = {"use": "ga", "name": "a: b", "elites": 3, "max_states": "2m-1"}
        self.assertEqual(yaml.safe_load(result.stdout), {"methods": [winner]})
        self.assertRegex(result.stderr, r"\n\d\d runs of the grid's 144")
        self.assertEqual(self.bench("tune", "e.yaml", "--jobs", 2).stdout, result.stdout)
        self.assertEqual(os.listdir(), ["e.yaml"])
        self.assertIn("own seed", self.bench("tune", "e.yaml", "--seed", 1, status=2).stderr)
        self.assertIn("has a grid", self.bench("tune", "e.yaml", "--method", "edsm", status=2).stderr)
        hopeless = self.bench("tune", "e.yaml", "--set", "budget.evaluations=1", "--set", "samples.length=99", status=1)
        self.assertIn("no winner", hopeless.stderr)


unittest.main()
