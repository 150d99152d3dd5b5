# Machines of 1,000 states, from four traces for each state. Under a minute on two cores.
name: large
seed: 1
targets:
  - random: {states: 1000, count: 10}
samples: {sequences: 4000, length: 30}
max_states: none
stop: compact
budget: {seconds: 60, memory: 1024}
reference: edsm
methods:
  - use: evolve
  - use: edsm
plots:
  - {type: cactus, measure: compact}
