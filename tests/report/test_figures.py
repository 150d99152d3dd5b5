"""The figures of `bench report` against SciPy on the view `results`, and the commands around it."""

import os
import sqlite3
import unittest
from contextlib import closing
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


# Until a run was first solved, or else to its end.
RUNS = """SELECT coalesce(solved_seconds, seconds) AS seconds,
coalesce(solved_evaluations, evaluations) AS evaluations, * FROM results ORDER BY instance, repeat"""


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


def holm(raw):
    order = numpy.argsort(raw)
    adjusted = numpy.maximum.accumulate(numpy.array(raw)[order] * numpy.arange(len(raw), 0, -1))
    return numpy.minimum(1, adjusted)[numpy.argsort(order)]


def wins(own, reference):
    """Vargha and Delaney's A within each pair, from the Mann-Whitney statistic; an unsolved run takes for ever."""
    needed = lambda runs: numpy.array([[run["seconds"] if run["solved"] else 1e9] for run in runs])
    return stats.mannwhitneyu(needed(reference), needed(own), axis=1, method="asymptotic").statistic.mean()


class Figures(ScratchCase):
    def assert_figures(self, row, name, expected):
        found = [float(row[name + suffix]) for suffix in ("", "_low", "_high")]
        numpy.testing.assert_allclose(found, expected, rtol=1e-4, atol=1e-6, err_msg=f"{row['method']} {name}")

    def table(self, name, *words):
        lines = self.bench("report", "e.yaml", "--format", "markdown", "--table", name, *words).stdout.splitlines()
        return [line[2:-2].split(" | ") for line in lines if line.startswith("| ")][1:]

    def test_agree_with_scipy(self):
        self.run_experiment(STUDY)
        runs = self.query(RUNS)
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
            self.assertEqual(row["proposal_rule"], "yes" if gains.sum() >= 0 and saved.sum() > 0 else "no")
            raw += [paired_p(gains), paired_p(saved)]
            printed += [float(row["gain_p"]), float(row["time_p"])]
        numpy.testing.assert_allclose(printed, holm(raw), atol=0.01)

    def test_ranks_pairs_and_costs_agree_with_scipy(self):
        self.run_experiment(STUDY)
        runs = self.query(RUNS)
        methods = [[run for run in runs if run["method"] == name] for name in ("reference", "ga", "edsm")]
        with numpy.errstate(divide="ignore"):
            losses = {
                "compact": [-by_target(own, "compact") for own in methods],
                "evaluations": [by_target(own, "evaluations") / by_target(own, "solved") for own in methods],
            }
        critical = stats.studentized_range.ppf(0.95, 3, numpy.inf) * numpy.sqrt(3 * 4 / (12 * 12))
        for measure, loss in losses.items():
            ranks = stats.rankdata(loss, axis=0)
            for row, rank in zip(self.figures("--measure", measure), ranks.mean(axis=1), strict=True):
                found = [float(row[key]) for key in ("mean_rank", "friedman", "friedman_p", "critical_difference")]
                numpy.testing.assert_allclose(found, [rank, *stats.friedmanchisquare(*ranks), critical], rtol=1e-6)

        spent = [by_target(own, "evaluations") for own in methods]
        rows = self.figures("--measure", "evaluations")
        self.assert_figures(rows[2], "gain", ratio(spent[0], spent[2]))
        self.assertEqual([row["verdict"] for row in rows], [row["verdict"] for row in self.figures()])

        table = self.table("pairs", "--measure", "evaluations", "--columns", "evaluations,p")
        pairs, seconds = [(1, 0), (2, 0), (2, 1)], [by_target(own, "seconds") for own in methods]
        self.assertEqual([row[:2] for row in table], [["ga", "reference"], ["edsm", "reference"], ["edsm", "ga"]])
        adjusted = holm([paired_p(costs[a] - costs[b]) for costs in (spent, seconds) for a, b in pairs])
        for row, (a, b), p in zip(table, pairs, adjusted):
            numpy.testing.assert_allclose(float(row[2].split("x")[0]), spent[b].sum() / spent[a].sum(), rtol=0.05)
            self.assertAlmostEqual(float(row[3].lstrip("\\<")), p, delta=0.02)

    def test_grids_hold_the_means(self):
        self.run_experiment(STUDY + "tables: compact-by-states-and-sequences, time-by-target")
        self.assertIn("Compact by states and sequences", self.bench("run", "e.yaml").stdout)
        means = self.query("SELECT method, target_states, sequences, 100 * avg(compact) FROM results GROUP BY 1, 2, 3")
        cells = {
            (method, int(states), sequences): float(cell.rstrip("%"))
            for method, states, *row in self.table("compact-by-states-and-sequences")
            for sequences, cell in zip((3, 12), row, strict=True)
        }
        self.assertEqual(cells, {tuple(row)[:3]: round(row[3], 1) for row in means})
        self.assertEqual(self.table("time-by-target")[0][:3], ["mealy-3x2x2-1", "3", "2"])
        Path("e.yaml").write_text(STUDY + "tables: states-by-length")
        self.assertIn("states of answers by length", self.bench("report", "e.yaml").stdout)
        self.assertIn("MEASURE-by-ROWS", self.run_experiment(STUDY + "tables: states", status=2).stderr)

    def test_a_grid_lines_up_sizes_that_differ_by_row(self):
        entry = "{random: {kind: dfa, states: %d}, samples: {sequences: %s}}"
        targets = f"targets: [{entry % (2, [8, 90])}, {entry % (3, [9, 200])}]\n"
        self.run_experiment(targets + "budget: {seconds: 9}\nmethods: [{use: edsm}]")
        rows = self.table("bcr99-by-states-and-sequences")
        self.assertEqual([[cell.split()[1] for cell in row[2:]] for row in rows], [["(8)", "(90)"], ["(9)", "(200)"]])
        self.assertRegex(self.bench("report", "e.yaml").stdout, r"\nmethod +bcr +solved")

    def test_thin_samples_and_first_solutions_are_named(self):
        thin = STUDY.replace("[3, 12], length: 10", "1, length: [1, 3]").replace("repeats: 3", "stop: solved")
        self.run_experiment(thin.replace("{use: edsm}", "{use: edsm, max_states: m}"))
        text = self.bench("report", "e.yaml", "--format", "markdown").stdout
        self.assertIn("| accuracy (first solution) |", text)
        self.assertIn("given to the methods: 2m-1, but m for 'edsm'", text)
        self.assertEqual(self.table("samples", "--columns", "samples,thin,one class")[0][2:], ["6", "6", "6"])
        for row in self.figures():
            (empty,) = self.query(
                "SELECT sum(solved AND NOT equivalent AND (accuracy < 0.5 OR sample_outputs = 1)) FROM results"
                f" WHERE method = '{row['method']}'"
            )[0]
            self.assertEqual((int(row["empty_runs"]), row["thin_instances"]), (empty, "24"))

    def test_storing_a_sample_file_is_no_success(self):
        for seed in range(9):
            self.bench("generate", "sample", "--states", 3, "--seed", seed, "-o", f"{seed}.traces")
        self.run_experiment(
            "targets: [{files: '*.traces'}]\nbudget: {seconds: 50}\nmethods: [{use: edsm}, {use: rpni}]"
        )
        with closing(sqlite3.connect("results/e.db")) as database, database:
            is_rival = "method = (SELECT id FROM method WHERE name = 'rpni')"
            database.execute(f"UPDATE run SET states = 7, seconds = 1e-9, solved_seconds = 1e-9 WHERE {is_rival}")
        keys = "solved_runs", "empty_runs", "proposal_rule", "verdict"
        self.assertEqual([self.figures()[1][key] for key in keys], ["9", "9", "yes", "worse"])
        with closing(sqlite3.connect("results/e.db")) as database, database:
            database.execute(f"UPDATE run SET states = 470, solved = {is_rival}")
        self.assertEqual([self.figures()[1][key] for key in keys], ["9", "9", "yes", "none solved"])

    def test_repeats_of_one_sample_give_no_interval_and_decide_no_race(self):
        lone = "repeats: 30\ntargets: [{random: {states: 4}}]\nbudget: {evaluations: 500}\nstop: solved\n"
        self.run_experiment(lone + "methods: [{use: ga, max_states: [1, 2m-1]}]")
        self.assertEqual({row["solved_low"] for row in self.figures()}, {""})
        self.assertIn("1 not clearly worse.\n  # Too few targets", self.bench("tune", "e.yaml").stdout)
        samples = "--set", "repeats=1", "--set", "samples.count=40", "--set", "budget.evaluations=5000"
        self.assertIn("0 not clearly worse", self.bench("tune", "e.yaml", *samples).stdout)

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
            (["--measure", "tme"], "did you mean 'time'"),
            (["--measure", "bcr"], "applies to none"),
            (["--columns", "solved"], "--table results"),
            (["--table", "results", "--columns", "solvd"], "did you mean 'solved'"),
            (["--table", "solved-by-states-and-lenght"], "did you mean 'length'"),
            (["--format", "pdf"], "unknown format"),
            (["--table", "test"], "it has results, tests, grades, cost, ranks, pairs, solved-by-states"),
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
            ["3", "3", "0", "0", "150", "no clear difference"],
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

    def test_tune_does_not_count_an_oversized_answer(self):
        self.bench("generate", "machine", "--states", 30, "--seed", 3, "-o", "t.dot")
        self.bench("generate", "sample", "t.dot", "--sequences", 60, "--length", 20, "-o", "s.traces")
        run = f"{os.environ['FSMBENCH_BENCH']} infer {{sample}} --method {{merge}}"
        method = {"use": "command", "run": run, "parameters": {"merge": ["rpni", "edsm"]}}
        study = {"targets": [{"files": "s.traces"}], "budget": {"seconds": 20}, "methods": [method]}
        Path("e.yaml").write_text(yaml.dump(study))
        self.assertRegex(self.bench("tune", "e.yaml").stderr, r" 1 +0% .*merge=rpni\n +1 +100% .*winner .*merge=edsm")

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
