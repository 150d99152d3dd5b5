# Noisy DFAs from 100 words for each state, as in the one public file of GECCO 2004: evolve beside Lucas and Reynolds's
# hill climber. A tenth of the labels is wrong, and a run succeeds with 99% accuracy. About two minutes on two cores.
name: noise-thin
seed: 1
targets:
  - random: {kind: dfa, states: [10, 20, 30], count: 8}
samples: {sequences: 100m, length: 15, noise: 0.1}
max_states: none
budget: {seconds: 4}
reference: hill-climb
methods:
  - use: evolve
  - use: hill-climb
tables: accurate-by-states
plots:
  - {measure: accurate, x: states}
