#include "learn/restarting/triplets.h"

static uint64_t power(uint64_t base, uint32_t exponent)
{
    return exponent ? base * power(base, exponent - 1) : 1;
}

/* Uniform over all windows that an instruction may have. */
static Window draw_window(const TripletCode *code, Random *random)
{
    Window chosen = 0;
    uint64_t seen = 0;
    for (uint32_t left = 0; left <= 1; left++)
        for (uint32_t letters = 0; left + letters <= code->lookahead + 1; letters++) {
            uint64_t count = power(code->letters, letters);
            if (random_below64(random, seen += count) >= count)
                continue;
            chosen = left + letters <= code->lookahead ? RIGHT_END : 0;
            for (uint32_t i = 0; i < letters; i++)
                chosen = chosen << 8 | (FIRST_LETTER + random_below(random, code->letters));
            chosen = left ? chosen << 8 | LEFT_END : chosen;
        }
    return chosen;
}

/* Uniform over all actions that suit the window. */
static uint32_t draw_action(const TripletCode *code, Window window, Random *random)
{
    uint32_t letters = window_letter_positions(window), moves = window == RIGHT_END ? 0 : code->states;
    uint32_t deletions = (1U << __builtin_popcount(letters)) - 1;
    uint32_t choice = random_below(random, deletions + moves + HALTING_STATES);
    if (choice < deletions)
        return ACTION_RESTART + ((choice + 1) << __builtin_ctz(letters));
    choice -= deletions;
    return choice < moves ? choice : ACTION_ACCEPT + choice - moves;
}

static bool action_suits(uint32_t action, Window window)
{
    if (action > ACTION_RESTART)
        return !((action - ACTION_RESTART) & ~window_letter_positions(window));
    return action >= ACTION_ACCEPT || window != RIGHT_END;
}

void triplets_draw(const TripletCode *code, Triplet *genome, Random *random)
{
    memset(genome, 0, code->length * sizeof *genome);
    triplets_mutate(code, genome, 1, random);
}

static void choose_triplets(const Triplet *from, uint32_t available, uint32_t wanted, Triplet *to,
                            Random *random)
{
    for (; wanted; from++, available--)
        if (random_below(random, available) < wanted) {
            *to++ = *from;
            wanted--;
        }
}

void triplets_cross(const TripletCode *code, const Triplet *first, const Triplet *second, uint32_t share,
                    Triplet *child, Random *random)
{
    choose_triplets(first, code->length, share, child, random);
    choose_triplets(second, code->length, code->length - share, child + share, random);
}

void triplets_mutate(const TripletCode *code, Triplet *genome, double rate, Random *random)
{
    for (Triplet *triplet = genome; triplet < genome + code->length; triplet++) {
        if (random_chance(random, rate))
            triplet->state = random_below(random, code->states);
        if (random_chance(random, rate))
            triplet->window = draw_window(code, random);
        if (random_chance(random, rate) || !action_suits(triplet->action, triplet->window))
            triplet->action = draw_action(code, triplet->window, random);
    }
}

void triplets_decode(const TripletCode *code, const Triplet *genome, RestartingAutomaton *automaton)
{
    automaton->count = 0;
    for (const Triplet *triplet = genome; triplet < genome + code->length; triplet++) {
        Instruction instruction = {triplet->window, 0, triplet->state, MIN(triplet->action, ACTION_RESTART)};
        if (instruction.action == ACTION_RESTART)
            instruction.replacement = window_delete(triplet->window, triplet->action - ACTION_RESTART);
        restarting_add(automaton, instruction);
    }
    /* A repeated instruction is no choice, and must not send the simulator searching. */
    restarting_sort(automaton);
}

double product_fitness(const uint32_t met[REQUIREMENT_KINDS], const uint32_t total[REQUIREMENT_KINDS],
                       double handicap)
{
    double fitness = 1;
    for (size_t kind = 0; kind < REQUIREMENT_KINDS; kind += 2) {
        double negative = total[kind] ? (double)met[kind] / total[kind] : 1;
        double positive = total[kind + 1] ? (double)met[kind + 1] / total[kind + 1] : 1;
        double lower = MIN(positive, negative), higher = MAX(positive, negative);
        fitness *= lower * higher;
        if (total[kind] && total[kind + 1] && lower < higher / handicap)
            fitness *= lower / higher;
    }
    return fitness;
}
