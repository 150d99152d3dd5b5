#include "support/test.h"

#include "automata/draw_sample.h"
#include "automata/random_machine.h"
#include "learn/evolve/gibbs/blockers.h"
#include "learn/evolve/gibbs/outline.h"
#include "learn/evolve/gibbs/remerge.h"
#include "support/learning.h"

#include <math.h>

typedef struct {
    Sample *sample;
    PrefixTree *prefixes;
    SampleTree *tree;
    Quotient *quotient;
    Random random;
} Fixture;

/* All kinds, with rows and with hashing, with noise and without. */
static Fixture fixture_new(uint64_t seed)
{
    Fixture fixture = {.random = {seed}};
    bool noisy = seed / 3 % 2;
    SampleRecipe recipe = {seed % 3, 3,    seed / 6 % 2 ? 20 : 2, seed % 3 == KIND_DFA ? 2 : 3, 25, 12,
                           0.3,      noisy};
    fixture.sample = cook_sample(&recipe, &fixture.random);
    fixture.prefixes = prefix_tree_new(fixture.sample, NULL);
    fixture.tree = sample_tree_new(fixture.prefixes, fixture.sample, noisy ? 0.1 : 0);
    fixture.quotient = quotient_new(fixture.tree);
    assert_true(quotient_load(fixture.quotient, NULL));
    return fixture;
}

static void fixture_clear(Fixture *fixture)
{
    quotient_free(fixture->quotient);
    sample_tree_free(fixture->tree);
    prefix_tree_free(fixture->prefixes);
    sample_free(fixture->sample);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fixture, fixture_clear)

static uint32_t random_step(Fixture *fixture)
{
    return 1 + random_below(&fixture->random, fixture->tree->size - 1);
}

static bool is_in_branch(const Quotient *quotient, uint32_t node)
{
    for (uint32_t i = 0; i < quotient->top_count; i++)
        for (uint32_t step = quotient->tops[i]; step < quotient->tree->steps[quotient->tops[i]].end; step++)
            if (quotient->place[step].node == node)
                return true;
    return false;
}

static void make_random_move(Fixture *fixture)
{
    Quotient *quotient = fixture->quotient;
    quotient_cut(quotient, quotient->place[random_step(fixture)].edge);
    uint32_t node = quotient->place[random_step(fixture) - 1].node;
    bool keep = is_in_branch(quotient, node) || quotient_graft(quotient, node);
    (keep ? quotient_keep : quotient_restore)(quotient);
}

/* The cost of the labels in floating point, straight from the definition. */
static double plain_cost(const Fixture *fixture, const Machine *machine)
{
    const SampleTree *tree = fixture->tree;
    uint32_t labels = fixture->prefixes->label_count;
    g_autofree uint32_t *states = sample_tree_run(tree, machine);
    g_autofree uint32_t *votes = g_new0(uint32_t, machine_slots(machine) * labels);
    for (uint32_t step = 0; step < tree->size; step++) {
        const TreeStep *at = &tree->steps[step];
        assert_int_not_equal(states[step], NONE);
        if (at->label != NONE)
            votes[(tree->mealy ? machine_transition(machine, states[at->parent], at->input) : states[step]) *
                      labels +
                  at->label] += tree->votes[step];
    }
    double cost = 0, odds = tree->model->noisy ? exp2((double)tree->model->error_cost / BIT) : INFINITY;
    for (size_t slot = 0; slot < machine_slots(machine); slot++) {
        const uint32_t *row = &votes[slot * labels];
        double total = 0, likelihood = 0, unseen = 1;
        for (uint32_t label = 0; label < labels; label++)
            total += row[label];
        for (uint32_t label = 0; label < labels; label++) {
            double chance = row[label] ? (double)tree->model->chance[label] / CERTAINTY : 0;
            likelihood += chance * pow(odds, row[label] - total);
            unseen -= chance;
        }
        cost -= log2(likelihood + unseen * pow(odds, -total));
    }
    return cost;
}

TEST(costs_and_merges_follow_every_move)
{
    uint32_t merges = 0;
    for (uint64_t seed = 0; seed < 36; seed++) {
        g_auto(Fixture) fixture = fixture_new(seed);
        for (int move = 0; move < 200; move++) {
            make_random_move(&fixture);
            if (move % 20)
                continue;
            g_autoptr(Machine) machine = quotient_machine(fixture.quotient);
            uint32_t edges = 0;
            for (size_t transition = 0; transition < machine_transitions(machine); transition++)
                edges += machine->next[transition] != NONE;
            assert_int_equal(fixture.quotient->merges, edges + 1 - machine->states);
            /* Each slot is rounded by less than a hundredth of a bit. */
            assert_true(fabs((double)fixture.quotient->tally.cost / BIT - plain_cost(&fixture, machine)) <
                        0.01 * fixture.tree->size);
            merges += fixture.quotient->merges;
        }
    }
    assert_true(merges > 1000);
}

