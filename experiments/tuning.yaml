# The grids from which `reference`, `ga` and `anneal` have their defaults, and tuned.yaml its settings:
# 48 candidates each.
#   bench tune experiments/tuning.yaml
# That races them on training seeds in a few minutes. `bench run` would run every candidate to the end.
name: tuning
seed: 1
repeats: 1
targets:
  - random: {states: [8, 12, 16], inputs: 2, outputs: 2, count: 12}
  - files: [../targets/*.kiss2, ../targets/*.dot]
samples:
  sequences: 20
  length: 30
stop: solved
budget: {seconds: 0.1}
methods:
  - use: reference
    population: [50, 100, 200]
    elites: [1, 10]
    crossover_rate: [0.5, 1]
    mutations: [0.5, 1]
    restart_after: [100, 1000]
  - &ga
    use: ga
    population: [50, 100, 200]
    tournament_size: [2, 6]
    crossover_rate: [0.5, 1]
    mutations: [1, 2]
    restart_after: [100, 1000]
  - {<<: *ga, name: graph, crossover: graph}
  - {<<: *ga, name: canonical, encoding: canonical}
  - use: anneal
    temperature: [0.2, 0.3, 0.4, 0.6]
    final_temperature: [0.02, 0.05, 0.1, 0.2]
    sweeps: [15, 50, 150]
