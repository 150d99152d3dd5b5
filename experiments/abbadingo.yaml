# Abbadingo's DFAs at the density of Guillaumier and Abela (2021): how often is the error on unseen words at
# most 1%? About four minutes on two cores. abbadingo-64.yaml has their larger size.
name: abbadingo
seed: 1
targets:
  - random: {kind: dfa, states: 32, count: 500}
samples: {sequences: 607, structurally_complete: true}
max_states: none
budget: {seconds: 2}
reference: edsm
methods:
  - use: evolve
  - {use: evolve, name: no consensus, consensus: false}
  - use: edsm
plots:
  - {measure: accurate, x: states}
