#include "automata/circuit_compare.h"

#include "automata/circuit_table.h"
#include "automata/interner.h"
#include "automata/minimise.h"
#include "base/error.h"

/* Effort is counted in cubes looked at. */
static const int64_t MOST_EFFORT = (int64_t)1 << 31;
enum { EFFORT_OF_A_PAIR = 500, EFFORT_OF_A_TRANSITION = 20 };

/* Looks for an input on which two states differ. */
typedef struct {
    GPtrArray *rows, *others; /* of the two states */
    GArray *cubes;
    int64_t effort; /* what is left; below 0 nothing more is found */
    uint64_t vector;
} Probe;

static Probe probe_new(void)
{
    return (Probe){g_ptr_array_new(), g_ptr_array_new(), g_array_new(false, false, sizeof(Cube)), MOST_EFFORT,
                   0};
}

static void probe_clear(Probe *probe)
{
    g_ptr_array_unref(probe->rows);
    g_ptr_array_unref(probe->others);
    g_array_unref(probe->cubes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Probe, probe_clear)

static bool check_effort(const Probe *probe, const Circuit *circuit, GError **error)
{
    return probe->effort >= 0 ||
           fail_at(error, circuit->file, 0, "the rows are too intricate to be compared on all inputs");
}

/* Finds a vector of `within` that none of the cubes covers, by splitting on one bit at a time. Reorders them.
 */
static bool find_gap(Probe *probe, Cube within, Cube *cubes, size_t count)
{
    if ((probe->effort -= 4 * (int64_t)count + 1) < 0)
        return false;
    size_t meeting = 0;
    uint64_t ones = 0, zeros = 0, common = UINT64_MAX, fewest = UINT64_MAX;
    for (size_t i = 0; i < count; i++) {
        Cube cube = cubes[i];
        uint64_t bits = cube.fixed & ~within.fixed;
        if (!cubes_meet(cube, within))
            continue;
        if (!bits)
            return false;
        ones |= bits & cube.value;
        zeros |= bits & ~cube.value;
        common &= bits;
        fewest = __builtin_popcountll(bits) < __builtin_popcountll(fewest) ? bits : fewest;
        cubes[i] = cubes[meeting];
        cubes[meeting++] = cube;
    }
    if (!meeting) {
        probe->vector = within.value;
        return true;
    }
    /* Where the cubes want only one value of a bit, the other value can only help. */
    uint64_t unate = ones ^ zeros;
    if (unate)
        return find_gap(probe, (Cube){within.fixed | unate, within.value | (zeros & unate)}, cubes, meeting);
    uint64_t bit = (uint64_t)1 << __builtin_ctzll(common ?: fewest);
    return find_gap(probe, (Cube){within.fixed | bit, within.value}, cubes, meeting) ||
           find_gap(probe, (Cube){within.fixed | bit, within.value | bit}, cubes, meeting);
}

/* The same for the cubes of `rows`: of all, or with a `bit` other than NONE of those that set that output. */
static bool find_uncovered(Probe *probe, Cube within, const GPtrArray *rows, uint32_t bit)
{
    g_array_set_size(probe->cubes, 0);
    probe->effort -= rows->len;
    for (uint32_t i = 0; i < rows->len && probe->effort >= 0; i++) {
        const CircuitRow *row = rows->pdata[i];
        if (cubes_meet(row->input, within) && (bit == NONE || row->output[bit] == '1'))
            g_array_append_val(probe->cubes, row->input);
    }
    return find_gap(probe, within, (Cube *)probe->cubes->data, probe->cubes->len);
}

/* Finds a vector that `rows` define and `others` do not, or with `ones` also one where only they set a bit.
 */
static bool find_excess(Probe *probe, const GPtrArray *rows, const GPtrArray *others, bool ones)
{
    for (uint32_t i = 0; i < rows->len; i++) {
        const CircuitRow *row = rows->pdata[i];
        if (find_uncovered(probe, row->input, others, NONE))
            return true;
        for (uint32_t bit = 0; ones && row->output[bit]; bit++)
            if (row->output[bit] == '1' && find_uncovered(probe, row->input, others, bit))
                return true;
    }
    return false;
}

/* Told of two rows that fire together. Returns whether they can go together. */
typedef bool (*RowsAgree)(const CircuitRow *row, const CircuitRow *other, void *context);

static bool find_difference(Probe *probe, bool ones, RowsAgree agree, void *context)
{
    for (uint32_t i = 0; i < probe->rows->len && (probe->effort -= probe->others->len) >= 0; i++)
        for (uint32_t j = 0; j < probe->others->len; j++) {
            const CircuitRow *row = probe->rows->pdata[i], *other = probe->others->pdata[j];
            if (cubes_meet(row->input, other->input) && !agree(row, other, context)) {
                probe->vector = row->input.value | other->input.value;
                return true;
            }
        }
    return find_excess(probe, probe->rows, probe->others, ones) ||
           find_excess(probe, probe->others, probe->rows, ones);
}

bool circuit_is_complete(const Circuit *circuit, bool *complete, GError **error)
{
    g_auto(Probe) probe = probe_new();
    *complete = true;
    for (uint32_t state = 0; state < circuit->states && *complete; state++) {
        circuit_rows_of(circuit, state, probe.rows);
        *complete = !find_uncovered(&probe, (Cube){0}, probe.rows, NONE);
    }
    return check_effort(&probe, circuit, error);
}

typedef struct {
    uint32_t a, b, parent;
    uint64_t vector; /* that leads here from the parent */
} Pair;

/* A breadth-first search. Bits that do not matter make agreement intransitive, so every pair is visited. */
typedef struct {
    Probe *probe;
    GArray *pairs;
    GHashTable *seen;
    uint32_t head, states_of_b;
} PairSearch;

static void add_pair(PairSearch *search, Pair pair)
{
    bool is_new =
        g_hash_table_add(search->seen, GSIZE_TO_POINTER((size_t)pair.a * search->states_of_b + pair.b));
    search->probe->effort -= is_new ? EFFORT_OF_A_PAIR : EFFORT_OF_A_TRANSITION;
    if (is_new)
        g_array_append_val(search->pairs, pair);
}

static bool follow_both(const CircuitRow *row, const CircuitRow *other, void *context)
{
    PairSearch *search = context;
    add_pair(search, (Pair){row->to, other->to, search->head, row->input.value | other->input.value});
    return patterns_agree(row->output, other->output);
}

static uint32_t add_vector(Interner *vectors, const Circuit *circuit, uint64_t vector)
{
    g_autofree char *name = bits_format(vector, circuit->input_bits);
    return interner_add(vectors, name, circuit->input_bits);
}

static Sample *way_to_difference(const PairSearch *search, const Circuit *circuit)
{
    const Pair *pairs = (const Pair *)search->pairs->data;
    g_autoptr(Interner) vectors = interner_new();
    g_autoptr(GArray) backwards = g_array_new(false, false, sizeof(uint32_t));
    for (Pair pair = {.parent = search->head, .vector = search->probe->vector}; pair.parent != NONE;
         pair = pairs[pair.parent])
        g_array_append_vals(backwards, &(uint32_t){add_vector(vectors, circuit, pair.vector)}, 1);
    g_autoptr(Alphabet) inputs = interner_alphabet(vectors, (uint32_t *)backwards->data, backwards->len);
    Sample *witness = sample_new(KIND_MEALY, inputs, inputs);
    sample_add_sequence(witness, NONE, 0);
    for (uint32_t step = backwards->len; step--;)
        sample_add_step(witness, g_array_index(backwards, uint32_t, step), NONE);
    return witness;
}

bool circuit_distinguish(const Circuit *a, const Circuit *b, Sample **witness, GError **error)
{
    g_auto(Probe) probe = probe_new();
    g_autoptr(GArray) pairs = g_array_new(false, false, sizeof(Pair));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    PairSearch search = {&probe, pairs, seen, 0, b->states};
    add_pair(&search, (Pair){a->initial, b->initial, NONE, 0});
    for (*witness = NULL; search.head < pairs->len && !*witness && probe.effort >= 0; search.head++) {
        circuit_rows_of(a, g_array_index(pairs, Pair, search.head).a, probe.rows);
        circuit_rows_of(b, g_array_index(pairs, Pair, search.head).b, probe.others);
        if (find_difference(&probe, false, follow_both, &search))
            *witness = way_to_difference(&search, a);
    }
    return *witness || check_effort(&probe, a, error);
}

/* In breadth-first order. */
static GArray *reachable_states(const Circuit *circuit)
{
    GArray *queue = g_array_new(false, false, sizeof(uint32_t));
    g_autofree bool *seen = g_new0(bool, circuit->states);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    g_array_append_val(queue, circuit->initial);
    seen[circuit->initial] = true;
    for (uint32_t head = 0; head < queue->len; head++) {
        circuit_rows_of(circuit, g_array_index(queue, uint32_t, head), rows);
        for (uint32_t i = 0; i < rows->len; i++) {
            const CircuitRow *row = rows->pdata[i];
            if (!seen[row->to])
                g_array_append_val(queue, row->to);
            seen[row->to] = true;
        }
    }
    return queue;
}

static bool enter_one_class(const CircuitRow *row, const CircuitRow *other, void *class_of)
{
    return ((uint32_t *)class_of)[row->to] == ((uint32_t *)class_of)[other->to];
}

/* For each state that differs from the first of its class, adds a vector that shows it. */
static void add_splitters(Probe *probe, const Circuit *circuit, const GArray *states, uint32_t *class_of,
                          Interner *vectors)
{
    g_autofree uint32_t *first = new_nones(circuit->states);
    for (uint32_t i = 0; i < states->len; i++) {
        uint32_t state = g_array_index(states, uint32_t, i);
        if (first[class_of[state]] == NONE) {
            first[class_of[state]] = state;
            continue;
        }
        circuit_rows_of(circuit, first[class_of[state]], probe->rows);
        circuit_rows_of(circuit, state, probe->others);
        if (find_difference(probe, true, enter_one_class, class_of))
            add_vector(vectors, circuit, probe->vector);
    }
}

static Circuit *merge_classes(const Circuit *circuit, const GArray *states, const uint32_t *class_of)
{
    Circuit *merged = circuit_new(circuit->file);
    merged->input_bits = circuit->input_bits;
    merged->output_bits = circuit->output_bits;
    merged->names = g_new0(char *, states->len + 1);
    g_autofree uint32_t *number = new_nones(circuit->states);
    for (uint32_t i = 0; i < states->len; i++) {
        uint32_t class = class_of[g_array_index(states, uint32_t, i)];
        if (number[class] == NONE) {
            number[class] = merged->states++;
            merged->names[number[class]] = g_strdup_printf("s%u", number[class]);
        }
    }
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (uint32_t i = 0; i < states->len; i++) {
        uint32_t state = g_array_index(states, uint32_t, i), from = number[class_of[state]];
        circuit_rows_of(circuit, state, rows);
        for (uint32_t j = 0; j < rows->len; j++) {
            const CircuitRow *row = rows->pdata[j];
            g_autofree char *input = cube_format(row->input, circuit->input_bits);
            if (g_hash_table_add(seen, g_strdup_printf("%s %u %s", input, from, row->output)))
                circuit_add_row(
                    merged, (CircuitRow){row->input, from, number[class_of[row->to]], row->output, NONE, 0});
        }
    }
    /* A state exists only by standing in a row. */
    g_autofree char *any_output = g_strnfill(circuit->output_bits, '-');
    if (!merged->rows->len)
        circuit_add_row(merged, (CircuitRow){{0}, 0, NONE, any_output, NONE, 0});
    circuit_sort(merged);
    return merged;
}

/* Minimises a table of some vectors, and adds vectors until the cubes bear out its classes. */
Circuit *circuit_minimise(const Circuit *circuit, const Alphabet *likely, GError **error)
{
    g_auto(Probe) probe = probe_new();
    g_autoptr(GArray) states = reachable_states(circuit);
    g_autoptr(Interner) vectors = interner_new();
    for (uint32_t input = 0; input < likely->size; input++)
        interner_add(vectors, likely->names[input], circuit->input_bits);
    for (;;) {
        g_autoptr(Alphabet) inputs = interner_alphabet(vectors, NULL, 0);
        g_autoptr(Machine) table =
            circuit_tabulate(circuit, inputs, inputs->names, DONT_CARES_AS_ZERO, error);
        if (!table)
            return NULL;
        probe.effort -= EFFORT_OF_A_TRANSITION * (int64_t)machine_transitions(table);
        g_autofree uint32_t *class_of = machine_classes(table, &(uint32_t){0});
        add_splitters(&probe, circuit, states, class_of, vectors);
        if (!check_effort(&probe, circuit, error))
            return NULL;
        if (interner_size(vectors) == inputs->size)
            return merge_classes(circuit, states, class_of);
    }
}
