#include "learn/restarting/repair.h"

#include "learn/restarting/variation.h"

enum { DELETIONS_TRIED = 24, ONE_IN_FOR_CHOICE = 24 };

/* Where the state's move leads in this window, if it has one; else the state itself. */
static uint32_t state_after(const RestartingAutomaton *automaton, uint32_t state, Window window)
{
    for (const Instruction *i = automaton->instructions; i < automaton->instructions + automaton->count; i++)
        if (i->window == window && i->state == state && i->action < ACTION_ACCEPT)
            return i->action;
    return automaton->defaults[state] < ACTION_ACCEPT ? automaton->defaults[state] : state;
}

/* The left-hand side that the automaton meets, or would meet, at `position`. */
static Instruction site_at(const RestartingAutomaton *automaton, Word word, uint32_t position)
{
    uint32_t state = 0;
    for (uint32_t at = 0; automaton->states > 1 && at < position; at++)
        state = state_after(automaton, state, window_on(word, at, automaton->lookahead));
    return (Instruction){.window = window_on(word, position, automaton->lookahead), .state = state};
}

/* Adds an instruction, and keeps what the automaton did there before as another choice. */
static void add_choice(RestartingAutomaton *automaton, Instruction instruction)
{
    bool competes = false;
    for (const Instruction *i = automaton->instructions; i < automaton->instructions + automaton->count;
         i++) {
        if (!instructions_compete(i, &instruction))
            continue;
        competes = true;
        if (i->replacement == instruction.replacement &&
            (i->action == ACTION_RESTART) == (instruction.action == ACTION_RESTART))
            return;
    }
    uint32_t by_default = automaton->defaults[instruction.state];
    if (!competes && by_default != ACTION_REJECT && by_default != instruction.action)
        restarting_add(automaton, (Instruction){instruction.window, 0, instruction.state, by_default});
    restarting_add(automaton, instruction);
}

/* Mostly one run of letters, or two. */
static uint32_t draw_deletion(uint32_t letters, Random *random)
{
    uint32_t first = __builtin_ctz(letters), count = __builtin_popcount(letters),
             manner = random_below(random, 8);
    if (manner == 0)
        return (1 + random_below(random, (1U << count) - 1)) << first;
    uint32_t positions = 0;
    for (uint32_t runs = manner < 3 ? 2 : 1; runs; runs--) {
        uint32_t length = 1 + random_below(random, count);
        positions |= ((1U << length) - 1) << random_below(random, count - length + 1);
    }
    return positions << first;
}

/* A deterministic automaton's restart never takes a word into or out of the language. So of several deletions
 * this takes one whose result is known to have the wanted label, else one with no known label. */
static bool choose_restart(const Repairer *repairer, const RestartingAutomaton *automaton, const Phase *phase,
                           Verdict wanted, Instruction *restart)
{
    uint32_t chosen_position = NONE;
    Window replacement = 0;
    for (uint32_t attempt = 0; attempt < DELETIONS_TRIED; attempt++) {
        uint32_t position = random_below(repairer->random, phase->position + 1);
        Window window = window_on(phase->word, position, automaton->lookahead);
        uint32_t letters = window_letter_positions(window);
        if (!letters)
            continue;
        Window rest = window_delete(window, draw_deletion(letters, repairer->random));
        Verdict label = stage_label(repairer->stage,
                                    window_replace(phase->word, position, window, rest, repairer->reduced));
        if (label != wanted && label != VERDICT_UNDECIDED)
            continue;
        chosen_position = position;
        replacement = rest;
        if (label == wanted)
            break;
    }
    if (chosen_position == NONE)
        return false;
    *restart = site_at(automaton, phase->word, chosen_position);
    restart->action = ACTION_RESTART;
    restart->replacement = replacement;
    return true;
}

/* The fault lies after the last word that is known to have the wanted label, and before the first known not
 * to have it. */
static Phase blame(const Repairer *repairer, const GArray *analysis, Verdict wanted)
{
    const Phase *phases = (const Phase *)analysis->data;
    uint32_t first = 0, end = 1;
    for (; end < analysis->len; end++) {
        Verdict label = stage_label(repairer->stage, phases[end].word);
        if (label == wanted)
            first = end;
        else if (label != VERDICT_UNDECIDED)
            break;
    }
    return phases[first + random_below(repairer->random, end - first)];
}

