"""Several samples to a target, splits of a file, STAMINA's protocol, and what a run records of itself."""

import json
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "report"))
from scratch_case import ScratchCase  # noqa: E402

RPNI = "budget: {evaluations: 1000}\nmethods: [{use: rpni}]\n"
STAMINA = """
targets: [{random: {generator: forest-fire, states: 12, inputs: 5}}]
samples: {design: stamina, sparsity: [1, 12.5]}
max_states: none
budget: {evaluations: 1000000}
methods: [{use: rpni}]
"""


def lines(path):
    return Path(path).read_text().splitlines()


def words(path):
    return [(line.split()[0], tuple(line.split()[2:])) for line in lines(path)[1:]]


class Designs(ScratchCase):
    def export(self, source="results/e.db"):
        """By instance: the paths of its target, sample and test."""
        self.bench("export", source, "-o", "out")
        rows = [line.split("\t") for line in lines("out/instances.tsv")[1:]]
        return {name: [path and f"out/{path}" for path in paths] for name, *paths in rows}

    def facts(self, *words, status=0):
        return dict(line.split(": ", 1) for line in self.bench(*words, status=status).stdout.splitlines())

    def test_more_samples_leave_the_first_alone(self):
        self.run_experiment("targets: [{random: {states: [4, 6]}}]\nsamples: {sequences: [1.5m, 7]}\n" + RPNI)
        first = self.query("SELECT run, seed, machine FROM results ORDER BY run")
        self.bench("run", "e.yaml", "--set", "samples.count=3", "--no-report")
        self.assertEqual(self.query("SELECT run, seed, machine FROM results WHERE sample = 1 ORDER BY run"), first)
        sizes = self.query("SELECT target_states, sequences, axes, sum(sample) FROM results GROUP BY 1, 2")
        self.assertEqual(
            [(m, size, json.loads(axes)["sequences"], total) for m, size, axes, total in sizes],
            [(4, 6, "1.5m", 6), (4, 7, 7, 6), (6, 7, 7, 6), (6, 9, "1.5m", 6)],
        )
        files = self.export().values()
        self.assertEqual(len({target for target, _, _ in files}), 2)
        self.assertEqual(len({Path(sample).read_text() for _, sample, _ in files}), 12)
        self.assertIn("not empty", self.bench("export", "e.yaml", "-o", "out", status=2).stderr)

    def test_a_design_without_chance_has_one_sample(self):
        self.run_experiment("targets: [{random: {states: 4}}]\nsamples: {design: [cover, random], count: 3}\n" + RPNI)
        self.assertEqual(len(self.query("SELECT * FROM results")), 4)

    def test_folds_part_a_log(self):
        rows = [f"{n},{'ab'[n % 12 >> bit & 1]},{bit % 2}\n" for n in range(24) for bit in range(4)]
        Path("log.csv").write_text("who,said,heard\n" + "".join(rows))
        entry = "files: log.csv, trace_column: who, input_column: said, output_column: heard"
        self.run_experiment(f"targets: [{{{entry}, folds: 3}}, {{{entry}, holdout: 0.25}}]\n" + RPNI)
        Path("log.csv").unlink()
        parts = {name: (set(lines(sample)), set(lines(test))) for name, (_, sample, test) in self.export().items()}
        self.assertEqual([(len(kept), len(held)) for kept, held in parts.values()], [(8, 4)] * 3 + [(9, 3)])
        self.assertFalse(any(kept & held for kept, held in parts.values()))
        self.assertEqual(len(set().union(*(held for name, (_, held) in parts.items() if "folds" in name))), 12)
        self.assertEqual(self.query("SELECT count(accuracy), sum(sequences) FROM results")[0][:], (4, 3 * 16 + 18))

    def test_stamina(self):
        self.run_experiment(STAMINA)
        files, sizes = self.export(), []
        for row in self.query("SELECT * FROM results ORDER BY sequences"):
            target, sample, test = files[row["instance"]]
            self.assertEqual((row["target_states"], self.facts("info", target)["states"]), (12, "12"))
            self.assertEqual([self.facts("check", target, path)["bcr"] for path in (sample, test)], ["1.0000"] * 2)
            self.assertEqual(len(set(words(test))), 1500)
            self.assertFalse(set(words(test)) & set(words(sample)))
            sizes.append(len(set(words(sample))))
            Path("answer.dot").write_text(row["machine"])
            self.bench("predict", "answer.dot", test, "-o", "guess.abbadingo")
            pairs = [(truth, guess == "1") for (truth, _), (guess, _) in zip(words(test), words("guess.abbadingo"))]
            sensitivity, specificity = pairs.count(("1", True)) / 750, pairs.count(("0", False)) / 750
            self.assertAlmostEqual(row["sensitivity"], sensitivity)
            self.assertAlmostEqual(row["specificity"], specificity)
            self.assertAlmostEqual(row["bcr"], 2 / (1 / sensitivity + 1 / specificity))
            same = self.facts("check", target, "answer.dot", status=1 - row["equivalent"])["equivalent"]
            self.assertEqual(same == "yes", row["equivalent"])
        self.assertAlmostEqual(sizes[0] / sizes[1], 0.125, delta=0.01)

    def test_a_sample_of_one_class(self):
        Path("no.abbadingo").write_text("2 2\n0 1 0\n0 1 1\n")
        Path("test.abbadingo").write_text("5 2\n0 2 0 0\n0 2 0 1\n0 2 1 0\n1 2 1 1\n-1 0\n")
        self.run_experiment("targets: [{files: no.abbadingo, test: test.abbadingo}]\n" + RPNI)
        row = self.query("SELECT sample_outputs, accuracy, sensitivity, specificity, bcr FROM results")[0]
        self.assertEqual(row[:], (1, 0.75, 0, 1, 0))

    def test_milestones_are_where_an_earlier_stop_ends(self):
        self.run_experiment(
            "targets: [{random: {states: 4, count: 8}}]\nsamples: {sequences: 5, length: 8}\n"
            "budget: {evaluations: 20000}\nmethods: [{use: ga, stop: [solved, compact, budget]}]\n"
        )
        runs = {(row["method"], row["instance"]): row for row in self.query("SELECT * FROM results")}
        whole = [row for row in runs.values() if row["method"] == "ga stop=budget" and row["compact"]]
        self.assertTrue(any(row["solved_evaluations"] < row["compact_evaluations"] for row in whole))
        for row in whole:
            self.assertTrue(0 < row["solved_seconds"] <= row["compact_seconds"] <= row["seconds"])
            for grade, states in ("solved", 7), ("compact", 4):
                stopped = runs[f"ga stop={grade}", row["instance"]]
                self.assertEqual(row[f"{grade}_evaluations"], stopped["evaluations"])
                first = f"SELECT min(seconds) FROM progress WHERE run = {row['run']} AND errors = 0 AND states <= "
                self.assertEqual(self.query(first + str(states))[0][0], row[f"{grade}_seconds"])

    def test_errors_fall_while_a_genetic_algorithm_runs(self):
        self.run_experiment(
            "targets: [{random: {states: 12, outputs: 4, count: 5}}]\nbudget: {evaluations: 20000}\n"
            "methods: [{use: reference, fitness: [matches, prefix]}]\n"
        )
        for row in self.query("SELECT * FROM results"):
            course = self.query(f"SELECT errors, states FROM progress WHERE run = {row['run']} AND states")
            errors = [point["errors"] for point in course]
            self.assertEqual(errors, sorted(errors, reverse=True))
            self.assertEqual(course[-1][:], (row["wrong_outputs"], row["states"]))
            self.assertTrue("prefix" in row["method"] or len(set(errors)) > 2, errors)

    def test_a_log_of_events_has_sensitivity_alone(self):
        Path("log.csv").write_text("case,activity\n1,open\n1,close\n2,open\n2,read\n2,close\n")
        self.run_experiment("targets: [{files: log.csv, holdout: 0.5}]\n" + RPNI)
        row = self.query("SELECT sensitivity = accuracy, specificity, bcr FROM results")[0]
        self.assertEqual(row[:], (1, None, None))

    def test_notes_on_files_are_shown(self):
        Path("cut.abbadingo").write_text("9 2\n0 1 0\n1 1 1\n")
        Path("open.dot").write_text('digraph { p -> q [label="a/0"]; q -> p [label="a/1"]; }')
        said = self.run_experiment("targets: [{files: [cut.abbadingo, open.dot]}]\n" + RPNI).stderr
        self.assertIn("note: cut.abbadingo: the header announces 9 words", said)
        self.assertIn("note: open.dot: no state is marked", said)

    def test_mistakes(self):
        Path("s.traces").write_text("a/0\nb/1\n")
        for entry, cause in {
            "random: {states: 4}, samples: {sparsity: 50}": "needs 'design: stamina'",
            "random: {states: 4}, samples: {design: stamina}": "is for DFAs",
            "random: {states: 4, kind: moore, generator: forest-fire}": "makes DFAs",
            "random: {states: 90, inputs: 1, generator: forest-fire}": "give it more inputs",
            "random: {states: 4}, samples: {count: [1, 2]}": "one number",
            "random: {states: 4}, samples: {sequences: 0m}": "sequences: ",
            "random: {states: 4}, samples: {folds: 2}": "for sample files",
            "files: s.traces, folds: 3": "3 folds need",
            "files: s.traces, holdout: 0.5, test: s.traces": "only one of",
            "files: s.traces, input_colum: a": "'input_column'",
        }.items():
            self.assertIn(cause, self.run_experiment(f"targets: [{{{entry}}}]\n" + RPNI, status=2).stderr)


unittest.main()
