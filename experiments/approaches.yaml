# The three approaches at one target size, as the number of examples grows. The proposal (section 2.1) expects
# exact time to grow exponentially, genetic time polynomially, and merging to be fastest but to fail on thin
# samples. docs/findings.md says which of that holds.
# Under a minute on two cores. The full size takes up to a few hours:
#   bench run experiments/approaches.yaml --set targets.random.count=100 --set budget.seconds=10
name: approaches
seed: 1
targets:
  - random: {states: 12, inputs: 2, outputs: 2, count: 10}
samples:
  sequences: [2, 4, 8, 16, 32, 128, 512, 2048]
  length: 30
stop: compact
budget: {seconds: 0.25}
reference: ga
methods:
  - use: ga
  - use: gig
  - use: exact
  - {use: exact, name: SAT alone, engine: sat, upper_bound: none} # nearest to Biermann's search
  - use: rpni
  - use: edsm
plots:
  - {measure: compact, x: sequences}
  - {measure: time, x: sequences}
  - {measure: accuracy, x: sequences}
