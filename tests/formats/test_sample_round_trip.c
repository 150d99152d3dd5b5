#include "base/random.h"
#include "formats/document.h"
#include "support/test.h"

#include <string.h>

static const char *const NAMES[] = {
    "a",   "0",       "1",       "-1",     "+",    "-",     "?",       "#",         "é€",
    "007", "=1+1",    "'=a",     "'",      "a,b",  "a;b",   "a|b",     "\\",        "a\\n",
    "\"",  "a\"\"",   "input",   "output", "in",   "trace", "graph {", "start:a",   "a\u00a0",
    "µ",   "accept:", "digraph", ".i",     "->",   "TRUE",  "a/b",     "/",         "SYN / SYN/ACK",
    "",    " a ",     "a\tb",    "a\nb",   "a\rb", "\\\"",  "# a",     "(silence)", "\xef\xbb\xbfx",
};

static Alphabet *draw_alphabet(Random *random)
{
    uint32_t order[G_N_ELEMENTS(NAMES)], size = 1 + random_below(random, 3);
    for (uint32_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        order[i] = i;
    random_shuffle(random, order, G_N_ELEMENTS(NAMES));
    const char *names[] = {NAMES[order[0]], NAMES[order[1]], NAMES[order[2]]};
    return alphabet_new(names, size, NULL);
}

static Sample *draw_awkward_sample(Random *random)
{
    Kind kind = (Kind)random_below(random, 3);
    g_autoptr(Alphabet) inputs = draw_alphabet(random);
    g_autoptr(Alphabet) outputs = kind == KIND_DFA ? alphabet_numbered(2) : draw_alphabet(random);
    Sample *sample = sample_new(kind, inputs, outputs);
    for (uint32_t sequence = 0, count = 1 + random_below(random, 4); sequence < count; sequence++) {
        uint32_t length = random_below(random, 4);
        sample_add_sequence(sample, NONE, 0);
        for (uint32_t step = 0; step < length; step++)
            sample_add_step(sample, random_below(random, inputs->size), NONE);
        for (uint32_t position = kind == KIND_DFA ? length : kind == KIND_MEALY; position <= length;
             position++)
            if (random_chance(random, 0.8))
                *sample_output_at(sample, sequence, position) = random_below(random, outputs->size);
    }
    return sample;
}

static const char *output_name(const Sample *sample, uint32_t sequence, uint32_t position)
{
    uint32_t output = *sample_output_at(sample, sequence, position);
    return output == NONE ? NULL : sample->outputs->names[output];
}

static bool are_the_same(const Sample *a, const Sample *b)
{
    if (!b || a->kind != b->kind || a->sequences != b->sequences ||
        memcmp(a->start, b->start, (a->sequences + 1) * sizeof *a->start) != 0)
        return false;
    for (uint32_t step = 0; step < a->steps; step++)
        if (strcmp(a->inputs->names[a->input[step]], b->inputs->names[b->input[step]]) != 0)
            return false;
    for (uint32_t sequence = 0; sequence < a->sequences; sequence++)
        for (uint32_t position = 0; position <= sample_length(a, sequence); position++)
            if (g_strcmp0(output_name(a, sequence, position), output_name(b, sequence, position)) != 0)
                return false;
    return true;
}

/* Whatever a format agrees to write must be recognised and read back unchanged. */
static void check_round_trips(const char *format, int least_written)
{
    Random random = {7};
    int written = 0;
    for (int round = 0; round < 3000; round++) {
        g_autoptr(Sample) sample = draw_awkward_sample(&random);
        g_autoptr(GString) text = document_render(&(Document){.sample = sample}, format, NULL);
        if (!text)
            continue;
        written++;
        g_autoptr(GError) error = NULL;
        g_autoptr(Document) again = document_parse("f", text->str, text->len, NULL, &error);
        if (!again || !are_the_same(sample, again->sample))
            fail_msg("%s:\n%s", again ? again->format : error->message, text->str);
    }
    assert_in_range(written, least_written, 3000);
}

TEST(traces_hold_everything)
{
    check_round_trips("traces", 3000);
}

TEST(csv_holds_all_but_carriage_returns)
{
    check_round_trips("csv", 2700);
}

TEST(word_lists_hold_plain_symbols)
{
    check_round_trips("abbadingo", 800);
    check_round_trips("stamina", 600);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(traces_hold_everything),
        cmocka_unit_test(csv_holds_all_but_carriage_returns),
        cmocka_unit_test(word_lists_hold_plain_symbols),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
