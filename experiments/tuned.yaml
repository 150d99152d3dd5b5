# The proposal's ideas, each with the settings that won its own race in tuning.yaml. encoding.yaml and crossover.yaml
# keep the reference's settings instead, which need not suit them.
# Under a minute on two cores. The full size takes a few hours:
#   bench run experiments/tuned.yaml --set targets.random.count=50 --set repeats=10 --set budget.seconds=5
name: tuned
seed: 1
repeats: 1
targets:
  - random: {states: [8, 12, 16, 20], inputs: 2, outputs: 2, count: 25}
  - files: [../targets/*.kiss2, ../targets/*.dot]
samples:
  sequences: 20
  length: 30
stop: solved
budget: {seconds: 0.3}
reference: reference
methods:
  - use: reference
  - {name: transitions, use: ga}
  - {name: graph, use: ga, crossover: graph, crossover_rate: 1}
  - {name: canonical, use: ga, encoding: canonical, population: 200, mutations: 1}
