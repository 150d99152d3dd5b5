# What each part of evolve is worth, on problems that it needs most of a short budget for.
# About three minutes on two cores. The consensus is measured in abbadingo.yaml.
name: ablation
seed: 1
targets:
  - {random: {states: 32, count: 40}, samples: {sequences: 20, length: 30}}
  - {random: {states: 64, count: 40}, samples: {sequences: 48, length: 30}}
  - {random: {states: 256, count: 40}, samples: {sequences: 320, length: 30}}
  - {random: {kind: dfa, states: 32, count: 40}, samples: {sequences: 607, structurally_complete: true}}
max_states: none
stop: compact
budget: {seconds: 1}
reference: evolve
methods:
  - use: evolve
  - {use: evolve, name: no remerge, remerge: false}
  - {use: evolve, name: no regrow, regrow: false}
  - {use: evolve, name: no crossover, crossover: false}
  - {use: evolve, name: one member, population: 1}
plots:
  - {type: cactus, measure: compact}
  - {measure: compact, x: states}
