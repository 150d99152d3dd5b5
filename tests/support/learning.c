#include "support/test.h"

#include "learn/registry.h"
#include "support/learning.h"

Sample *cook_sample(const SampleRecipe *recipe, Random *random)
{
    g_autoptr(Alphabet) inputs = alphabet_numbered(recipe->inputs);
    g_autoptr(Alphabet) outputs = alphabet_numbered(recipe->outputs);
    g_autoptr(Machine) table = machine_new(recipe->kind, recipe->states, inputs, outputs);
    for (size_t transition = 0; transition < machine_transitions(table); transition++)
        table->next[transition] = random_below(random, recipe->states);
    for (size_t slot = 0; slot < machine_slots(table); slot++)
        table->output[slot] = random_below(random, recipe->outputs);

    Sample *sample = sample_new(recipe->kind, inputs, outputs);
    for (uint32_t sequence = 0; sequence < recipe->sequences; sequence++) {
        uint32_t length = random_below(random, recipe->longest + 1), state = 0;
        sample_add_sequence(sample, machine_initial_output(table), sequence + 1);
        for (uint32_t step = 0; step < length; step++) {
            uint32_t input = random_below(random, recipe->inputs);
            size_t transition = machine_transition(table, state, input);
            sample_add_step(sample, input, machine_step_output(table, transition));
            state = table->next[transition];
        }
        for (uint32_t position = 0; position <= length; position++) {
            uint32_t *output = sample_output_at(sample, sequence, position);
            if (recipe->kind == KIND_DFA ? position < length : random_chance(random, recipe->unknown))
                *output = NONE;
            else if (recipe->contradictory && *output != NONE)
                *output = random_below(random, recipe->outputs);
        }
    }
    return sample;
}

Sample *shuffle_sample(const Sample *sample, Random *random)
{
    g_autofree uint32_t *order = g_new(uint32_t, sample->sequences);
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++)
        order[sequence] = sequence;
    random_shuffle(random, order, sample->sequences);
    return sample_select(sample, order, sample->sequences);
}

Search *run_method(const char *name, const char *settings, Task task, SearchLimits limits)
{
    g_autoptr(GError) error = NULL;
    const Method *method = method_find(name, &error);
    assert_no_error(error);
    g_autoptr(Settings) resolved = method_settings(method);
    g_auto(GStrv) assignments = g_strsplit(settings ? settings : "", " ", -1);
    for (char **assignment = assignments; *assignment; assignment++)
        assert_true(settings_assign(resolved, *assignment, &error));
    assert_true(method_resolve(method, resolved, &error));
    task.settings = resolved;
    task.jobs = MAX(task.jobs, 1);
    Search *search = search_new(&limits);
    method->learn(&task, search, &error);
    assert_no_error(error);
    return search;
}

void assert_same_tables(const Machine *a, const Machine *b)
{
    assert_int_equal(a->states, b->states);
    assert_int_equal(a->initial, b->initial);
    assert_memory_equal(a->next, b->next, machine_transitions(a) * sizeof *a->next);
    assert_memory_equal(a->output, b->output, machine_slots(a) * sizeof *a->output);
}
