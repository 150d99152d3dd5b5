"""Plots, LaTeX and the web page, each through the program that reads it, with names that try to break out."""

import json
import os
import re
import subprocess
import unittest
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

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


class Outputs(ScratchCase):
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
        self.assertEqual(Path("plots/e/solved-by-method.svg").read_text().count(f">{name}<"), 2)
        self.bench("plot", "e.yaml")
        drawn = Path("plots/e/solved-by-method.png").read_bytes()
        self.run_experiment(Path("e.yaml").read_text().replace(name, "'é[U+E0FFF]'"))
        self.bench("plot", "e.yaml")
        self.assertEqual(Path("plots/e/solved-by-method.png").read_bytes(), drawn)

    def test_a_swept_setting_keeps_a_numeric_axis(self):
        self.run_experiment(PLAIN.replace("{use: reference}", "{use: ga, population: [4, 8, 16]}, {use: evolve}"))
        self.bench("plot", "e.yaml", "--format", "svg", "--set", "x=population")
        lines = Path("plots/e/solved-by-population.dat").read_text().splitlines()
        self.assertEqual([line.split()[0] for line in lines[2:]], ["4", "8", "16"])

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
            within = self.query(f"SELECT sum(solved) FROM results WHERE evaluations <= {cost}")[0][0]
            self.assertEqual(int(runs), within)

    def test_one_latex_table(self):
        methods = "{use: edsm}, {use: holland, name: a--b}"
        self.run_experiment(PLAIN.replace("2}", "3000}").replace("{use: reference}", methods))
        text = self.bench("report", "e.yaml", "--table", "tests", "--format", "latex").stdout
        self.assertEqual(re.findall(r"\\label\{(.*?)\}", text), ["bench:e:tests"])
        self.assertRegex(text, r"(?s)against `edsm'.*a-\{\}-b & \\ensuremath\{-\}\d.*Seed 1.*end\{table\}")

    def test_plots_hold_the_figures_and_their_scripts_run(self):
        self.run_experiment(STUDY + "plots: [{measure: compact, x: states, only: length=12, name: ../|mine}]")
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
        table = Path("e.md").read_text().split("\n\n")[3].splitlines()
        self.assertEqual([len(re.sub(r"\\.", "", line).split("|")) for line in table], [10] * 8)

    @unittest.skipUnless("FSMBENCH_LARGE_TOOLS" in os.environ, "see ./dev test-tools")
    def test_latex_compiles(self):
        self.run_experiment(STUDY)
        self.bench("report", "e.yaml", "-o", "tables.tex")
        self.bench("report", "e.yaml", "--by", "instance", "-o", "long.tex")
        Path("thesis.tex").write_text(
            r"\documentclass{article}\usepackage{booktabs,graphicx}\input{tables}\begin{document}"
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
