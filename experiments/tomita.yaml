# The seven Tomita languages, the field's smallest benchmark, from few and from many labelled words.
# A few seconds on two cores. The full size takes a few minutes:
#   bench run experiments/tomita.yaml --set samples.count=30 --set budget.seconds=2
name: tomita
seed: 1
targets:
  - files: ../targets/tomita/*.dot
samples:
  sequences: [15, 30, 60, 120, 240]
  length: 8
  count: 5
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
plots:
  - {measure: equivalent, x: sequences}
  - {measure: compact, x: target, pool: sequences}
  - {measure: time, x: target, pool: sequences}
