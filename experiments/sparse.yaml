# The sparse grid: who finds a machine as small as the target from a thin sample, with no hint of its size?
# About five minutes on two cores, nearly all of it for exact. For evolve alone, add: --only method=evolve
name: sparse
seed: 1
targets:
  - {random: {states: 16, count: 10}, samples: {sequences: [10, 20], length: 30}}
  - {random: {states: 32, count: 10}, samples: {sequences: [20, 40], length: 30}}
  - {random: {states: 64, count: 10}, samples: {sequences: [40, 80], length: 30}}
  - {random: {states: 128, count: 10}, samples: {sequences: 160, length: 30}}
  - {random: {states: 256, count: 10}, samples: {sequences: 480, length: 30}}
max_states: none
stop: compact
budget: {seconds: 10}
reference: edsm
methods:
  - use: evolve
  - use: edsm
  - {use: exact, upper_bound: edsm} # by default it would ask evolve
plots:
  - {measure: compact, x: states}
  - {type: cactus, measure: compact}
  - {measure: accuracy, x: states}
