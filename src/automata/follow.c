#include "automata/follow.h"

#include "automata/replay.h"

typedef struct {
    uint32_t state, doubt;
} Candidate;

/* What one state makes of a step. */
typedef struct {
    uint32_t next;
    const char *answer;
    bool fits;
} Move;

typedef struct {
    const Following *following;
    const Sample *sample;
    Replay replay;
    uint32_t states, count;
    Candidate *possible, *moved;
    uint32_t *place; /* by state: where it stands in `moved`, or NONE */
    GString *pattern;
    GStringChunk *patterns; /* so that equal answers are equal pointers */
    FollowCounts counts;
} Follower;

static Move move_circuit(const Follower *follower, uint32_t state, uint32_t input, uint32_t expected)
{
    const Sample *sample = follower->sample;
    uint32_t next =
        circuit_step(follower->following->circuit, state, sample->inputs->names[input], follower->pattern);
    if (next == NONE)
        return (Move){NONE};
    const char *answer = g_string_chunk_insert_const(follower->patterns, follower->pattern->str);
    return (Move){next, answer, expected == NONE || patterns_agree(answer, sample->outputs->names[expected])};
}

/* An `input` of NONE stands for the start of a sequence. */
static inline Move move(const Follower *follower, uint32_t state, uint32_t input, uint32_t expected)
{
    if (follower->following->circuit)
        return move_circuit(follower, state, input, expected);
    const Machine *machine = follower->replay.machine;
    uint32_t answer = input == NONE ? machine->output[state] : replay_step(&follower->replay, &state, input);
    if (state >= REPLAY_FOREIGN)
        return (Move){NONE};
    return (Move){state, answer == NONE ? NULL : machine->outputs->names[answer],
                  expected == NONE || replay_is_right(&follower->replay, state, answer, expected)};
}

static inline void add_moved(Follower *follower, uint32_t *count, uint32_t state, uint32_t doubt)
{
    uint32_t *place = &follower->place[state];
    if (*place == NONE)
        follower->moved[ *place = (*count)++] = (Candidate){state, doubt};
    else
        follower->moved[*place].doubt = MIN(follower->moved[*place].doubt, doubt);
}

static void keep_possible(Follower *follower, uint32_t moved, uint32_t least_doubt)
{
    follower->count = 0;
    for (const Candidate *candidate = follower->moved; candidate < follower->moved + moved; candidate++) {
        follower->place[candidate->state] = NONE;
        follower->possible[follower->count] = (Candidate){candidate->state, candidate->doubt - least_doubt};
        follower->count += candidate->doubt - least_doubt <= FOLLOW_MARGIN;
    }
}

/* Moves all possible states on. Returns whether there is a finding, which it then completes. */
static bool take_step(Follower *follower, uint32_t input, uint32_t expected, FollowFinding *finding)
{
    uint32_t moved = 0, likely = 0, fitting = 0, contradicting = 0, anywhere = NONE;
    for (uint32_t i = 0; i < follower->count; i++) {
        Candidate candidate = follower->possible[i];
        Move step = move(follower, candidate.state, input, expected);
        likely += !candidate.doubt;
        fitting += !candidate.doubt && step.fits;
        contradicting += step.answer && !step.fits;
        finding->answer = !i || finding->answer == step.answer ? step.answer : NULL;
        if (step.next == NONE)
            anywhere = MIN(anywhere, candidate.doubt + 1);
        else
            add_moved(follower, &moved, step.next, candidate.doubt + !step.fits);
    }
    finding->state = follower->count == 1 ? follower->possible[0].state : NONE;
    finding->kind = contradicting == follower->count ? FINDING_WRONG
                    : follower->count == 1 && moved  ? FINDING_UNANSWERED
                                                     : FINDING_UNSEEN;
    uint32_t least_doubt = !fitting;
    for (uint32_t state = 0; anywhere <= least_doubt + FOLLOW_MARGIN && state < follower->states; state++)
        add_moved(follower, &moved, state, anywhere);
    keep_possible(follower, moved, least_doubt);
    if (fitting && expected != NONE)
        ++*(fitting == likely ? &follower->counts.right_steps : &follower->counts.unchecked_steps);
    return !fitting;
}

/* The first position from which on a DFA is right to reject the word by failing to follow it. */
static uint32_t free_to_reject_from(const Follower *follower, uint32_t sequence, uint32_t length)
{
    const Sample *sample = follower->sample;
    if (follower->replay.machine->kind != KIND_DFA)
        return NONE;
    for (; length; length--) {
        uint32_t step = sample->start[sequence] + length - 1, expected = sample->output[step];
        if (follower->replay.input[sample->input[step]] == NONE ||
            (expected != NONE && follower->replay.output[expected] != REJECT))
            break;
    }
    return length + 1;
}

static void follow_sequence(Follower *follower, uint32_t sequence)
{
    const Following *following = follower->following;
    const Sample *sample = follower->sample;
    follower->count = following->mid_run ? follower->states : 1;
    for (uint32_t state = 0; state < follower->count; state++)
        follower->possible[state] = (Candidate){following->mid_run ? state : following->machine->initial, 0};

    /* Inputs after the last known output cannot be wrong. */
    uint32_t length = sample_length(sample, sequence);
    while (length && *sample_output_at(sample, sequence, length) == NONE)
        length--;
    uint32_t rejects_from = free_to_reject_from(follower, sequence, length);
    bool starts_with_output =
        following->machine->kind != KIND_MEALY && sample->initial_output[sequence] != NONE;
    uint64_t wrong = 0, unseen = 0;
    for (uint32_t position = !starts_with_output; position <= length; position++) {
        FollowFinding finding = {.sequence = sequence, .position = position};
        uint32_t input = position ? sample->input[sample->start[sequence] + position - 1] : NONE;
        if (!take_step(follower, input, *sample_output_at(sample, sequence, position), &finding))
            continue;
        if (finding.kind == FINDING_UNSEEN && position >= rejects_from)
            break;
        ++*(finding.kind == FINDING_WRONG ? &wrong : &unseen);
        if (following->visit)
            following->visit(&finding, following->context);
    }
    follower->counts.wrong_steps += wrong;
    follower->counts.unseen_steps += unseen;
    follower->counts.contradicted += wrong > 0;
    follower->counts.never_seen += !wrong && unseen;
}

FollowCounts follow_sample(const Following *following, const Sample *sample)
{
    uint32_t states = following->machine->states;
    g_auto(Replay) replay = replay_begin(following->machine, sample->inputs, sample->outputs);
    g_autofree Candidate *possible = g_new(Candidate, states), *moved = g_new(Candidate, states);
    g_autofree uint32_t *place = new_nones(states);
    g_autoptr(GString) pattern = g_string_new(NULL);
    g_autoptr(GStringChunk) patterns = g_string_chunk_new(256);
    Follower follower = {following, sample, replay, states, 0, possible, moved, place, pattern, patterns};
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++)
        follow_sequence(&follower, sequence);
    return follower.counts;
}
