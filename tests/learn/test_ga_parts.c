#include "support/test.h"

#include "automata/draw_sample.h"
#include "automata/random_machine.h"
#include "automata/simulate.h"
#include "learn/ga/decode.h"
#include "learn/ga/kernel/scorer.h"
#include "learn/ga/layout.h"
#include "learn/ga/mutation.h"
#include "learn/ga/rescorer.h"

#include <math.h>

enum { MAX_GENES = 256 };

extern const Encoding encoding_bits, encoding_transitions, encoding_canonical;
extern const Crossover crossover_none, crossover_one_point, crossover_two_point, crossover_uniform,
    crossover_graph;
extern const Selection selection_roulette, selection_rank, selection_tournament;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Layout, layout_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Objective, objective_free)

static Sample *some_sample(Kind kind, Random *random)
{
    g_autoptr(Machine) target = random_machine(kind, 6, 2 + random_below(random, 2), 3, random, NULL);
    Sample *sample = draw_sample(target, &(SampleShape){.sequences = 12, .length = 9}, random, NULL);
    for (uint32_t step = 0; step < sample->steps; step += 7)
        sample->output[step] = NONE;
    return sample;
}

static uint64_t plain_loss(const Objective *objective, const Gene *genome)
{
    Gene copy[MAX_GENES];
    uint64_t loss;
    memcpy(copy, genome, objective->shape.stride * sizeof *copy);
    Scorer *scorer = scorer_new(objective, &(KernelChoice){kernel_at(0)}, 1);
    scorer_run(scorer, copy, 1, &loss);
    scorer_free(scorer);
    return loss;
}

TEST(losses_are_the_simulators_errors)
{
    Random random = {1};
    for (uint32_t round = 0; round < 120; round++) {
        g_autoptr(Sample) sample = some_sample(round % 3, &random);
        g_autoptr(Tape) tape = tape_from_sample(sample, NULL);
        bool bitwise = round % 2;
        Fitness fitness = round % 4 == 2 ? FITNESS_MAJORITY : FITNESS_MATCHES;
        g_autoptr(Objective) objective = objective_new(tape, 1 + round % 11, fitness, bitwise);
        g_autoptr(Layout) layout = layout_new(&objective->shape, bitwise);
        Gene genome[MAX_GENES];
        genome_randomise(layout, genome, &random);
        g_autoptr(Machine) machine = genome_decode(objective, genome, sample);
        assert_int_equal(plain_loss(objective, genome), simulate_errors(machine, sample).wrong_outputs);
    }
}

TEST(each_fitness_on_an_example)
{
    g_autoptr(Alphabet) inputs = alphabet_numbered(1);
    g_autoptr(Alphabet) outputs = alphabet_new((const char *[]){"000", "111"}, 2, NULL);
    g_autoptr(Sample) sample = sample_new(KIND_MEALY, inputs, outputs);
    sample_add_sequence(sample, NONE, 0);
    for (uint32_t step = 0; step < 4; step++)
        sample_add_step(sample, 0, step == 1);
    g_autoptr(Tape) tape = tape_from_sample(sample, NULL);
    const Gene answers_001[GENOME_PADDING] = {1 << GENE_OUTPUT_SHIFT};
    const struct {
        Fitness fitness;
        bool bitwise;
        double loss;
    } cases[] = {
        {FITNESS_MATCHES, true, 1 + 2 + 1 + 1},
        {FITNESS_MATCHES, false, 3},
        {FITNESS_MAJORITY, false, 1},
        {FITNESS_PREFIX, true, 4},
        {FITNESS_PREFIX, false, 3},
        {FITNESS_ENTROPY, false, 8 - 3 * log2(3)},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Objective) objective = objective_new(tape, 1, cases[i].fitness, cases[i].bitwise);
        double unit = cases[i].fitness == FITNESS_ENTROPY ? FIXED_LOG_ONE : 1;
        assert_float_equal((double)plain_loss(objective, answers_001) / unit, cases[i].loss, 0.001);
    }
}

