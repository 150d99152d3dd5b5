#include "experiment/run/schedule.h"

#include "base/random.h"

typedef struct {
    uint32_t position;
    uint64_t first_instance; /* its place among all the plan's instances */
    bool has_runs[2];        /* in each store */
} ActiveCell;

/* What is known of one contender in the round: one repeat on one instance. */
typedef struct {
    bool wanted, stored;
    StoredRun run;
    Need need;
} Turn;

struct Schedule {
    const Plan *plan;
    RunSelection selection;
    Store *stores[2];
    int64_t conditions;
    const atomic_int *signal;
    GHashTable *turn_of_method;
    Turn *turns, *reference;
    /* The cells that still have targets. Those before `kept` stay for the next number. */
    GArray *active;
    guint next_cell, kept;
    ActiveCell cell;
    Job round;
    uint32_t turns_left;
};

Schedule *schedule_new(const Plan *plan, Store *store, const RunSelection *selection, int64_t conditions,
                       const atomic_int *signal)
{
    Schedule *schedule = g_new0(Schedule, 1);
    *schedule = (Schedule){plan,       *selection, {store, selection->elsewhere},
                           conditions, signal,     .round = {.number = 1, .repeat = plan->repeats}};
    schedule->turns = g_new0(Turn, plan->contenders->len);
    schedule->turn_of_method = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint c = 0; c < plan->contenders->len; c++)
        if (!plan_contender(plan, c)->twin)
            g_hash_table_insert(schedule->turn_of_method, (void *)&plan_contender(plan, c)->id,
                                &schedule->turns[c]);
    if (plan->reference)
        schedule->reference = g_hash_table_lookup(schedule->turn_of_method, &plan->reference->id);
    schedule->active = g_array_sized_new(FALSE, FALSE, sizeof(ActiveCell), plan->cells->len);
    for (ActiveCell cell = {0}; cell.position < plan->cells->len; cell.position++) {
        g_array_append_val(schedule->active, cell);
        cell.first_instance += plan_cell(plan, cell.position)->count;
    }
    return schedule;
}

void schedule_free(Schedule *schedule)
{
    g_hash_table_unref(schedule->turn_of_method);
    g_array_unref(schedule->active);
    g_free(schedule->turns);
    g_free(schedule);
}

static uint64_t instance_index(const Schedule *schedule)
{
    return schedule->cell.first_instance + schedule->round.number - 1;
}

/* Each hand of `shards` neighbours is dealt out from a scrambled start, so no axis falls into step with it.
 */
static bool is_in_shard(const Schedule *schedule)
{
    uint64_t shards = schedule->selection.shards, index = instance_index(schedule);
    return shards < 2 ||
           (index + random_seed_from_number(schedule->selection.deal, index / shards) % shards) % shards +
                   1 ==
               schedule->selection.shard;
}

static bool next_instance(Schedule *schedule, GError **error)
{
    do {
        if (schedule->next_cell == schedule->active->len) {
            g_array_set_size(schedule->active, schedule->kept);
            schedule->next_cell = schedule->kept = 0;
            schedule->round.number++;
        }
        if (!schedule->active->len || (schedule->signal && *schedule->signal))
            return false;
        ActiveCell *active = &schedule->cell;
        *active = g_array_index(schedule->active, ActiveCell, schedule->next_cell++);
        const Cell *cell = plan_cell(schedule->plan, active->position);
        for (size_t s = 0; schedule->round.number == 1 && s < G_N_ELEMENTS(schedule->stores); s++)
            if (schedule->stores[s] &&
                !store_has_runs(schedule->stores[s], cell->id, &active->has_runs[s], error))
                return false;
        if (schedule->round.number < cell->count)
            g_array_index(schedule->active, ActiveCell, schedule->kept++) = *active;
    } while (!is_in_shard(schedule));
    schedule->round.cell = schedule->cell.position;
    schedule->round.repeat = 0;
    return true;
}

