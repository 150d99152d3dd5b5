# Does the encoding matter? Three encodings with two crossovers each; all else is as in the reference.
# About a minute on two cores. The full size takes a few hours:
#   bench run experiments/encoding.yaml --set targets.random.count=50 --set repeats=10 --set budget.seconds=5
name: encoding
seed: 1
repeats: 2
targets:
  - random: {states: [4, 8, 12, 16], inputs: 2, outputs: 2, count: 20}
  - files: [../targets/*.kiss2, ../targets/*.dot]
samples:
  sequences: 20
  length: 30
stop: solved
budget: {seconds: 0.3}
reference: reference
methods:
  - use: reference
  - use: reference
    paired:
      - {name: bits, encoding: bits}
      - {name: transitions, encoding: transitions}
      - {name: canonical, encoding: canonical}
    crossover: [one-point, graph]
    exclude:
      - {encoding: bits, crossover: one-point} # the reference itself
