# Hoffmann's genetic algorithm and ours on eleven languages, with and without feedback: see docs/restarting-methods.md.
# Verdicts count `equivalent`: the answer passed the language's test. It takes about a minute on two cores.
#
# Full size, under an hour on two cores:
#   bench run experiments/restarting.yaml --set repeats=100 --set budget.seconds=10
name: restarting
seed: 1
repeats: 10 # on one sample of each language; another seed draws others
targets:
  - files: ../targets/languages/*.grammar
samples:
  sequences: 40 # at most: half in the language, if it has that many, and of the rest half near misses
  length: 12
stop: solved
budget: {seconds: 1}
reference: hoffmann feedback=counterexamples
plots:
  - {measure: equivalent, x: target}
  - {type: cactus, measure: equivalent}
methods:
  - use: hoffmann
    feedback: [none, counterexamples]
  - use: restarting
    feedback: [none, counterexamples]
