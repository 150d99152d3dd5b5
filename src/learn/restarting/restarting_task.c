#include "learn/restarting/restarting_task.h"

static uint32_t setting_or(const Settings *settings, const char *name, uint32_t otherwise)
{
    return settings_is_auto(settings, name) ? otherwise : (uint32_t)settings_integer(settings, name);
}

Bounds task_bounds(const Task *task)
{
    Bounds stated = task->requirements->bounds;
    return (Bounds){MIN(setting_or(task->settings, "states", stated.states), task->max_states ?: NONE),
                    setting_or(task->settings, "lookahead", stated.lookahead),
                    setting_or(task->settings, "instructions", stated.instructions)};
}

bool task_offer(Search *search, const RestartingAutomaton *automaton, uint32_t unmet)
{
    RestartingAutomaton *answer = restarting_copy(automaton);
    answer->step_limit = 0;
    restarting_trim(answer);
    restarting_sort(answer);
    return search_keep(search, answer, (GDestroyNotify)restarting_free, answer->states + HALTING_STATES,
                       unmet);
}
