#include "learn/evolve/scheduler.h"

#include "learn/evolve/constants.h"

enum { NO_BOOST = 8 };

/* About an hour. */
#define LONGEST_ROUND (UINT64_C(1) << 41)

void scheduler_init(Scheduler *scheduler, const Space *space, uint32_t population)
{
    *scheduler = (Scheduler){space, population};
    for (uint32_t i = 0; i < OPERATORS; i++) {
        const char *setting = operators[i].setting;
        scheduler->accounts[i] =
            (Account){setting && !settings_boolean(space->task->settings, setting), .boost = NO_BOOST};
    }
}

static bool is_ready(const Scheduler *scheduler, Standing standing, uint32_t index)
{
    return !scheduler->accounts[index].retired && operators[index].share[standing] &&
           operators[index].suits(scheduler->space);
}

static Round plan_round(const Scheduler *scheduler, uint32_t index)
{
    uint32_t traits = operators[index].traits, turns = traits & RUNS_ALONE ? 1 : scheduler->population;
    uint64_t work =
        traits & QUOTA_DOUBLES ? scheduler->accounts[index].spent : scheduler->work / ROUNDS_PER_DOUBLING;
    uint64_t least = LEAST_TURN_PER_STEP * (uint64_t)scheduler->space->tree->size;
    if (traits & DEAR_ON_WORDS && scheduler->space->tree->prefixes->kind == KIND_DFA)
        least = MAX(least, QUICK_SOFTENING);
    return (Round){index, turns, MAX(MIN(work, LONGEST_ROUND) / turns, least)};
}

static uint64_t stride(const Scheduler *scheduler, Standing standing, uint32_t index, uint64_t work)
{
    const Account *account = &scheduler->accounts[index];
    uint64_t share = account->hopeless ? MIN(HOPELESS_SHARE, operators[index].share[standing])
                                       : operators[index].share[standing];
    return work * NO_BOOST * 1024 / (share * account->boost);
}

Round scheduler_choose(Scheduler *scheduler, Standing standing)
{
    Round best = {NONE};
    uint64_t earliest = UINT64_MAX, now = UINT64_MAX;
    for (uint32_t i = 0; i < OPERATORS; i++) {
        if (!is_ready(scheduler, standing, i))
            continue;
        Account *account = &scheduler->accounts[i];
        /* No credit builds up while an operator has nothing to do. */
        account->pass = MAX(account->pass, scheduler->now);
        now = MIN(now, account->pass);
        Round round = plan_round(scheduler, i);
        uint64_t due = account->pass + stride(scheduler, standing, i, round.turns * round.quota) / 2;
        if (due < earliest) {
            earliest = due;
            best = round;
        }
    }
    scheduler->now = now;
    return best;
}

void scheduler_charge(Scheduler *scheduler, Standing standing, uint32_t index, uint64_t work, double gain)
{
    Account *account = &scheduler->accounts[index];
    /* A turn that finds nothing to do must still make way. */
    work = MAX(work, LEAST_TURN_PER_STEP * (uint64_t)scheduler->space->tree->size / 4);
    bool paid = account->promising ||
                (gain > 0 && gain * scheduler->recent_work >= scheduler->recent_gain * (double)work);
    scheduler->recent_gain = scheduler->recent_gain * MEMORY_PERCENT / 100 + gain;
    scheduler->recent_work = scheduler->recent_work * MEMORY_PERCENT / 100 + (double)work;
    account->boost =
        CLAMP(paid ? 2 * account->boost : account->boost * 3 / 4, NO_BOOST, MOST_BOOST * NO_BOOST);
    account->pass += stride(scheduler, standing, index, work);
    account->spent += work;
    scheduler->work += work;
}

uint32_t scheduler_hope(const Scheduler *scheduler)
{
    for (uint32_t i = 0; i < OPERATORS; i++)
        if (scheduler->accounts[i].promising)
            return MOST_BOOST;
    return 1;
}

bool scheduler_is_waiting(const Scheduler *scheduler, Standing standing)
{
    for (uint32_t i = 0; i < OPERATORS; i++)
        if (operators[i].traits & MUST_FINISH && !scheduler->accounts[i].hopeless &&
            is_ready(scheduler, standing, i))
            return true;
    return false;
}