TEST(rescoring_equals_scoring_afresh)
{
    Random random = {2};
    for (uint32_t round = 0; round < 72; round++) {
        const Encoding *encoding = round / 12 % 2 ? &encoding_bits : &encoding_transitions;
        g_autoptr(Sample) sample = some_sample(round % 3, &random);
        g_autoptr(Tape) tape = tape_from_sample(sample, NULL);
        g_autoptr(Objective) objective = objective_new(tape, 1 + round % 13, round % 4, encoding->bitwise);
        g_autoptr(Layout) layout = layout_new(&objective->shape, encoding->bitwise);
        Rescorer *rescorer = rescorer_new(objective);
        Gene genome[MAX_GENES];
        for (uint32_t step = 0; step < 200; step++) {
            if (step % 100 == 0) {
                genome_randomise(layout, genome, &random);
                assert_int_equal(rescorer_start(rescorer, genome), plain_loss(objective, genome));
            }
            uint32_t gene = encoding->mutate(layout, genome, random_below(&random, layout->loci), &random);
            assert_int_equal(rescorer_try(rescorer, genome, gene), plain_loss(objective, genome));
            if (random_below(&random, 2)) {
                rescorer_keep(rescorer, genome, gene);
            } else {
                rescorer_undo(rescorer);
                genome[gene] = rescorer_genome(rescorer)[gene];
            }
        }
        rescorer_free(rescorer);
    }
}

static Layout *layout_for(uint32_t states, bool bitwise)
{
    Shape shape = shape_of(states, 2, 2, 3);
    return layout_new(&shape, bitwise);
}

static void shuffle_states(const Shape *shape, const Gene *genome, Gene *shuffled, Random *random)
{
    uint32_t number[MAX_GENES];
    for (uint32_t state = 0; state < shape->states; state++)
        number[state] = state;
    random_shuffle(random, number + 1, shape->states - 1);
    memset(shuffled, 0, shape->stride * sizeof *shuffled);
    for (uint32_t gene = 0; gene < shape->genes; gene++)
        shuffled[number[gene / 2] * 2 + gene % 2] = number[genome[gene]];
}

TEST(canonical_ignores_numbering_and_unreachable_states)
{
    Random random = {3};
    for (uint32_t states = 2; states < 40; states++) {
        g_autoptr(Layout) layout = layout_for(states, false);
        Gene genome[MAX_GENES], other[MAX_GENES], shuffled[MAX_GENES];
        genome_randomise(layout, genome, &random);
        for (uint32_t gene = 0; gene < 2 * states; gene++)
            genome[gene] %= states - 1;
        genome_copy(layout, genome, other);
        other[2 * states - 1] = states - 1;
        shuffle_states(&layout->shape, other, shuffled, &random);
        encoding_canonical.normalise(layout, genome);
        encoding_canonical.normalise(layout, shuffled);
        assert_memory_equal(genome, shuffled, layout->shape.stride * sizeof *genome);
    }
}

TEST(graph_crossover_aligns_by_structure)
{
    Random random = {4};
    uint32_t novel = 0;
    for (uint32_t round = 0; round < 200; round++) {
        g_autoptr(Layout) layout = layout_for(1 + round % 20, false);
        size_t bytes = layout->shape.stride * sizeof(Gene);
        Gene mother[MAX_GENES], father[MAX_GENES], twin[MAX_GENES], child[MAX_GENES], twins_child[MAX_GENES];
        genome_randomise(layout, mother, &random);
        shuffle_states(&layout->shape, mother, twin, &random);
        crossover_graph.cross(layout, mother, twin, child, &random);
        assert_memory_equal(child, mother, bytes);

        genome_randomise(layout, father, &random);
        shuffle_states(&layout->shape, father, twin, &random);
        crossover_graph.cross(layout, mother, father, child, &(Random){round});
        crossover_graph.cross(layout, mother, twin, twins_child, &(Random){round});
        assert_memory_equal(child, twins_child, bytes);
        novel += memcmp(child, mother, bytes) != 0 && memcmp(child, father, bytes) != 0;
    }
    assert_in_range(novel, 140, 200);
}

static uint32_t locus_value(const Layout *layout, const Gene *genome, uint32_t locus)
{
    Gene gene = genome[layout->position[locus] / GENE_BITS];
    return layout->bitwise ? gene >> layout->position[locus] % GENE_BITS & 1 : gene;
}

