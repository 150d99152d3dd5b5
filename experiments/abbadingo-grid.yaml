# The Abbadingo One competition's grid: 4 sizes by 4 densities, with 3 regenerated problems in each cell. A problem is
# solved when at most 1% of the unseen words are misjudged.
# At most 12 minutes on two cores for each method. One row: --only states=64
name: abbadingo-grid
seed: 1
targets:
  - {random: {kind: dfa, states: 64, count: 3}, samples: {sequences: [4456, 3478, 2499, 1521]}}
  - {random: {kind: dfa, states: 128, count: 3}, samples: {sequences: [13894, 10723, 7553, 4382]}}
  - {random: {kind: dfa, states: 256, count: 3}, samples: {sequences: [36992, 28413, 19834, 11255]}}
  - {random: {kind: dfa, states: 512, count: 3}, samples: {sequences: [115000, 87500, 60000, 32500]}}
max_states: none
budget: {seconds: 30}
reference: edsm
methods:
  - use: evolve
  - use: edsm
tables: accurate-by-states-and-sequences
plots:
  - {measure: accurate, x: sequences, x_scale: log}
