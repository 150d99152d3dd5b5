#pragma once

#include "learn/evolve/beam/word_board.h"

/* Room to survey a board of up to `states` states. */
WordSurvey *word_survey_new(const WordList *list, uint32_t states);
void word_survey_free(WordSurvey *survey);

/* Tries the busier open transitions against every state. The surest is to be decided next, and the others
 * make up the promise. A word is taken to pass the merged transition only once, so the evidence can be too
 * low, and a merge may yet fail; none that succeeds is left out. */
Outlook word_survey(WordBoard *board, Prior prior);

/* The same without instructions that some processors lack. */
Outlook word_survey_plain(WordBoard *board, Prior prior);