TEST(string_crossovers_cut_as_often_as_they_say)
{
    const struct {
        const Crossover *crossover;
        uint32_t fewest, most;
    } cases[] = {{&crossover_none, 0, 0},
                 {&crossover_one_point, 1, 1},
                 {&crossover_two_point, 1, 2},
                 {&crossover_uniform, 8, 300}};
    for (uint32_t round = 0; round < 400; round++) {
        g_autoptr(Layout) layout = layout_for(21, round / 4 % 2);
        Gene zeros[MAX_GENES] = {0}, ones[MAX_GENES] = {0}, child[MAX_GENES], sibling[MAX_GENES];
        for (uint32_t locus = 0; locus < layout->loci; locus++)
            ones[layout->position[locus] / GENE_BITS] |= 1U << layout->position[locus] % GENE_BITS;
        cases[round % 4].crossover->cross(layout, zeros, ones, child, &(Random){round});
        cases[round % 4].crossover->cross(layout, ones, zeros, sibling, &(Random){round});
        uint32_t cuts = 0;
        for (uint32_t locus = 0; locus < layout->loci; locus++) {
            assert_int_equal(locus_value(layout, child, locus) + locus_value(layout, sibling, locus), 1);
            cuts += locus && locus_value(layout, child, locus) != locus_value(layout, child, locus - 1);
        }
        assert_in_range(cuts, cases[round % 4].fewest, cases[round % 4].most);
    }
}

TEST(selections_draw_with_the_textbook_chances)
{
    enum { DRAWS = 100000 };
    const struct {
        const Selection *selection;
        double chance[4];
    } cases[] = {
        {&selection_roulette, {0.3, 0, 0.6, 0.1}},
        {&selection_rank, {9 / 32., 5 / 32., 11 / 32., 7 / 32.}},
        {&selection_tournament, {19 / 64., 1 / 64., 37 / 64., 7 / 64.}},
    };
    Candidates candidates = {&(Objective){.worst = 10}, (uint64_t[]){7, 10, 4, 9}, 4, 3, 1.5,
                             (uint64_t[4]){0}};
    g_autofree uint32_t *parents = g_new(uint32_t, DRAWS);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        double drawn[4] = {0};
        cases[i].selection->select(&candidates, parents, DRAWS, &(Random){5});
        for (size_t draw = 0; draw < DRAWS; draw++)
            drawn[parents[draw]]++;
        for (size_t individual = 0; individual < 4; individual++)
            assert_float_equal(drawn[individual] / DRAWS, cases[i].chance[individual], 0.006);
    }
}

TEST(mutation_flips_as_many_bits_as_asked)
{
    enum { CHILDREN = 20000 };
    g_autoptr(Layout) layout = layout_for(16, true);
    const double cases[][2] = {{1, 0}, {0.25, 0}, {0, 0.002}, {0, 0.05}, {0, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Mutation mutation;
        mutation_init(&mutation, &encoding_bits, layout, cases[i][0], cases[i][1]);
        g_autofree Gene *genomes = g_new0(Gene, (size_t)CHILDREN * layout->shape.stride);
        mutation_apply(&mutation, genomes, CHILDREN, &(Random){6});
        double flipped = 0, expected = cases[i][0] + cases[i][1] * layout->loci;
        for (uint32_t gene = 0; gene < CHILDREN * layout->shape.stride; gene++)
            flipped += __builtin_popcount(genomes[gene]);
        assert_float_equal(flipped / CHILDREN, expected, 4 * sqrt(expected / CHILDREN));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(losses_are_the_simulators_errors),
        cmocka_unit_test(each_fitness_on_an_example),
        cmocka_unit_test(rescoring_equals_scoring_afresh),
        cmocka_unit_test(canonical_ignores_numbering_and_unreachable_states),
        cmocka_unit_test(graph_crossover_aligns_by_structure),
        cmocka_unit_test(string_crossovers_cut_as_often_as_they_say),
        cmocka_unit_test(selections_draw_with_the_textbook_chances),
        cmocka_unit_test(mutation_flips_as_many_bits_as_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
