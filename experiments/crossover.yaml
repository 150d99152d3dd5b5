# Does the crossover matter? The reference's is one-point; each other method changes only that.
# About a minute on two cores. The full size takes a few hours:
#   bench run experiments/crossover.yaml --set targets.random.count=50 --set repeats=10 --set budget.seconds=5
name: crossover
seed: 1
repeats: 2
targets:
  - random: {states: [8, 10, 12, 14], inputs: 2, outputs: 2, count: 25}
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
    name: crossover
    crossover: [none, two-point, uniform, graph]
