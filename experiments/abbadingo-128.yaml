# How much time buys how thin a sample, on DFAs like that of Abbadingo's problem 8, which has 4,382 words.
# About ten minutes on two cores.
name: abbadingo-128
seed: 1
targets:
  - random: {kind: dfa, states: 128, count: 20}
samples: {sequences: [3600, 4000, 4382, 5000]}
max_states: none
budget: {seconds: 60}
methods:
  - use: evolve
plots:
  - {measure: accurate, x: sequences}
