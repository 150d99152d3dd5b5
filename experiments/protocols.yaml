# A row for each protocol model or circuit of a folder: how often is it recovered, how accurately, and how soon?
# About a minute on two cores for the machines in targets/. For your own KISS2 or DOT files:
#   bench run experiments/protocols.yaml --set targets.files=FOLDER
name: protocols
seed: 1
targets:
  - files: ../targets/*.{kiss2,dot}
samples: {sequences: 50m, length: 20, count: 3}
max_states: none
budget: {seconds: 3}
reference: edsm
methods:
  - use: evolve
  - use: edsm
  - use: rpni
tables: equivalent-by-target, accuracy-by-target, time-by-target
plots:
  - {measure: accuracy, x: target}
