# As abbadingo.yaml, with 64 states and more time. About two minutes on two cores.
name: abbadingo-64
seed: 1
targets:
  - random: {kind: dfa, states: 64, count: 64}
samples: {sequences: 1521, structurally_complete: true}
max_states: none
budget: {seconds: 30}
reference: edsm
methods:
  - use: evolve
  - use: edsm
plots:
  - {measure: accurate, x: states}
