#include "automata/simulate.h"

#include "automata/replay.h"

/* Returns how many of the sequence's outputs are wrong, counting up to `enough`. */
static inline uint32_t check_sequence(const Replay *replay, const Sample *sample, uint32_t sequence,
                                      uint32_t enough)
{
    uint32_t state = replay->machine->initial, wrong = 0, step = sample->start[sequence];
    uint32_t answer = machine_initial_output(replay->machine), expected = sample->initial_output[sequence];
    for (;; step++) {
        wrong += expected != NONE && !replay_is_right(replay, state, answer, expected);
        if (wrong == enough || step == sample->start[sequence + 1])
            return wrong;
        answer = replay_step(replay, &state, sample->input[step]);
        expected = sample->output[step];
    }
}

static inline void count_sequence(Errors *errors, const Sample *sample, uint32_t sequence, uint32_t wrong)
{
    errors->wrong_sequences += wrong > 0;
    errors->wrong_outputs += wrong;
    errors->wrong_positives += (wrong > 0) & (sample_label(sample, sequence) == ACCEPT);
}

static inline Errors check_sample(const Machine *machine, const Sample *sample, uint32_t enough)
{
    g_auto(Replay) replay = replay_begin(machine, sample->inputs, sample->outputs);
    Errors errors = {0};
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++) {
        uint32_t wrong = check_sequence(&replay, sample, sequence, enough);
        count_sequence(&errors, sample, sequence, wrong);
    }
    return errors;
}

/* A step of the replay in the sample's symbols: where the next state's row starts, and the output that is
 * right. */
typedef struct {
    uint32_t row, output;
} TabulatedStep;

static uint32_t right_output(const Machine *machine, const uint32_t *to_sample, uint32_t state,
                             uint32_t answer)
{
    if (answer == NONE && machine->kind == KIND_DFA && state != REPLAY_FOREIGN)
        answer = REJECT;
    return answer == NONE ? NONE : to_sample[answer];
}

enum { LANES = 4 };

typedef struct {
    uint32_t row, wrong;
} Lane;

static inline void take_step(Lane *lane, const TabulatedStep *table, const Sample *sample, size_t step)
{
    const TabulatedStep *taken = &table[lane->row + sample->input[step]];
    lane->row = taken->row;
    lane->wrong += (sample->output[step] != NONE) & (sample->output[step] != taken->output);
}

/* Each step waits for the one before it, so several sequences go side by side while they all last. */
static inline void check_lanes(const TabulatedStep *table, TabulatedStep start, const Sample *sample,
                               uint32_t first, uint32_t count, Errors *errors)
{
    const uint32_t *begin = sample->start + first, *expected = sample->initial_output + first;
    Lane lanes[LANES];
    size_t shortest = SIZE_MAX;
    for (uint32_t i = 0; i < count; i++) {
        lanes[i] = (Lane){start.row, expected[i] != NONE && expected[i] != start.output};
        shortest = MIN(shortest, begin[i + 1] - begin[i]);
    }
    for (size_t position = 0; position < shortest; position++)
        for (uint32_t i = 0; i < count; i++)
            take_step(&lanes[i], table, sample, begin[i] + position);
    for (uint32_t i = 0; i < count; i++) {
        for (size_t step = begin[i] + shortest; step < begin[i + 1]; step++)
            take_step(&lanes[i], table, sample, step);
        count_sequence(errors, sample, first + i, lanes[i].wrong);
    }
}

/* The same counts without a branch in a step, for a sample that is longer than the machine's table. The
 * table's first two rows are those of REPLAY_FOREIGN and REPLAY_UNDEFINED. */
static Errors check_by_table(const Machine *machine, const Sample *sample)
{
    g_auto(Replay) replay = replay_begin(machine, sample->inputs, sample->outputs);
    g_autofree uint32_t *to_sample = alphabet_map(machine->outputs, sample->outputs);
    const uint32_t inputs = sample->inputs->size, cells = (machine->states + 2) * inputs;
    g_autofree TabulatedStep *table = g_new0(TabulatedStep, cells);
    for (uint32_t cell = 0; cell < cells; cell++) {
        uint32_t state = cell / inputs - 2, answer = replay_step(&replay, &state, cell % inputs);
        table[cell] = (TabulatedStep){(state + 2) * inputs, right_output(machine, to_sample, state, answer)};
    }
    const TabulatedStep start = {
        (machine->initial + 2) * inputs,
        right_output(machine, to_sample, machine->initial, machine_initial_output(machine))};
    Errors errors = {0};
    uint32_t sequence = 0;
    for (; sequence + LANES <= sample->sequences; sequence += LANES)
        check_lanes(table, start, sample, sequence, LANES, &errors);
    for (; sequence < sample->sequences; sequence++)
        check_lanes(table, start, sample, sequence, 1, &errors);
    return errors;
}

