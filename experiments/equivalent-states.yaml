# Should the canonical encoding also merge equivalent states? The budget is in evaluations, so merging is not
# even charged for its time.
# About five seconds on two cores. The full size:
#   bench run experiments/equivalent-states.yaml --set repeats=20 --set budget.evaluations=500000
name: equivalent-states
seed: 1
repeats: 1
targets:
  - random: {states: [8, 10, 12, 14], inputs: 2, outputs: 2, count: 20}
  - files: [../targets/*.kiss2, ../targets/*.dot]
samples:
  sequences: 20
  length: 30
stop: solved
budget: {evaluations: 30000}
reference: canonical
methods:
  - {name: canonical, use: ga, encoding: canonical}
  - {name: merged, use: ga, encoding: canonical, merge_equivalent: true}
