# Does the crossover matter? Each one on the reference's bit strings, and again on canonical genomes, whose
# numbering shifts as they change. All else is as in the reference.
# About a minute on two cores. The full size takes about five hours:
#   bench run experiments/crossover.yaml --set targets.random.count=30 --set repeats=10 --set budget.seconds=5
name: crossover
seed: 1
repeats: 3
targets:
  - random: {states: [6, 8, 10, 12], inputs: 2, outputs: 2, count: 10}
  - files: [../targets/*.kiss2, ../targets/*.dot]
samples:
  sequences: 20
  length: 30
budget: {seconds: 0.15}
reference: reference
methods:
  - use: reference
  - use: reference
    crossover: [none, two-point, uniform, graph]
