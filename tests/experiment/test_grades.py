"""Grades every answer anew from the texts of `bench show`, with nothing of bench's own code."""

import math
import re
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "report"))
from scratch_case import ScratchCase

EXPERIMENT = """
targets:
  - random: {kind: [mealy, moore], states: 4, outputs: 3}
    samples: [{sequences: [2, 12], length: 9}, {sequences: 30, length: 9, noise: 0.05}, {design: cover}]
  - random: {kind: dfa, states: 5}
    samples: [{sequences: [8, 80]}, {sequences: 80, noise: 0.05}, {design: characteristic}]
  - {files: partial.dot, test: partial.traces, samples: {sequences: [1, 9], length: 4}}
budget: {evaluations: 1500}
methods: [{use: [reference, rpni, evolve]}, {use: hill-climb, max_states: [m, 12], stop: budget}]
"""
PARTIAL = """digraph { __start0 -> s0; s0 -> s1 [label="a/0"]; s1 -> s2 [label="a/1"]; s1 -> s0 [label="b/0"];
s2 -> s3 [label="b/1"]; s3 -> s1 [label="a/0"]; }"""
PARTIAL_TESTS = "a/0 a/1 b/1 a/0 b/0\na/0 b/0 a/0\na/0\na/0 a/1\n"


class Machine:
    """Of any kind: `steps` gives a state and an input their next state and output."""

    def __init__(self, dot):
        self.kind = re.search(r"kind=(\w+)", dot)[1]
        self.start = re.search(r"__start0 -> (\w+)", dot)[1]
        self.labels = {}
        for state, rest in re.findall(r"^(s\d+) \[(.*)\];", dot, re.M):
            output = re.search(r'\|(\w+)"', rest)
            self.labels[state] = str(int("doublecircle" in rest)) if self.kind == "dfa" else output and output[1]
        self.steps = {}
        for state, following, label in re.findall(r'^(\w+) -> (\w+) \[label="([^"]*)"', dot, re.M):
            symbol, _, output = label.partition("/")
            self.steps[state, symbol] = following, output or self.labels[following]

    def step(self, state, symbol):
        return self.steps.get((state, symbol), (None, "0" if self.kind == "dfa" else None))

    def wrong_outputs(self, sequence):
        state, answer, wrong = self.start, self.labels[self.start], 0
        for symbol, expected in sequence:
            if symbol:
                state, answer = self.step(state, symbol)
            wrong += expected not in (None, answer)
        return wrong

    def minimal_size(self):
        reached = [self.start]
        for state in reached:
            reached += {to for (at, _), (to, _) in self.steps.items() if at == state} - set(reached)
        block = {state: hash(self.labels[state]) for state in reached}
        for _ in reached:
            rows = {state: {block[state]} for state in reached}
            for (state, symbol), (following, output) in self.steps.items():
                rows[state].add((symbol, block[following], output))
            block = {state: hash(frozenset(row)) for state, row in rows.items()}
        return len(set(block.values()))

    def is_matched_by(self, other):
        pairs = [(self.start, other.start)]
        for ours, theirs in pairs:
            for (state, symbol), (following, output) in self.steps.items():
                if state == ours:
                    reached, answer = other.step(theirs, symbol)
                    if answer != output:
                        return False
                    if (following, reached) not in pairs:
                        pairs.append((following, reached))
        return self.labels[self.start] == other.labels[other.start]


def read_sample(text, kind):
    """Lists of (input, output); the empty input stands for the start, and None for an unknown output."""
    lines = [line.split() for line in text.strip().splitlines()]
    if kind == "dfa":
        return [[(symbol, None) for symbol in words[2:]] + [("", words[0])] for words in lines[1:]]
    return [[tuple(word.split("/")) for word in words] for words in lines]


class Grades(ScratchCase):
    def check(self, row):
        shown = self.bench("show", "results/e.db", row["run"]).stdout
        _, sample, target, answer, _ = re.split(r"^# .*\n", shown, flags=re.M)
        self.assertEqual(answer.strip(), row["machine"].strip())
        target, answer = Machine(target), Machine(answer)
        sample = read_sample(sample, target.kind)
        noise = 0.05 if "noise" in row["instance"] else 0
        mean = noise * sum(output is not None for sequence in sample for _, output in sequence)
        wrong = sum(map(answer.wrong_outputs, sample))
        consistent = wrong <= math.ceil(mean + 3 * math.sqrt(mean * (1 - noise)))
        m, states = target.minimal_size(), answer.minimal_size()
        expected = {
            "target_states": m,
            "states": states,
            "sequences": len(sample),
            "wrong_outputs": wrong,
            "solved": consistent and states < 2 * m,
            "compact": consistent and states <= m,
            "equivalent": target.is_matched_by(answer),
        }
        if row["target"] == "partial":
            expected["accuracy"] = sum(not answer.wrong_outputs(s) for s in read_sample(PARTIAL_TESTS, "mealy")) / 4
        self.assertEqual({key: row[key] for key in expected}, expected, shown)
        self.assertTrue(noise or not any(map(target.wrong_outputs, sample)))

    def test_every_answer_deserves_its_grades(self):
        Path("partial.dot").write_text(PARTIAL)
        Path("partial.traces").write_text(PARTIAL_TESTS)
        self.run_experiment(EXPERIMENT)
        rows = self.query("SELECT * FROM results")
        self.assertEqual(len(rows), 70)
        for row in rows:
            self.check(row)
        self.assertEqual({row["solved"] + row["compact"] + row["equivalent"] for row in rows}, {0, 1, 2, 3})


unittest.main()
