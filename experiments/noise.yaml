# The noisy DFAs of GECCO 2004: a tenth of the labels is wrong, and a run succeeds with 99% accuracy on clean,
# unseen words. Methods are told the rate, but not the size. About a minute on two cores.
name: noise
seed: 1
targets:
  - random: {kind: dfa, states: [10, 20, 30, 50], count: 20}
samples: {sequences: 5000, length: 15, noise: 0.1}
max_states: none
budget: {seconds: 60}
reference: edsm
methods:
  - use: evolve
  - use: edsm
plots:
  - {measure: accurate, x: states}
  - {measure: states, x: states}