TEST(restoring_and_reloading_change_nothing)
{
    for (uint64_t seed = 0; seed < 36; seed++) {
        g_auto(Fixture) fixture = fixture_new(seed);
        Quotient *quotient = fixture.quotient;
        for (int round = 0; round < 40; round++) {
            make_random_move(&fixture);
            make_random_move(&fixture);
            g_autoptr(Machine) before = quotient_machine(quotient);
            Bits cost = quotient_cost(quotient, BIT);
            quotient_cut(quotient, quotient->place[random_step(&fixture)].edge);
            quotient_graft(quotient, ROOT_NODE);
            quotient_restore(quotient);
            g_autoptr(Machine) after = quotient_machine(quotient);
            assert_same_tables(before, after);
            assert_int_equal(quotient_cost(quotient, BIT), cost);
            assert_true(quotient_load(quotient, before));
            assert_int_equal(quotient_cost(quotient, BIT), cost);
        }
    }
}

TEST(a_scan_keeps_every_graft_that_fits_and_never_overrates_it)
{
    uint32_t grafts = 0, exact = 0, refused = 0;
    for (uint64_t seed = 0; seed < 72; seed++) {
        g_auto(Fixture) fixture = fixture_new(seed);
        Quotient *quotient = fixture.quotient;
        g_autoptr(Scan) scan = scan_new(quotient);
        for (int round = 0; round < 200 && !fixture.tree->model->noisy; round++) {
            quotient_cut(quotient, quotient->place[random_step(&fixture)].edge);
            uint32_t node = quotient->place[random_step(&fixture) - 1].node, found;
            const Ranked *result = scan_branch(scan, &node, 1, NO_NODE, 0, &found, &(Meter){0});
            Bits before = quotient->tally.cost;
            if (is_in_branch(quotient, node)) {
                assert_int_equal(found, 0);
            } else if (quotient_graft(quotient, node)) {
                assert_int_equal(found, 1);
                assert_in_range(result->key, 0, before - quotient->tally.cost);
                grafts++;
                exact += result->key == before - quotient->tally.cost;
                quotient_keep(quotient);
                continue;
            } else {
                refused += !found;
            }
            quotient_restore(quotient);
        }
    }
    assert_true(grafts > 1000 && exact > grafts * 9 / 10 && refused > 500);
}

/* Cuts a random edge, and returns a random node outside the branch. */
static uint32_t cut_and_pick(Fixture *fixture)
{
    Quotient *quotient = fixture->quotient;
    quotient_cut(quotient, quotient->place[random_step(fixture)].edge);
    uint32_t node = quotient->place[random_step(fixture) - 1].node;
    return is_in_branch(quotient, node) ? ROOT_NODE : node;
}

TEST(outlines_and_scans_see_clashes_only_in_grafts_that_fail)
{
    uint32_t by_outline = 0, by_scan = 0;
    uint64_t work = 0;
    for (uint64_t seed = 0; seed < 72; seed++) {
        g_auto(Fixture) fixture = fixture_new(seed);
        Quotient *quotient = fixture.quotient;
        g_autoptr(Scan) scan = scan_new(quotient);
        for (int round = 0; round < 200; round++) {
            uint32_t node = cut_and_pick(&fixture), top = quotient->place[quotient->tops[0]].node, found;
            const Ranked *result = scan_branch(scan, &node, 1, NO_NODE, UINT32_MAX, &found, &(Meter){0});
            bool scanned = found && result->detail;
            bool outlined =
                outline_clashes(outline_of(quotient, node, &work), outline_of(quotient, top, &work));
            bool fits = quotient_graft(quotient, node);
            assert_false(fits && (scanned || outlined));
            by_scan += scanned;
            by_outline += outlined;
            (fits ? quotient_keep : quotient_restore)(quotient);
        }
    }
    assert_true(by_scan > 500 && by_outline > by_scan / 2);
}

