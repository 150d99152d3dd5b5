sources += files('race.c', 'tuning.c')
