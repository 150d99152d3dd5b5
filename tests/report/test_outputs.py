"""Plots, LaTeX and the web page, each through the program that reads it, with names that try to break out."""

import json
import os
import re
import subprocess
import unittest
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import numpy
from scratch_case import ScratchCase

NAMES = [
    '`touch pwned` @data $x "q" \\',
    "it's 100%s <b>&amp; {x}_^~#|",
    "=cmd|A1, é ą λ",
    "[x]*\nEOD\nsystem('touch pwned')",
    "</script><script>document.title='x'</script>",
]
METHODS = [{"use": "reference"}] + [{"use": "ga", "name": name, "population": 9 + i} for i, name in enumerate(NAMES)]
STUDY = f"""
targets: [{{random: {{states: [2, 4], count: 4}}}}]
samples: {{sequences: [2, 8], length: [4, 12]}}
stop: solved
budget: {{evaluations: 300}}
methods: {json.dumps(METHODS)}
"""
PLAIN = "targets: [{random: {states: [3, 9], count: 4}}]\nbudget: {evaluations: 2}\nmethods: [{use: reference}]\n"

PROBE = """<script>onload = () => {
  const table = document.querySelector('table'), heading = table.tHead.rows[0].cells[1];
  const column = index => [...table.tBodies[0].rows].map(row => row.cells[index].textContent);
  const seen = {title: document.title, methods: column(0), widths: [...document.images].map(i => i.naturalWidth)};
  heading.firstChild.click();
  seen.rising = column(1);
  heading.firstChild.click();
  seen.falling = column(1);
  document.body.textContent = 'SEEN' + JSON.stringify(seen) + 'SEEN';
}</script>"""


def blocks(name):
    """The rows of numbers in a plot's data, with the label of each block."""
    for block in Path(f"plots/e/{name}.dat").read_text().split("\n\n\n"):
        label, _, *rows = block.splitlines()
        yield label[2:], [[float(number) for number in row.split()] for row in rows]