static void note_stored(const StoredRun *run, void *context)
{
    Turn *turn = g_hash_table_lookup(((Schedule *)context)->turn_of_method, &run->method);
    if (turn && !turn->stored) {
        turn->stored = true;
        turn->run = *run;
    }
}

static Need need_of(const RunSelection *selection, const Turn *turn)
{
    if (!turn->stored)
        return NEED_FIRST_RUN;
    bool old = !selection->since || turn->run.finished < selection->since;
    if (selection->redo && old)
        return NEED_REDO;
    if (!turn->run.failed)
        return NEED_NOTHING;
    return selection->retry && old ? NEED_RETRY : NEED_NOTHING_FAILED;
}

static bool will_run(const Turn *turn)
{
    return turn->wanted && turn->need >= NEED_FIRST_RUN;
}

/* The reference needs a timing under today's conditions if a rival is about to get one, or already has one:
 * after a kill between the two, or after the reference alone was run elsewhere. */
static bool pair_reference(Schedule *schedule, RunKey key, GError **error)
{
    Turn *reference = schedule->reference;
    int64_t conditions = schedule->conditions;
    if (!conditions || !reference || !reference->stored || reference->run.conditions == conditions ||
        will_run(reference))
        return true;
    bool rival_will_run = false, rival_has_run = false, paired = false;
    for (const Turn *turn = schedule->turns; turn < schedule->turns + schedule->plan->contenders->len;
         turn++) {
        rival_will_run |= will_run(turn);
        rival_has_run |= turn->wanted && turn->stored && turn->run.conditions == conditions;
    }
    key.method = reference->run.method;
    for (size_t s = 0; rival_has_run && !paired && s < G_N_ELEMENTS(schedule->stores); s++)
        if (schedule->stores[s] &&
            !store_has_earlier_timing(schedule->stores[s], &key, conditions, &paired, error))
            return false;
    if (rival_will_run || (rival_has_run && !paired)) {
        reference->wanted = true;
        reference->need = NEED_TIMING;
    }
    return true;
}

static bool open_round(Schedule *schedule, GError **error)
{
    const Plan *plan = schedule->plan;
    const RunSelection *selection = &schedule->selection;
    guint contenders = plan->contenders->len;
    memset(schedule->turns, 0, contenders * sizeof(Turn));
    bool any = false;
    for (Job job = schedule->round; job.contender < contenders; job.contender++) {
        const Contender *contender = plan_contender(plan, job.contender);
        Turn *turn = contender->twin ? g_hash_table_lookup(schedule->turn_of_method, &contender->id)
                                     : &schedule->turns[job.contender];
        any |= turn->wanted |= !selection->wanted || selection->wanted(plan, &job, selection->context);
    }
    RunKey key = {plan_cell(plan, schedule->round.cell)->id, schedule->round.number, schedule->round.repeat};
    for (size_t s = 0; any && s < G_N_ELEMENTS(schedule->stores); s++)
        if (schedule->cell.has_runs[s] &&
            !store_visit_round(schedule->stores[s], &key, note_stored, schedule, error))
            return false;
    for (Turn *turn = schedule->turns; turn < schedule->turns + contenders; turn++)
        turn->need = need_of(selection, turn);
    schedule->turns_left = any ? contenders : 0;
    return pair_reference(schedule, key, error);
}

bool schedule_next(Schedule *schedule, Job *job, Need *need, GError **error)
{
    for (;;) {
        while (schedule->turns_left) {
            uint64_t first = instance_index(schedule) + schedule->round.repeat - 1;
            guint contenders = schedule->plan->contenders->len;
            *job = schedule->round;
            job->contender = (first + contenders - schedule->turns_left--) % contenders;
            *need = schedule->turns[job->contender].need;
            if (schedule->turns[job->contender].wanted)
                return true;
        }
        if ((schedule->signal && *schedule->signal) ||
            (schedule->round.repeat == schedule->plan->repeats && !next_instance(schedule, error)))
            return false;
        schedule->round.repeat++;
        if (!open_round(schedule, error))
            return false;
    }
}
