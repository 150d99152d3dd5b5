#include "support/test.h"

#include "automata/simulate.h"
#include "learn/evolve/beam/beam.h"
#include "learn/evolve/beam/fold_board.h"
#include "learn/evolve/beam/word_survey.h"
#include "support/learning.h"

enum { MOST_STATES = 40 };

typedef struct {
    Sample *sample;
    PrefixTree *prefixes;
    SampleTree *tree;
    WordList *words;
    Random random;
} Fixture;

static Fixture fixture_new(SampleRecipe recipe, uint64_t seed)
{
    Fixture fixture = {.random = {seed}};
    fixture.sample = cook_sample(&recipe, &fixture.random);
    fixture.prefixes = prefix_tree_new(fixture.sample, NULL);
    fixture.tree = sample_tree_new(fixture.prefixes, fixture.sample, 0);
    fixture.words = word_list_new(fixture.tree);
    return fixture;
}

static void fixture_clear(Fixture *fixture)
{
    word_list_free(fixture->words);
    sample_tree_free(fixture->tree);
    prefix_tree_free(fixture->prefixes);
    sample_free(fixture->sample);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fixture, fixture_clear)

static Board *board_new(const Fixture *fixture, bool on_words)
{
    return on_words ? word_board_new(fixture->words, &fixture->tree->model->tables, MOST_STATES)
                    : fold_board_new(fixture->tree);
}

/* Runs every word on the partial machine, and adds up those that stop where and as another did. */
static Bits plain_evidence(const Fixture *fixture, const Machine *partial)
{
    const TreeStep *steps = fixture->tree->steps;
    g_autofree uint32_t *states = sample_tree_run(fixture->tree, partial);
    g_autoptr(GHashTable) labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Bits evidence = 0;
    for (uint32_t end = 0; end < fixture->tree->size; end++) {
        if (steps[end].label == NONE)
            continue;
        GString *key = g_string_new("");
        uint32_t step = end;
        for (; states[step] == NONE; step = steps[step].parent)
            g_string_append_printf(key, "%u ", steps[step].input);
        g_string_append_printf(key, "from %u", states[step]);
        Label *label = &fixture->prefixes->labels[steps[end].label];
        const Label *met = g_hash_table_lookup(labels, key->str);
        g_hash_table_insert(labels, g_string_free(key, false), label);
        if (met && met != label)
            return CONTRADICTION;
        evidence += met ? fixture->words->evidence[label->output == ACCEPT] : 0;
    }
    return evidence;
}

static Bits plain_evidence_on(const Fixture *fixture, const Board *board)
{
    g_autoptr(Machine) partial = board->rules->machine(board);
    return plain_evidence(fixture, partial);
}

/* The two kinds of instruction must agree. */
static Outlook survey_both_ways(Board *board, Merge *merges)
{
    Prior prior = {-5 * BIT, -BIT};
    Outlook plain = word_survey_plain((WordBoard *)board, prior);
    for (uint32_t i = 0; i < plain.merge_count; i++)
        merges[i] = plain.merges[i];
    Outlook outlook = board->rules->survey(board, prior, 0);
    assert_int_equal(outlook.open, plain.open);
    assert_int_equal(outlook.promise, plain.promise);
    assert_int_equal(outlook.merge_count, plain.merge_count);
    for (uint32_t i = 0; i < plain.merge_count; i++) {
        assert_int_equal(outlook.merges[i].state, merges[i].state);
        assert_int_equal(outlook.merges[i].evidence, merges[i].evidence);
    }
    outlook.merges = merges;
    return outlook;
}

typedef struct {
    uint32_t exact, too_low, sieved_out, finished;
} Counts;

/* Tries every state, and returns one that fits, or PROMOTE. */
static uint32_t check_merges(Fixture *fixture, Board *board, const Outlook *outlook, Counts *counts)
{
    Bits before = plain_evidence_on(fixture, board);
    uint32_t listed = 0, fitting = 1, chosen = PROMOTE;
    for (uint32_t state = 0; state < board->states; state++) {
        Bits evidence = board->rules->decide(board, outlook->open, state);
        Bits after = plain_evidence_on(fixture, board);
        board->rules->undo(board);
        assert_int_equal(evidence, after == CONTRADICTION ? after : after - before);
        if (listed == outlook->merge_count || outlook->merges[listed].state != state) {
            assert_int_equal(evidence, CONTRADICTION);
            counts->sieved_out++;
            continue;
        }
        Bits foretold = outlook->merges[listed++].evidence;
        if (evidence == CONTRADICTION)
            continue;
        assert_true(foretold <= evidence);
        counts->exact += evidence && foretold == evidence;
        counts->too_low += foretold < evidence;
        chosen = random_below(&fixture->random, ++fitting) ? chosen : state;
    }
    assert_int_equal(listed, outlook->merge_count);
    return chosen;
}

