# What each part of evolve is worth, on problems that it needs most of a short budget for.
# About four minutes on two cores. The consensus is measured in abbadingo.yaml.
name: ablation
seed: 1
targets:
  - {random: {states: 32, count: 60}, samples: {sequences: 16, length: 30}}
  - {random: {states: 64, count: 60}, samples: {sequences: 44, length: 30}}
  - {random: {states: 256, count: 60}, samples: {sequences: 320, length: 30}}
  - {random: {kind: dfa, states: 48, count: 60}, samples: {sequences: 1000, structurally_complete: true}}
max_states: none
stop: compact
budget: {seconds: 1}
reference: evolve
methods:
  - use: evolve
  - {use: evolve, name: no remerge, remerge: false}
  - {use: evolve, name: no regrow, regrow: false}
  - {use: evolve, name: no lookahead, lookahead: false}
  - {use: evolve, name: four lineages, population: 4}
plots:
  - {type: cactus, measure: compact}
  - {measure: compact, x: states}