/* Whether a sequence of the graft takes `edge`, and meets a wrong label there or later. */
static bool leads_to_clash(const Quotient *quotient, uint32_t edge)
{
    const SampleTree *tree = quotient->tree;
    for (uint32_t step = quotient->first_step[edge]; step; step = quotient->place[step].later) {
        for (uint32_t below = step + tree->mealy; below < tree->steps[step].end; below++) {
            const Place *place = &quotient->place[below];
            uint32_t label = tree->steps[below].label;
            if (label != NONE &&
                label != tally_label(&quotient->tally, tree->mealy ? place->edge : place->node))
                return true;
        }
    }
    return false;
}

TEST(blockers_are_distinct_merges_on_the_way_to_a_clash)
{
    uint32_t blamed = 0;
    uint64_t work = 0;
    for (uint64_t seed = 0; seed < 72; seed++) {
        g_auto(Fixture) fixture = fixture_new(seed);
        Quotient *quotient = fixture.quotient;
        for (int round = 0; round < 200; round++) {
            bool fits = quotient_graft(quotient, cut_and_pick(&fixture));
            Blockers blockers = {0};
            if (!fits)
                blockers_find(&blockers, quotient, &fixture.random, &work);
            for (uint32_t i = 0; i < blockers.count; i++) {
                const Place *place = &quotient->place[blockers.steps[i]];
                assert_true(quotient->entries[place->node] > 1 && leads_to_clash(quotient, place->edge));
                for (uint32_t j = 0; j < i; j++)
                    assert_int_not_equal(quotient->place[blockers.steps[j]].edge, place->edge);
            }
            blamed += blockers.count;
            (fits ? quotient_keep : quotient_restore)(quotient);
        }
    }
    assert_true(blamed > 500);
}

/* Without eviction it does not catch on, or ends with many copies of states. */
TEST(remerging_learns_from_under_twice_the_bits_of_the_target)
{
    for (uint64_t seed = 0; seed < 3; seed++) {
        g_auto(Fixture) fixture = {.random = {seed}};
        g_autoptr(Machine) target = random_machine(KIND_MEALY, 256, 2, 2, &fixture.random, NULL);
        fixture.sample = draw_sample(target, &(SampleShape){DESIGN_RANDOM, 200, 30}, &fixture.random, NULL);
        fixture.prefixes = prefix_tree_new(fixture.sample, NULL);
        fixture.tree = sample_tree_new(fixture.prefixes, fixture.sample, 0);
        g_autoptr(Remerger) remerger = remerger_new(fixture.tree);
        g_autoptr(Search) search = search_new(&(SearchLimits){0});
        g_autoptr(Machine) machine =
            remerge(remerger, NULL, &(RemergePlan){256, 100, 1000}, &fixture.random, &(Meter){search});
        assert_in_range(machine->states, 1, 310);
    }
}

TEST(fixed_point_logarithms_are_close)
{
    BitTables tables;
    bit_tables_fill(&tables);
    for (uint64_t value = 1; value < UINT64_MAX / 4; value += 1 + value / 7)
        assert_true(fabs((double)bits_of(&tables, value) / BIT - log2((double)value)) < 0.01);
    for (Bits cost = 0; cost < (Bits)40 * BIT; cost += 7)
        assert_true(fabs((double)chance_of_bits(&tables, cost) / CERTAINTY - exp2(-(double)cost / BIT)) <
                    1e-6);
}

TEST(selecting_agrees_with_sorting)
{
    Random random = {1};
    for (int round = 0; round < 2000; round++) {
        Ranked entries[40], sorted[40];
        size_t count = 1 + random_below(&random, 40), wanted = 1 + random_below(&random, 44);
        for (size_t i = 0; i < count; i++)
            entries[i] = sorted[i] = (Ranked){random_below(&random, 12)};
        ranking_sort(sorted, count);
        size_t kept = ranking_select(entries, count, wanted);
        assert_int_equal(kept, MIN(count, wanted));
        assert_int_equal(entries[kept - 1].key, sorted[kept - 1].key);
        ranking_sort(entries, kept);
        assert_memory_equal(entries, sorted, kept * sizeof *entries);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(costs_and_merges_follow_every_move),
        cmocka_unit_test(restoring_and_reloading_change_nothing),
        cmocka_unit_test(a_scan_keeps_every_graft_that_fits_and_never_overrates_it),
        cmocka_unit_test(outlines_and_scans_see_clashes_only_in_grafts_that_fail),
        cmocka_unit_test(blockers_are_distinct_merges_on_the_way_to_a_clash),
        cmocka_unit_test(remerging_learns_from_under_twice_the_bits_of_the_target),
        cmocka_unit_test(fixed_point_logarithms_are_close),
        cmocka_unit_test(selecting_agrees_with_sorting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