static void redirect(const Repairer *repairer, RestartingAutomaton *automaton, Instruction site)
{
    if (site.window == RIGHT_END)
        return;
    site.action = choose_state(automaton, state_after(automaton, site.state, site.window),
                               repairer->most_states, repairer->random);
    set_instruction(automaton, site);
}

static void repair_word(const Repairer *repairer, RestartingAutomaton *automaton, Phase phase, Verdict wanted)
{
    Random *random = repairer->random;
    Instruction site = site_at(automaton, phase.word, random_below(random, phase.position + 1)), restart;
    bool accepting = wanted == VERDICT_ACCEPT;
    uint32_t choice = random_below(random, 16);
    if (choice < 2 && phase.instruction != NONE) {
        restarting_remove(automaton, phase.instruction);
    } else if (choice < 5 && (repairer->most_states > 1 || automaton->defaults[site.state] != site.state)) {
        redirect(repairer, automaton, site);
    } else if (choice >= (accepting ? 8 : 14) &&
               choose_restart(repairer, automaton, &phase, wanted, &restart)) {
        if (accepting && repairer->allows_choice && !random_below(random, ONE_IN_FOR_CHOICE))
            add_choice(automaton, restart);
        else
            set_instruction(automaton, restart);
    } else {
        /* Accepting is rarely right before the end of the word is in sight, and safest when most of it is. */
        uint32_t sees_end = phase.word.length + 1 - MIN(phase.word.length + 1, automaton->lookahead);
        if (accepting && random_below(random, 4))
            site = site_at(automaton, phase.word, MIN(sees_end, phase.position));
        site.action = accepting ? ACTION_ACCEPT : ACTION_REJECT;
        set_instruction(automaton, site);
    }
}

/* Finds, at random, a deletion that makes the simplification. */
static bool find_simplification(const Repairer *repairer, const RestartingAutomaton *automaton,
                                Requirement preferred, uint32_t *position, Window *replacement)
{
    uint32_t removed = preferred.word.length - preferred.result.length, common = 0, found = 0;
    while (common < preferred.result.length &&
           preferred.word.letters[common] == preferred.result.letters[common])
        common++;
    uint32_t reach = 2 * automaton->lookahead + 2;
    for (uint32_t at = common + 1 - MIN(common + 1, reach); at <= common + 1; at++) {
        Window window = window_on(preferred.word, at, automaton->lookahead);
        uint32_t letters = window_letter_positions(window);
        for (uint32_t deleted = letters; deleted; deleted = (deleted - 1) & letters) {
            if ((uint32_t)__builtin_popcount(deleted) != removed)
                continue;
            Window rest = window_delete(window, deleted);
            Word result = window_replace(preferred.word, at, window, rest, repairer->reduced);
            if (word_compare(result, preferred.result) == 0 && !random_below(repairer->random, ++found)) {
                *position = at;
                *replacement = rest;
            }
        }
    }
    return found;
}

static void repair_preference(const Repairer *repairer, RestartingAutomaton *automaton, Phase first,
                              Requirement preferred)
{
    uint32_t position = 0;
    Window replacement = 0;
    if (!find_simplification(repairer, automaton, preferred, &position, &replacement))
        return;
    Instruction restart = site_at(automaton, preferred.word, position);
    Instruction obstacle = site_at(automaton, preferred.word, first.position);
    restart.action = ACTION_RESTART;
    restart.replacement = replacement;
    obstacle.action = state_after(automaton, obstacle.state, obstacle.window);
    bool keeps_both = repairer->allows_choice && random_below(repairer->random, 2);
    void (*apply)(RestartingAutomaton *, Instruction) = keeps_both ? add_choice : set_instruction;
    if (first.position < position)
        apply(automaton, obstacle);
    (first.position == position ? apply : set_instruction)(automaton, restart);
}

void repair(const Repairer *repairer, RestartingAutomaton *automaton, Requirement failed)
{
    const GArray *analysis = simulator_analyse(repairer->simulator, failed.word);
    Verdict wanted = is_positive(failed.kind) ? VERDICT_ACCEPT : VERDICT_REJECT;
    if (!analysis->len)
        drop_instruction(automaton, repairer->random);
    else if (failed.kind == REQUIRE_PREFER)
        repair_preference(repairer, automaton, g_array_index(analysis, Phase, 0), failed);
    else if (failed.kind == REQUIRE_PROHIBIT)
        repair_word(repairer, automaton, g_array_index(analysis, Phase, 0),
                    random_below(repairer->random, 2));
    else
        repair_word(repairer, automaton, blame(repairer, analysis, wanted), wanted);
}
