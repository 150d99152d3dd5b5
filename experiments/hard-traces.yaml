# Mealy machines that merging cannot learn: with many inputs, from very thin samples, and from one long trace.
# About five minutes on two cores.
name: hard-traces
seed: 1
targets:
  - {random: {states: 5, inputs: 60, count: 10}, samples: {sequences: 300, length: 30}}
  - {random: {states: 8, inputs: 32, count: 10}, samples: {sequences: 200, length: 30}}
  - {random: {states: 16, inputs: 16, count: 10}, samples: {sequences: 300, length: 30}}
  - {random: {states: 32, inputs: 8, outputs: 4, count: 10}, samples: {sequences: 140, length: 30}}
  - {random: {states: 128, count: 10}, samples: {sequences: 80, length: 30}}
  - {random: {states: 256, count: 10}, samples: {sequences: 200, length: 30}}
  - {random: {states: 512, count: 10}, samples: {sequences: 520, length: 30}}
  - {random: {states: 1024, count: 10}, samples: {sequences: 1400, length: 30}}
  - {random: {states: 32, count: 10}, samples: {sequences: 1, length: 4000}}
  - {random: {states: 64, count: 10}, samples: {sequences: 1, length: 20000}}
  - {random: {states: 16, inputs: 8, count: 10}, samples: {sequences: 1, length: 10000}}
  - {random: {states: 128, count: 10}, samples: {sequences: 1, length: 100000}}
max_states: none
stop: compact
budget: {seconds: 10}
methods:
  - use: evolve
tables: compact-by-states-and-sequences
plots:
  - {type: cactus, measure: compact}
