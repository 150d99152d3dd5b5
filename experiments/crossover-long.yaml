# The study of crossover.yaml with seconds for a run, several samples of each target, and up to 32 states.
# The two long studies share runs through one database, and then take under half an hour on two cores:
#   bench run experiments/crossover-long.yaml --db results/long.db
# For other circuits, add: --set targets.files=FOLDER
name: crossover-long
seed: 1
targets:
  - random: {states: [8, 12, 16, 24, 32], inputs: 2, outputs: 2, count: 10}
    samples: {sequences: 2m, length: 30, count: 2}
  - files: ../targets/*.kiss2
    samples: {sequences: 5m, length: 30, count: 3}
stop: compact # a run is then timed both to `solved` and to `compact`
budget: {seconds: 2}
reference: reference
methods:
  - use: reference
  - use: reference
    name: crossover
    crossover: [none, two-point, uniform, graph]
