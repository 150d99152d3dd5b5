# The seven Tomita languages, the field's smallest benchmark, from few and from many labelled words.
# Under a minute on two cores. The full size takes about an hour:
#   bench run experiments/tomita.yaml --set repeats=30 --set budget.seconds=5
name: tomita
seed: 1
repeats: 3
targets:
  - files: ../targets/tomita/*.dot
samples:
  sequences: [20, 60, 200]
  length: 8
stop: compact
budget: {seconds: 0.25}
reference: reference
methods:
  - use: reference
  - use: hill-climb
  - use: gig
  - use: rpni
  - use: edsm
  - use: exact
  - use: evolve
