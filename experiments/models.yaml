# evolve against edsm on machines that people designed: is it never larger, and more often right?
# Seconds on the machines in targets/. For other folders of KISS2 or DOT files:
#   bench run experiments/models.yaml --set 'targets.files=[FOLDER, FOLDER]' --db results/mine.db
name: models
seed: 1
targets:
  - files: ../targets/*.{kiss2,dot}
samples:
  - {sequences: [100, 1000], length: 20}
  - {design: characteristic}
max_states: none
budget: {seconds: 3}
reference: edsm
methods:
  - use: evolve
  - {use: evolve, name: no cascade, cascade: false}
  - {use: evolve, name: no habits, habits: false}
  - use: edsm
plots:
  - {measure: accuracy, x: sequences, only: design=random}
  - {type: versus, measure: accuracy}