Errors simulate_errors(const Machine *machine, const Sample *sample)
{
    enum { STEPS_FOR_A_CELL = 8 };
    if (((uint64_t)machine->states + 2) * sample->inputs->size < sample->steps / STEPS_FOR_A_CELL)
        return check_by_table(machine, sample);
    return check_sample(machine, sample, NONE);
}

double simulate_accuracy(const Machine *machine, const Sample *sample)
{
    uint64_t wrong = check_sample(machine, sample, 1).wrong_sequences;
    uint32_t known = sample_known_sequences(sample);
    return known ? (double)(known - wrong) / known : 1;
}

Sample *simulate_predict(const Machine *machine, const Sample *sample)
{
    g_auto(Replay) replay = replay_begin(machine, sample->inputs, machine->outputs);
    Sample *predicted = sample_new(machine->kind, sample->inputs, machine->outputs);
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++) {
        uint32_t state = machine->initial;
        sample_add_sequence(predicted, machine_initial_output(machine), sample->line[sequence]);
        for (uint32_t step = sample->start[sequence]; step < sample->start[sequence + 1]; step++)
            sample_add_step(predicted, sample->input[step],
                            replay_step(&replay, &state, sample->input[step]));
    }
    return predicted;
}

void simulate_count_support(Machine *machine, const Sample *sample)
{
    g_auto(Replay) replay = replay_begin(machine, sample->inputs, machine->outputs);
    g_free(machine->support);
    machine->support = g_new0(uint32_t, machine_transitions(machine) + 1);
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++) {
        uint32_t state = machine->initial;
        for (uint32_t step = sample->start[sequence]; step < sample->start[sequence + 1]; step++) {
            uint32_t before = state;
            replay_step(&replay, &state, sample->input[step]);
            if (state >= REPLAY_FOREIGN)
                break;
            machine->support[machine_transition(machine, before, replay.input[sample->input[step]])]++;
        }
    }
}

static uint32_t most_voted(const uint32_t *votes, uint32_t outputs)
{
    uint32_t winner = 0;
    for (uint32_t output = 1; output < outputs; output++)
        winner = votes[output] > votes[winner] ? output : winner;
    return winner;
}

static void vote_initial_outputs(const Sample *sample, uint32_t *votes)
{
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++)
        if (sample->initial_output[sequence] != NONE)
            votes[sample->initial_output[sequence]]++;
}

static void vote_in_table(const Sample *sample, Machine *machine)
{
    const size_t outputs = sample->outputs->size, stride = sample->kind == KIND_MEALY ? outputs : 0;
    g_autofree uint32_t *votes = g_new0(uint32_t, machine_slots(machine) * outputs);
    vote_initial_outputs(sample, votes);
    for (uint32_t step = 0, steps = sample->steps; step < steps; step++)
        if (sample->output[step] != NONE)
            votes[sample->input[step] * stride + sample->output[step]]++;
    for (size_t slot = 0; slot < machine_slots(machine); slot++)
        machine->output[slot] = most_voted(&votes[slot * outputs], outputs);
}

/* Slower, but needs no table of inputs x outputs, which circuits would make huge. */
static void vote_along_chains(const Sample *sample, Machine *machine)
{
    g_autofree uint32_t *last_step = new_nones(machine_slots(machine));
    g_autofree uint32_t *earlier_step = new_nones(sample->steps);
    for (uint32_t step = 0; step < sample->steps; step++) {
        if (sample->output[step] != NONE) {
            size_t slot = machine_slot(machine, sample->input[step]);
            earlier_step[step] = last_step[slot];
            last_step[slot] = step;
        }
    }
    g_autofree uint32_t *votes = g_new0(uint32_t, sample->outputs->size + 1);
    vote_initial_outputs(sample, votes);
    for (size_t slot = 0; slot < machine_slots(machine); slot++) {
        for (uint32_t step = last_step[slot]; step != NONE; step = earlier_step[step])
            votes[sample->output[step]]++;
        machine->output[slot] = most_voted(votes, sample->outputs->size);
        memset(votes, 0, sample->outputs->size * sizeof *votes);
    }
}

Machine *simulate_one_state_machine(const Sample *sample)
{
    Machine *machine = machine_new(sample->kind, 1, sample->inputs, sample->outputs);
    memset(machine->next, 0, machine_transitions(machine) * sizeof(uint32_t));
    size_t counters = machine_slots(machine) * sample->outputs->size;
    if (counters)
        (counters <= sample->steps ? vote_in_table : vote_along_chains)(sample, machine);
    return machine;
}
