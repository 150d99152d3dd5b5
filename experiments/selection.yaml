# Do selection and fitness matter? Each method changes one of them; all else is as in the reference.
# About a minute on two cores. The full size takes a few hours:
#   bench run experiments/selection.yaml --set targets.random.count=50 --set repeats=10 --set budget.seconds=5
name: selection
seed: 1
repeats: 2
targets:
  - random: {states: [4, 8, 12, 16], inputs: 2, outputs: 2, count: 12}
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
    name: selection
    selection: [roulette, tournament]
  - use: reference
    name: fitness
    fitness: [majority, entropy, prefix]
