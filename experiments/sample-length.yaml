# How long must one sequence be before a machine that fits it is the target? After Manovit, Apornthewan and
# Chongstitvatana (1998): the correctness percentage, the share `equivalent` among solved runs, against length.
# Under a minute on two cores. The full size takes some hours:
#   bench run experiments/sample-length.yaml --set targets.random.count=100 --set repeats=5 --set budget.seconds=2
name: sample-length
seed: 1
repeats: 1
targets:
  - random: {states: [4, 8], inputs: 2, outputs: 2, count: 30}
samples:
  sequences: 1
  length: [10, 20, 40, 80, 160, 320, 640]
max_states: m # with states to spare, a machine can fit the sample in many more wrong ways
stop: solved
budget: {seconds: 0.1}
methods:
  - use: reference
  - use: exact # the smallest machine that fits: what the sample allows, whatever the search
plots:
  - {measure: correctness, x: length, only: states=4, name: correctness-4-states}
  - {measure: correctness, x: length, only: states=8, name: correctness-8-states}
  - {measure: solved, x: length}
