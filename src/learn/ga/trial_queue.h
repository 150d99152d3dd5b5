#pragma once

#include "learn/ga/trial.h"

/* Runs trials ahead on several threads, and hands them back in order, exactly as one thread would have
 * ended them. With one job there are no threads, and a trial runs when it is taken. */
typedef struct TrialQueue TrialQueue;

TrialQueue *trial_queue_new(const Setup *setup, Search *search, uint32_t jobs);
void trial_queue_free(TrialQueue *queue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrialQueue, trial_queue_free)

uint32_t trial_queue_length(const TrialQueue *queue);
bool trial_queue_has_room(const TrialQueue *queue);
void trial_queue_add(TrialQueue *queue, uint64_t number, uint32_t states);

/* Finishes the oldest trial within what is left of the budget. The caller frees it. */
TableTrial *trial_queue_take(TrialQueue *queue);
void trial_free(TableTrial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TableTrial, trial_free)

/* Drops all trials that have not been taken. */
void trial_queue_cancel(TrialQueue *queue);