class Outputs(ScratchCase):
    def plot(self, *settings, status=0):
        words = [word for setting in ("name=p", "format=svg", *settings) for word in ("--set", setting)]
        result = self.bench("plot", "e.yaml", *words, status=status)
        return result.stderr if status else list(blocks("p"))

    def places(self, *settings):
        return {label: [row[0] for row in rows] for label, rows in self.plot(*settings)}

    def test_curves_never_join_targets_of_different_sizes(self):
        entry = "{random: {states: %d, count: 2}, samples: {sequences: %s}}"
        rest = "]\nbudget: {seconds: 9}\nmethods: [{use: edsm}]"
        self.run_experiment(f"targets: [{entry % (2, [1, 4])}, {entry % (5, [2, 8])}" + rest)
        places = self.places
        self.assertEqual(places("x=sequences"), {"states=2": [1, 4], "states=5": [2, 8]})
        self.assertEqual(places("x=sequences", "panels=states"), {"edsm, states=2": [1, 4], "edsm, states=5": [2, 8]})
        self.assertEqual(places("x=sequences", "pool=states"), {"edsm": [1, 2, 4, 8]})
        self.run_experiment(f"targets: [{entry % (2, 4)}, {entry % (5, 10)}" + rest)
        self.assertEqual(places("x=states"), {"edsm": [2, 5]})
        self.run_experiment(f"targets: [{entry % (2, '[10m, 0.5m, 3m]')}" + rest)
        self.assertEqual(places("x=sequences"), {"edsm": [0.5, 3, 10]})

    def test_a_setting_that_would_be_ignored_is_refused(self):
        self.assertIn("e.yaml:4:", self.run_experiment(PLAIN + "plots: [{type: cactus, y: states}]", status=2).stderr)
        self.run_experiment(PLAIN)
        for settings, message in [
            (["y=sequences"], "'y' does not apply"),
            (["type=versus", "x=states"], "'x' does not apply"),
            (["type=convergence", "measure=states"], "'progress'"),
            (["type=progress", "measure=solved"], "'states' or 'errors'"),
            (["x=target", "x_scale=log"], "needs two or more numbers"),
            (["y_scale=log"], "linear"),
            (["measure=bcr"], "applies to none"),
            (["height=2"], "raise 'height'"),
            (["font=a'b"], "letters, digits"),
        ]:
            self.assertIn(message, self.plot(*settings, status=2))
        self.assertIn("raise 'height'", self.bench("plot", "e.yaml", "--each", "height=2", status=2).stderr)

    def test_boxes_and_progress_hold_the_quartiles(self):
        self.run_experiment(PLAIN.replace("2}", "9999}").replace("reference", "edsm") + "samples: {count: 4}")
        values = [row[0] for row in self.query("SELECT accuracy * 100 FROM results")]
        low, median, high = numpy.quantile(values, [0.25, 0.5, 0.75])
        near = [value for value in values if low - 1.5 * (high - low) <= value <= high + 1.5 * (high - low)]
        box, *outliers = [row for _, rows in self.plot("type=box", "measure=accuracy") for row in rows]
        numpy.testing.assert_allclose(box[1:], [min(*near, low), low, median, high, max(*near, high)], rtol=1e-5)
        self.assertEqual(len(outliers), len(values) - len(near))
        for measure, column in ("states", "states"), ("errors", "wrong_outputs"):
            final = [row[0] for row in self.query(f"SELECT {column} FROM results")]
            last = self.plot("type=progress", f"measure={measure}")[0][1][-1]
            numpy.testing.assert_allclose(last[1:], numpy.quantile(final, [0.5, 0.25, 0.75]))

    @unittest.skipUnless("FSMBENCH_LARGE_TOOLS" in os.environ, "see ./dev test-tools")
    def test_text_never_overprints_in_one_column(self):
        sizes = "samples: {sequences: [1, 2, 3, 4, 5, 100, 101, 1000], length: 4}\n"
        self.run_experiment(PLAIN.replace("2}", "50}").replace("reference", "[rpni, edsm, reference]") + sizes)
        kinds = "x: sequences", "x: sequences, x_scale: linear", "x: target, pool: sequences", "type: cactus"
        kinds += "type: box, x: sequences", "type: ranks", "type: versus", "type: heatmap, x: sequences, y: states"
        Path("e.yaml").write_text(Path("e.yaml").read_text() + "plots: [{%s}]" % "}, {".join(kinds))
        paths = self.bench("plot", "e.yaml", "--format", "pdf", "--each", "width=8.5").stdout.split()
        self.assertEqual(len(paths), len(kinds))
        for path in paths:
            page = subprocess.run(["pdftotext", "-bbox", path, "-"], capture_output=True, text=True).stdout
            width, height = map(float, re.search(r'width="(.*?)" height="(.*?)"', page).groups())
            boxes = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)"', page)
            words = [[*map(float, box)] for box in boxes]
            self.assertAlmostEqual(width, 8.5 / 2.54 * 72, delta=1)
            self.assertGreater(len(words), 8)
            self.assertNotIn("budget", page)
            for i, (left, top, right, bottom) in enumerate(words):
                self.assertTrue(left > -1 and top > -1 and right < width + 1 and bottom < height + 1, path)
                for other in words[:i]:
                    across = min(right, other[2]) - max(left, other[0])
                    down = min(bottom, other[3]) - max(top, other[1])
                    self.assertLess(min(across, down), 1, path)

    def test_latex_marks_the_best_of_the_chosen_columns(self):
        self.run_experiment(PLAIN.replace("2}", "3000}").replace("reference", "[holland, edsm]"))
        words = "--format", "latex", "--table", "results", "--columns", "verdict,Accuracy", "--no-notes"
        text = self.bench("report", "e.yaml", *words).stdout
        self.assertIn("method & verdict & accuracy \\\\", text)
        best = max(self.figures(), key=lambda row: float(row["accuracy"]))
        self.assertEqual(re.findall(r"(?m)^(\w+) &.*\\textbf", text), [best["method"]])
        self.assertNotIn("fits the sample", text)

    def test_plots_keep_names_as_text(self):
        self.run_experiment(STUDY)
        for extension, start in ("png", b"\x89PNG"), ("pdf", b"%PDF"), ("svg", b"<?xml"):
            paths = self.bench("plot", "results/e.db", "--format", extension).stdout.split()
            for name in "solved-by-states time-by-states solved-cactus convergence time-versus solved-heatmap".split():
                self.assertIn(f"plots/e/{name}.{extension}", paths)
            for path in map(Path, paths):
                self.assertTrue(path.read_bytes().startswith(start))
        texts = "".join(ElementTree.parse("plots/e/solved-by-states.svg").getroot().itertext())
        for name in NAMES:
            self.assertIn(name.replace("\n", " "), texts)
        self.assertEqual(list(Path().rglob("pwned")), [])

    def test_letters_that_no_font_has_are_spelled_out(self):
        name = "é\U000e0fff"  # unassigned
        self.run_experiment(PLAIN.replace("use: reference", f"use: ga, name: {name}") + "plots: [{x: method}]")
        self.bench("plot", "e.yaml", "--format", "svg")
        self.assertEqual(Path("plots/e/solved-by-method.svg").read_text().count(f">{name}<"), 1)
        self.bench("plot", "e.yaml")
        drawn = Path("plots/e/solved-by-method.png").read_bytes()
        self.run_experiment(Path("e.yaml").read_text().replace(name, "'é[U+E0FFF]'"))
        self.bench("plot", "e.yaml")
        self.assertEqual(Path("plots/e/solved-by-method.png").read_bytes(), drawn)

    def test_a_swept_setting_keeps_a_numeric_axis(self):
        self.run_experiment(PLAIN.replace("{use: reference}", "{use: ga, population: [4, 8, 16]}, {use: evolve}"))
        self.assertEqual(self.places("x=population"), {"ga, states=3": [4, 8, 16], "ga, states=9": [4, 8, 16]})

    def test_versus_marks_what_was_not_solved(self):
        self.run_experiment(PLAIN.replace("2}", "30}").replace("{use: reference}", "{use: reference}, {use: rpni}"))
        self.bench("plot", "e.yaml", "--format", "svg", "--set", "type=versus")
        marks = [int(line.split()[2]) for line in Path("plots/e/time-versus.dat").read_text().splitlines()[2:]]
        unsolved = self.query("SELECT sum(NOT solved) FROM results WHERE method = 'rpni'")[0][0]
        self.assertEqual((sum(marks), set(marks)), (unsolved, {0, 1}))

    def test_a_cactus_counts_the_runs_within_each_cost(self):
        self.run_experiment(PLAIN.replace("2}", "50000}") + "repeats: 5\nstop: solved")
        self.bench("plot", "e.yaml", "--format", "svg", "--set", "type=cactus", "--set", "x=evaluations")
        points = [line.split() for line in Path("plots/e/solved-cactus.dat").read_text().splitlines()[3:]]
        self.assertGreater(len(points), 10)
        for cost, runs in points:
            within = self.query(f"SELECT count(*) FROM results WHERE solved_evaluations <= {cost}")[0][0]
            self.assertEqual(int(runs), within)

    def test_one_latex_table(self):
        methods = "{use: edsm}, {use: holland, name: a--b}"
        self.run_experiment(PLAIN.replace("2}", "3000}").replace("{use: reference}", methods))
        text = self.bench("report", "e.yaml", "--table", "tests", "--format", "latex").stdout
        self.assertEqual(re.findall(r"\\label\{(.*?)\}", text), ["bench:e:tests"])
        self.assertRegex(text, r"(?s)against `edsm'.*a-\{\}-b & \\ensuremath\{-\}\d.*Seed 1.*end\{table\}")

    def test_plots_hold_the_figures_and_their_scripts_run(self):
        entry = "measure: compact, x: states, only: length=12, pool: sequences, name: ../|mine"
        self.run_experiment(STUDY + f"plots: [{{{entry}}}]")
        self.assertEqual(self.bench("plot", "e.yaml").stdout, "plots/e/mine.png\n")
        first = Path("plots/e/mine.dat").read_text().splitlines()[2].split()
        row = self.figures("--by", "states", "--only", "length=12")[0]
        for plotted, key in zip(first[1:], ("compact", "compact_low", "compact_high"), strict=True):
            self.assertAlmostEqual(float(plotted), 100 * float(row[key]), 3)
        subprocess.run(["gnuplot", "-e", "format='svg'", "mine.gp"], cwd="plots/e", check=True)
        self.assertIn("compact by states", Path("plots/e/mine.svg").read_text())

    def test_plots_are_redrawn_only_after_a_change(self):
        self.run_experiment(PLAIN + "plots: [{title: a long title that is longer than the next}, {x: time}]")
        self.assertIn("unknown axis 'time'", self.bench("plot", "e.yaml", "--format", "svg", status=2).stderr)
        Path("e.yaml").write_text(PLAIN + "plots: [{title: new}]")
        self.bench("plot", "e.yaml")
        self.assertIn(">new<", Path("plots/e/solved-by-states.svg").read_text())
        without_gnuplot = os.environ | {"PATH": "/nonexistent"}
        self.assertNotIn("gnuplot", self.bench("run", "e.yaml", env=without_gnuplot).stderr)

        result = self.bench("run", "e.yaml", "--set", "seed=2", "--set", "budget.evaluations=3", env=without_gnuplot)
        self.assertIn("apt install gnuplot-nox", result.stderr)
        self.assertIn("budget of 3 evaluations", result.stdout)
        self.assertEqual(sorted(path.suffix for path in Path("plots/e").iterdir()), [".dat", ".gp"])

    def test_plots_of_nothing_solved(self):
        kinds = [
            "measure: correctness",
            "measure: states",
            "type: cactus",
            "type: heatmap, x: states, y: repeat, measure: correctness",
            "type: versus, measure: states",
        ]
        plots = ", ".join(f"{{{kind}}}" for kind in kinds)
        self.run_experiment(PLAIN.replace("use: reference", "use: [reference, holland]") + f"plots: [{plots}]")
        self.assertEqual(self.query("SELECT sum(solved) FROM results")[0][0], 0)
        self.assertEqual(len(self.bench("plot", "e.yaml", "--format", "svg").stdout.split()), len(kinds))

    def test_csv_and_markdown(self):
        self.run_experiment(STUDY)
        self.assertEqual([row["method"] for row in self.figures()][1:], [re.sub("^=", "'=", name) for name in NAMES])
        self.bench("report", "e.yaml", "-o", "e.md")
        table = Path("e.md").read_text().split("\n\n")[4].splitlines()
        self.assertEqual([len(re.sub(r"\\.", "", line).split("|")) for line in table], [11] * 8)

    @unittest.skipUnless("FSMBENCH_LARGE_TOOLS" in os.environ, "see ./dev test-tools")
    def test_latex_compiles(self):
        self.run_experiment(STUDY)
        self.bench("report", "e.yaml", "-o", "tables.tex")
        self.bench("report", "e.yaml", "--by", "instance", "-o", "long.tex")
        Path("thesis.tex").write_text(
            r"\documentclass[twocolumn]{article}\usepackage{booktabs,graphicx}\input{tables}\begin{document}"
            r"\typeout{SOLVED \bench{e}{reference}{solved_runs} OF \bench{e}{reference}{runs}}"
            r"\input{tables}\input{long}\end{document}"
        )
        result = subprocess.run(["pdflatex", "-halt-on-error", "thesis"], capture_output=True, stdin=subprocess.DEVNULL)
        log = result.stdout.decode(errors="replace")
        self.assertEqual(result.returncode, 0, log[-2000:])
        self.assertIn(f"SOLVED {self.figures()[0]['solved_runs']} OF 32", log)
        self.assertNotIn("Float too large", log)

    @unittest.skipUnless("FSMBENCH_LARGE_TOOLS" in os.environ, "see ./dev test-tools")
    def test_page_in_a_browser(self):
        self.run_experiment(STUDY)
        self.bench("report", "results/e.db", "-o", "e.html")
        page = Path("e.html").read_text()
        self.assertNotRegex(page, r"(src|href)=(?!'data:)")
        Path("probed.html").write_text(page + PROBE)
        flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
        flags += " --disable-component-update --disable-sync --user-data-dir=profile --dump-dom"
        flags += " --no-sandbox" if os.geteuid() == 0 else ""
        command = ["chromium", *flags.split(), Path("probed.html").resolve().as_uri()]
        dom = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        seen = json.loads(unescape(dom.split("SEEN")[1]))
        self.assertEqual(seen["title"], "e")
        self.assertEqual(seen["methods"][1:], [name.replace("\n", " ") for name in NAMES])
        self.assertGreaterEqual(len(seen["widths"]), 6)
        self.assertNotIn(0, seen["widths"])
        solved = sorted(int(row["solved_runs"]) for row in self.figures())
        self.assertEqual([int(cell.split("/")[0]) for cell in seen["rising"]], solved)
        self.assertEqual([int(cell.split("/")[0]) for cell in seen["falling"]], solved[::-1])


unittest.main()
