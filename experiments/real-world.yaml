# Which method recovers machines that people designed: circuits, controllers and protocols?
#
# Seconds on two cores, on the machines in targets/. The full size takes under an hour:
#   bench run experiments/real-world.yaml --set repeats=30 --set budget.seconds=5
# For any other folder of KISS2 or DOT files:
#   bench run experiments/real-world.yaml --set targets.files=FOLDER --db results/mine.db
# Large models need more: add --set budget.seconds=10 --set samples.sequences=400
name: real-world
seed: 1
repeats: 3
targets:
  - files: ../targets/*.{kiss2,dot}
samples:
  sequences: [10, 40]
  length: 30
stop: compact
budget: {seconds: 0.2}
reference: reference
methods:
  - use: reference
  - use: ga
  - use: edsm
  - use: evolve