TEST(the_word_board_counts_what_running_every_word_shows)
{
    Counts counts = {0};
    for (uint64_t seed = 0; seed < 40; seed++) {
        SampleRecipe recipe = {KIND_DFA, 2 + seed % 9, 1 + seed % 3, 2, seed % 8 == 7 ? 400 : 5 + 2 * seed,
                               11};
        g_auto(Fixture) fixture = fixture_new(recipe, seed);
        Board *board = board_new(&fixture, true);
        Merge merges[MOST_STATES] = {0};
        Outlook outlook;
        while ((outlook = survey_both_ways(board, merges)).open != NONE && board->states < 14)
            board->rules->decide(board, outlook.open, check_merges(&fixture, board, &outlook, &counts));
        if (outlook.open == NONE) {
            g_autoptr(Machine) machine = board->rules->machine(board);
            assert_int_equal(simulate_errors(machine, fixture.sample).wrong_outputs, 0);
            counts.finished++;
        }
        board_free(board);
    }
    assert_true(counts.finished >= 10 && counts.sieved_out > 500);
    assert_true(counts.too_low > 0 && counts.exact > counts.too_low);
}

static Machine *search_on(const Fixture *fixture, bool on_words, uint32_t threads, BeamPlan plan,
                          Meter *meter)
{
    Board *boards[4] = {0};
    for (uint32_t worker = 0; worker < threads; worker++)
        boards[worker] = board_new(fixture, on_words);
    plan.batch = 16;
    plan.tables = &fixture->tree->model->tables;
    Machine *machine = beam_search(boards, threads, &plan, &(Random){1}, meter);
    for (uint32_t worker = 0; worker < threads; worker++) {
        assert_int_equal(boards[worker]->states, 1);
        board_free(boards[worker]);
    }
    return machine;
}

TEST(a_beam_that_drops_nothing_finds_the_minimum)
{
    g_autoptr(Search) unlimited = search_new(&(SearchLimits){0});
    for (uint64_t seed = 0; seed < 40; seed++) {
        Kind kind = seed % 2 ? KIND_DFA : seed / 2 % 3;
        g_auto(Fixture) fixture =
            fixture_new((SampleRecipe){kind, 4, 2, 2, kind == KIND_DFA ? 16 : 4, 6}, seed);
        g_autoptr(Search) exact =
            run_method("exact", "upper_bound=edsm", (Task){fixture.sample}, (SearchLimits){0});
        BeamPlan plan = {.states = 4, .width = 100000, .most_states = 4};
        g_autoptr(Machine) machine = search_on(&fixture, seed % 2, 1, plan, &(Meter){unlimited});
        assert_int_equal(machine->states, search_result(exact)->states);
        assert_int_equal(simulate_errors(machine, fixture.sample).wrong_outputs, 0);
    }
}

TEST(threads_change_neither_a_beams_answer_nor_its_effort)
{
    g_autoptr(Search) unlimited = search_new(&(SearchLimits){0});
    for (uint64_t seed = 0; seed < 6; seed++) {
        g_auto(Fixture) fixture = fixture_new((SampleRecipe){KIND_DFA, 20, 2, 2, 90, 10}, seed);
        BeamPlan plan = {.states = 12, .width = seed < 2 ? 5000 : 300, .most_states = 30, .wide_levels = 8};
        bool cut_short = seed >= 4;
        Meter alone = {unlimited, .rationed = cut_short, .allowance = 3000}, together = alone;
        g_autoptr(Machine) first = search_on(&fixture, seed % 2, 1, plan, &alone);
        g_autoptr(Machine) second = search_on(&fixture, seed % 2, 2 + seed % 3, plan, &together);
        assert_int_equal(alone.work, together.work);
        assert_int_equal(alone.evaluations, together.evaluations);
        assert_int_equal(alone.stopped, cut_short);
        assert_int_equal(!first, !second);
        if (!cut_short)
            assert_same_tables(first, second);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_word_board_counts_what_running_every_word_shows),
        cmocka_unit_test(a_beam_that_drops_nothing_finds_the_minimum),
        cmocka_unit_test(threads_change_neither_a_beams_answer_nor_its_effort),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
