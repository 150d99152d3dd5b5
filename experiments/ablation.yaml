# What each part of evolve is worth, on problems that it needs much of a short budget for.
# About five minutes on two cores. See also abbadingo.yaml (consensus), stamina.yaml (walks) and models.yaml (cascade, habits).
name: ablation
seed: 1
targets:
  - {random: {states: 32, count: 16}, samples: {sequences: 16, length: 30}}
  - {random: {states: 100, count: 8}, samples: {sequences: 72, length: 30}}
  - {random: {states: 500, count: 8}, samples: {design: characteristic}}
  - {random: {states: 16, inputs: 16, count: 8}, samples: {sequences: 300, length: 30}}
  - {random: {states: 40, count: 8}, samples: {sequences: 1, length: 8000}}
  - {random: {kind: dfa, states: 48, count: 8}, samples: {sequences: 1000, structurally_complete: true}}
  - {random: {kind: dfa, states: 128, count: 8}, samples: {sequences: 5000}}
  - {random: {kind: dfa, states: 3, inputs: 8, count: 8}, samples: {sequences: 400, length: 12}}
  - {random: {kind: dfa, states: 20, count: 8}, samples: {sequences: 2000, length: 15, noise: 0.1}}
max_states: none
stop: compact
budget: {seconds: 1}
reference: evolve
methods:
  - use: evolve
  - {use: evolve, name: no merge, merge: false}
  - {use: evolve, name: no remerge, remerge: false}
  - {use: evolve, name: no regrow, regrow: false}
  - {use: evolve, name: no core, core: false}
  - {use: evolve, name: no soften, soften: false}
  - {use: evolve, name: no homing, homing: false}
  - {use: evolve, name: no anneal, anneal: false}
  - {use: evolve, name: no join, join: false}
  - {use: evolve, name: no split, split: false}
  - {use: evolve, name: no restart, restart: false}
tables: compact-by-states
plots:
  - {type: cactus, measure: compact}
