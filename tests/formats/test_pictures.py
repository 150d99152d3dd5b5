"""Reads pictures as a person would, from the text and arrows of their SVG, and compares that with the machine."""

import itertools
import os
import random
import re
import subprocess
import unittest
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"


@dataclass
class Machine:
    inputs: list
    steps: dict  # (state, input): (next, output); the output is None in a DFA
    accepting: set

    def dot(self):
        nodes = "".join(f"{state} [shape=doublecircle];" for state in self.accepting)
        edges = "".join(
            f'{state} -> {to} [label="{symbol}{"/" + output if output else ""}"];\n'
            for (state, symbol), (to, output) in self.steps.items()
        )
        return f"digraph {{ __start0 -> s0; {nodes}\n{edges}}}"


def convert(text, *options):
    command = [os.environ["FSMBENCH_BENCH"], "convert", "-", *options]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def lines_of(group):
    return [text.text.replace("\xa0", " ").strip() for text in group.findall(SVG + "text")]


def card_rules(lines):
    """[inputs, output, next] for each row; the cells' texts come in order."""
    rules = []
    for line in lines:
        if line.startswith("/"):
            rules[-1][1] = line[2:]
        elif line.startswith("→") or line in ("stays", "undefined"):
            rules[-1][2] = line.removeprefix("→ ")
        elif rules and rules[-1][0].endswith(","):
            rules[-1][0] += " " + line
        else:
            rules.append([line, None, "stays"])
    return rules


def label_rules(lines, to):
    for line in "\n".join(lines).replace(",\n", ", ").splitlines():
        inputs, _, output = line.partition(" / ")
        yield [inputs, output or None, to]


class Picture:
    def __init__(self, text, *options):
        root = ElementTree.fromstring(convert(text, "--to", "svg", *options))
        self.size = [float(root.get(side).removesuffix("pt")) for side in ("width", "height")]
        self.legend = lines_of(root[0])
        self.read_legend()
        groups = [(group.find(SVG + "title").text, group) for group in root[0].findall(SVG + "g")]
        nodes = {title: group for title, group in groups if "->" not in title and title != "start"}
        self.names = {title: lines_of(group)[0].removesuffix(" accepts") for title, group in nodes.items()}
        self.cards = any(line.startswith("→") for group in nodes.values() for line in lines_of(group))
        self.rules, self.arrows = {}, set()
        for title, group in nodes.items():
            rest = [line.removeprefix("↻ ") for line in lines_of(group)[1:]]
            self.rules[self.names[title]] = card_rules(rest) if self.cards else list(label_rules(rest, "stays"))
        for title, group in groups:
            if "->" in title and not title.startswith("start"):
                source, to = (self.names[end] for end in title.split("->"))
                self.rules[source] += label_rules(lines_of(group), to)
                heads = len(group.findall(SVG + "polygon"))
                self.arrows.update([(source, to), (to, source)][:heads])

    def read_legend(self):
        self.key, lines, text = {}, list(self.legend), "\n".join(self.legend)
        for entry in re.finditer(r"^(.*)\n= ((?:.*,\n)*.*)", text, re.M):
            self.key[entry[1]] = re.split(r",\s", entry[2])
        end = next((i - 1 for i, line in enumerate(lines) if line.startswith("= ")), len(lines))
        self.usual = card_rules(lines[lines.index("usually") + 1:end]) if "usually" in lines else []
        self.folded, self.unjoined, self.fallback = (
            found[1].split(", ") if (found := re.search(pattern, text)) else []
            for pattern in (r"the sink \((.*)\)", r"arrows into (.*) are", r"without an arrow leads to (.*)\.")
        )

    def covers(self, inputs, symbol):
        names = (name for term in inputs.split(", ") for name in self.key.get(term, [term]))
        return any(re.fullmatch(re.escape(name).replace(r"\-", "[-01]"), symbol) for name in names)

    def step(self, state, symbol):
        own = self.rules[state]
        matches = (
            [rule for rule in own if rule[0] == "any input" or self.covers(rule[0], symbol)]
            or [rule for rule in self.usual if self.covers(rule[0], symbol)]
            or [rule for rule in own if rule[0] == "else"]
            or [[None, None, to] for to in self.fallback or ["undefined"]]
        )
        [(_, output, to)] = matches
        return None if to == "undefined" else (state if to == "stays" else to, self.key.get(output, [output])[0])


