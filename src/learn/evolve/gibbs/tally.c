#include "learn/evolve/gibbs/tally.h"

void tally_init(Tally *tally, const OutputModel *model, size_t slots, uint32_t labels)
{
    *tally = (Tally){.model = model, .majority = g_new0(Majority, slots), .held = g_new0(uint32_t, slots)};
    if (model->noisy) {
        tally->slot_cost = g_new0(Bits, slots);
        tally->is_stale = g_new0(bool, slots);
        tally->stale = g_new(uint32_t, slots);
        tally->ballots = g_new(Ballot, (size_t)labels + 1);
    }
}

void tally_clear(Tally *tally)
{
    g_free(tally->majority);
    g_free(tally->held);
    g_free(tally->slot_cost);
    g_free(tally->is_stale);
    g_free(tally->stale);
    g_free(tally->ballots);
}

/* Sums the likelihood of the votes over every label that might be the true one. The chance of a right output
 * is a factor in all machines alike, and is left out. */
static void recount(Tally *tally, uint32_t slot)
{
    const OutputModel *model = tally->model;
    const Ballot *ballots = tally->ballots;
    uint64_t total = 0;
    uint32_t leader = 0, most = 0, runner_up = 0;
    for (uint32_t at = tally->held[slot]; at; at = ballots[at].next) {
        const Ballot *ballot = &ballots[at];
        total += ballot->votes;
        runner_up = MAX(runner_up, MIN(most, ballot->votes));
        if (ballot->votes > most || (ballot->votes == most && ballot->label < leader)) {
            most = ballot->votes;
            leader = ballot->label;
        }
    }
    uint64_t unseen = chance_of_bits(&model->tables, most * model->error_cost);
    uint64_t likelihood = unseen * CERTAINTY;
    for (uint32_t at = tally->held[slot]; at; at = ballots[at].next)
        likelihood +=
            model->chance[ballots[at].label] *
            (chance_of_bits(&model->tables, (most - ballots[at].votes) * model->error_cost) - unseen);
    Bits cost = (Bits)(total - most) * model->error_cost +
                bits_of_chance(&model->tables, likelihood >> CERTAINTY_SHIFT);
    tally->cost += cost - tally->slot_cost[slot];
    tally->slot_cost[slot] = cost;
    tally->majority[slot] = majority_new(leader, most - runner_up);
}

void tally_vote(Tally *tally, uint32_t slot, uint32_t label, int64_t votes)
{
    uint32_t *link = &tally->held[slot];
    while (*link && tally->ballots[*link].label != label)
        link = &tally->ballots[*link].next;
    if (!*link) {
        *link = tally->spare_ballot ? tally->spare_ballot : ++tally->ballot_end;
        if (tally->spare_ballot)
            tally->spare_ballot = tally->ballots[*link].next;
        tally->ballots[*link] = (Ballot){.label = label};
    }
    uint32_t at = *link;
    Ballot *ballot = &tally->ballots[at];
    ballot->votes += votes;
    if (!ballot->votes) {
        *link = ballot->next;
        ballot->next = tally->spare_ballot;
        tally->spare_ballot = at;
    }
    if (!tally->is_stale[slot]) {
        tally->is_stale[slot] = true;
        tally->stale[tally->stale_count++] = slot;
    }
}

void tally_settle(Tally *tally)
{
    while (tally->stale_count) {
        uint32_t slot = tally->stale[--tally->stale_count];
        tally->is_stale[slot] = false;
        recount(tally, slot);
    }
}
