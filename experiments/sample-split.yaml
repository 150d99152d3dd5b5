# One long sequence, or many short ones of the same total? After Chongstitvatana and Aporntewan (1999).
# Under a minute on two cores. The full size takes some hours:
#   bench run experiments/sample-split.yaml --set targets.random.count=100 --set repeats=5 --set budget.seconds=2
name: sample-split
seed: 1
repeats: 1
targets:
  - random: {states: [4, 8], inputs: 2, outputs: 2, count: 30}
samples: # 320 steps each time
  - {sequences: 1, length: 320}
  - {sequences: 2, length: 160}
  - {sequences: 4, length: 80}
  - {sequences: 8, length: 40}
  - {sequences: 16, length: 20}
  - {sequences: 32, length: 10}
  - {sequences: 64, length: 5}
max_states: m
stop: solved
budget: {seconds: 0.1}
methods:
  - use: reference
  - use: exact # the smallest machine that fits: what the sample allows, whatever the search
plots:
  - {measure: correctness, x: sequences}
  - {measure: solved, x: sequences}
  - {measure: accuracy, x: sequences}