def protocol(chance, states, inputs, gaps, dfa=False):
    """Has habits by state and by input, inputs that are alike, long names with like initials, and a sink."""
    symbols = [chance.choice(["in", "SomeVeryLongRequest_", "SomethingVerboseLongerRequest_"]) + chr(97 + i) * 5
               for i in range(inputs)]
    outputs = [None] if dfa else ["ok", "no", "<a>&b", "Connection_Closed_By_The_Peer_Forever_Now",
                                  "Connection_Closed_By_The_Peer_Forever_Not"]
    names = [f"s{i}" for i in range(states)]

    def behaviour():
        return chance.choice([None, None, names[-1], chance.choice(names)]), chance.choice(outputs)

    usual = {symbol: behaviour() for symbol in symbols if chance.random() < 0.3}
    steps = {(names[-1], symbol): (names[-1], outputs[0]) for symbol in symbols}
    for state, after in zip(names, names[1:]):
        habit = behaviour()
        for symbol in symbols:
            to, output = behaviour() if chance.random() < 0.3 else usual.get(symbol, habit)
            if chance.random() >= gaps:
                steps[state, symbol] = to or state, output
        steps[state, symbols[0]] = steps[state, symbols[-1]] = after, outputs[0]
    return Machine(symbols, steps, set(names[:-1:2]) if dfa else set())


def circuit(chance, states, bits, gaps):
    vectors = ["".join(vector) for vector in itertools.product("01", repeat=bits)]
    steps = {}
    for state in range(states):
        watched = chance.sample(range(bits), min(bits, chance.randint(1, 4)))
        table = {}
        for vector in vectors:
            step = f"s{chance.choice([state, (state + 1) % states, 0])}", chance.choice(["00", "01"])
            if vector == vectors[0] or chance.random() >= gaps:
                steps[f"s{state}", vector] = table.setdefault(tuple(vector[bit] for bit in watched), step)
    return Machine(vectors, steps, set())


