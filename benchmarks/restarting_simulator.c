/* Times the simulator of restarting automata against the naive search of all computations that tests it. */
#include "automata/restarting/examples.h"
#include "base/clock.h"
#include "formats/document.h"
#include "support/naive_restarting.h"

#include <stdio.h>

enum { REPEATS = 5, DRAWN_WORDS = 2000 };

#define ANY_PAIR "alphabet: ( )\nlookahead: 1\nq ¢$ -> accept\nq () -> restart\nq () -> move q\n"

static const struct {
    const char *name, *text;
    uint32_t listed_length, drawn_length;
} cases[] = {
    {"L3: 5 states, no restarts",
     "alphabet: a b\nlookahead: 0\np a -> move q\nq a -> move p\nq b -> reject\np b -> move r\nr b -> move "
     "s\n"
     "s b -> move t\nt b -> move r\nr a -> reject\ns a -> reject\nt a -> reject\np $ -> accept\nt $ -> "
     "accept\n",
     14, 100},
    {"L4",
     "alphabet: a b\nlookahead: 3\nq ¢$ -> accept\nq abbb -> restart b\nq abb$ -> restart $\nq babb -> "
     "reject\n",
     14, 100},
    {"L5", "alphabet: a + ( )\nlookahead: 2\nq ¢a$ -> accept\nq a+a -> restart a\nq (a) -> restart a\n", 9,
     100},
    {"brackets, nondeterministic", ANY_PAIR, 10, 12},
    {"brackets, nondeterministic", ANY_PAIR, 12, 14},
    {"brackets, nondeterministic", ANY_PAIR, 14, 18},
};

static void compare(const char *name, const char *words_name, const RestartingAutomaton *automaton,
                    const Requirements *labelled)
{
    g_autoptr(Naive) naive = naive_new(automaton);
    g_autoptr(Simulator) simulator = simulator_new();
    double best[2] = {G_MAXDOUBLE, G_MAXDOUBLE};
    for (uint32_t round = 0; round < 2 * REPEATS; round++) {
        uint32_t accepted = 0;
        double started = clock_cpu_seconds();
        if (round % 2 == 0)
            simulator_load(simulator, automaton); /* so that it remembers nothing of earlier rounds */
        for (uint32_t i = 0; i < labelled->count; i++) {
            Word word = words_at(&labelled->words, i);
            accepted +=
                round % 2 ? naive_accepts(naive, word) : simulator_judge(simulator, word) == VERDICT_ACCEPT;
        }
        double seconds = clock_cpu_seconds() - started;
        best[round % 2] = MIN(best[round % 2], seconds);
        g_assert(accepted == labelled->of_kind[REQUIRE_ACCEPT]);
    }
    printf("%-28s %-24s %9.0f ns a word, naive %9.0f ns: %6.1f times\n", name, words_name,
           1e9 * best[0] / labelled->count, 1e9 * best[1] / labelled->count, best[1] / best[0]);
}

int main(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Document) document =
            document_parse(cases[i].name, cases[i].text, strlen(cases[i].text), NULL, NULL);
        const RestartingAutomaton *automaton = document->language->automaton;
        g_autoptr(Members) members = members_new(document->language, cases[i].listed_length, NULL);
        g_autoptr(Requirements) listed = requirements_new(automaton->alphabet),
                                drawn = requirements_new(automaton->alphabet);
        examples_list(members, listed);
        g_auto(Lexicon) seen = {0};
        ExampleShape shape = {DRAWN_WORDS / 2, DRAWN_WORDS / 2, 0, cases[i].listed_length + 1,
                              cases[i].drawn_length};
        examples_draw(members, shape, &(Random){1}, &seen, drawn);
        g_autofree char *short_name = g_strdup_printf("all words up to %u", cases[i].listed_length);
        g_autofree char *long_name = g_strdup_printf("test words up to %u", cases[i].drawn_length);
        compare(cases[i].name, short_name, automaton, listed);
        compare(cases[i].name, long_name, automaton, drawn);
        fflush(stdout);
    }
    return 0;
}