class Pictures(unittest.TestCase):
    def assert_true_to(self, machine, *options):
        picture = Picture(machine.dot(), *options)
        states = {state for state, _ in machine.steps} - set(picture.folded)
        self.assertEqual(set(picture.rules), states)
        for state, symbol in itertools.product(states, machine.inputs):
            step = machine.steps.get((state, symbol))
            expected = ("sink", None) if step and step[0] in picture.folded else step
            self.assertEqual(picture.step(state, symbol), expected, (state, symbol))
        hidden = picture.folded + picture.unjoined + picture.fallback
        self.assertEqual({arrow for arrow in picture.arrows if arrow[0] != arrow[1]},
                         {(state, to) for (state, _), (to, _) in machine.steps.items() if to not in [state, *hidden]})
        for (state, _), (to, _) in machine.steps.items():
            self.assertTrue(state not in picture.folded or to in picture.folded)
        return picture

    def test_protocols_and_dfas(self):
        shapes = [(3, 5, 0), (4, 7, 0.2), (9, 12, 0), (9, 12, 0.1), (20, 14, 0), (20, 14, 0.1), (12, 9, 0.7),
                  (8, 3, 0, True), (9, 4, 0, True), (14, 12, 0.1, True)]
        pictures = [self.assert_true_to(protocol(random.Random(seed), *shape))
                    for seed, shape in enumerate(shapes * int(os.environ.get("FSMBENCH_ROUNDS", 1)))]
        one_word = {(f"s{i}", symbol): (f"s{min(i + 1, 7) if symbol == 'ab'[i % 2] else 7}", None)
                    for i in range(8) for symbol in "ab"}
        pictures.append(self.assert_true_to(Machine(["a", "b"], one_word, {"s6"})))
        for feature in ("cards", "usual", "key", "folded", "unjoined", "fallback"):
            self.assertEqual({bool(getattr(picture, feature)) for picture in pictures}, {False, True}, feature)

    def test_bit_patterns(self):
        for seed, shape in enumerate([(3, 3, 0), (4, 4, 0.2), (12, 6, 0), (8, 6, 0.1)]):
            rules = self.assert_true_to(circuit(random.Random(seed), *shape)).rules
            self.assertTrue(any("-" in rule[0] for own in rules.values() for rule in own))

    def test_all_can_be_shown(self):
        picture = self.assert_true_to(protocol(random.Random(4), 20, 14, 0), "--show-all")
        self.assertFalse(picture.usual or picture.key or picture.folded or picture.unjoined)
        self.assertFalse([rule for own in picture.rules.values() for rule in own if rule[0] in ("else", "any input")])

    def test_a_small_machine_stays_plain(self):
        picture = Picture('digraph { __start0 -> a; a -> b [label="coin/ok"]; b -> b [label="coin/back"] }')
        self.assertEqual((picture.cards, picture.legend, picture.arrows), (False, [], {("a", "b"), ("b", "b")}))

    def test_text_on_cards_stays_text(self):
        names = ["<b>", "a&b", "&lt;", "]]>", r"\N", "é→", "it's"]
        edges = "".join(f'{i} -> {i + 1} [label="{name.replace("&", "&amp;").replace(chr(92), chr(92) * 2)}/{i}"];'
                        for i, name in enumerate(names * 20))
        rules = Picture(f"digraph {{ __start0 -> 0; {edges} }}", "--show-all").rules
        self.assertEqual([rules[str(i)][0][0] for i in range(len(names))], names)

    def test_bits_stand_under_their_signals(self):
        dump = "$var wire 1 c clk $end $var wire 2 d op [1:0] $end $var wire 1 g go $end $var wire 1 y hit $end\n"
        dump += "$enddefinitions $end\n" + "".join(
            f"#{2 * i}\n0c\nb{i % 4:b} d\n{i // 4}g\n{int(i >= 6)}y\n#{2 * i + 1}\n1c\n" for i in range(8))
        options = "--clock clk --input-signals go,op --output-signals hit --all-bits --method rpni".split()
        machine = subprocess.run([os.environ["FSMBENCH_BENCH"], "infer", "-", *options], input=dump,
                                 capture_output=True, text=True, check=True).stdout
        picture = Picture(machine)
        self.assertEqual(picture.legend[:4], ["Inputs:", "go op[1:0]", "Outputs:", "hit"])
        self.assertIn(["1 1-", "1", "stays"], picture.rules["s0"])

    def test_busy_arrows_are_heavier(self):
        svg = convert('digraph { a -> b [label="x/0", support=900]; b -> a [label="x/1", support=9] }', "--to", "svg")
        busy, quiet = (float(re.search(rf"{title}</title>.*?stroke-width=.([\d.]+)", svg, re.S)[1])
                       for title in ("s0&#45;&gt;s1", "s1&#45;&gt;s0"))
        self.assertGreater(busy, 3 * quiet)

    @unittest.skipUnless(os.environ.get("FSMBENCH_DATA"), "FSMBENCH_DATA is not set")
    def test_public_models_fit_a_screen(self):
        for name in ("mosquitto*", "DropBear.dot", "OpenSSH.dot"):
            text = min(Path(os.environ["FSMBENCH_DATA"]).rglob(name)).read_text()
            edges = re.findall(r'^(s\d+) -> (s\d+) \[label="([^/]*)/([^"]*)"', convert(text, "--to", "dot"), re.M)
            steps = {(state, symbol): (to, output) for state, to, symbol, output in edges}
            width, height = self.assert_true_to(Machine(sorted({edge[2] for edge in edges}), steps, set())).size
            # Text of 9 points is still 10 pixels high on a screen of 1920 by 1080.
            self.assertGreater(9 * min(1920 / width, 1080 / height), 10, name)


unittest.main()
