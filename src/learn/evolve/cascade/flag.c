#include "learn/evolve/cascade/flag.h"

static bool same_rule(Rule a, Rule b)
{
    return a.action == b.action && a.guards[0] == b.guards[0] && a.guards[1] == b.guards[1];
}

Bits flag_cost(const Flag *flag, const SampleTree *tree)
{
    const BitTables *tables = &tree->model->tables;
    Rule earlier[MOST_RULED_INPUTS];
    Bits cost = 0;
    for (uint32_t input = 0, count = 0; input < tree->inputs; input++) {
        Rule rule = flag->rules[input];
        if (rule.action == ACTION_KEEP)
            continue;
        uint32_t repeats = 0;
        for (uint32_t other = 0; other < count; other++)
            repeats += same_rule(earlier[other], rule);
        earlier[count++] = rule;
        /* Which inputs have rules, and then the rules by Pólya's urn. */
        cost += BIT + bits_of(tables, tree->inputs) +
                (repeats ? -bits_of(tables, repeats)
                         : (Bits)BIT * (RULE_BITS + TEST_BITS * (!!rule.guards[0] + !!rule.guards[1])));
    }
    return cost;
}

Flag flag_without(const Flag *flag, uint32_t gone)
{
    Flag rest = *flag;
    for (Rule *rule = rest.rules; rule < rest.rules + MOST_RULED_INPUTS; rule++)
        for (int i = 0; i < 2; i++)
            if (rule->guards[i] > guard_on(gone, true))
                rule->guards[i] -= 2;
            else if (rule->guards[i] >= guard_on(gone, false))
                *rule = (Rule){ACTION_KEEP};
    return rest;
}

bool flag_next_value(const Flag *flag, uint32_t input, uint32_t state, bool value)
{
    Rule rule = flag->rules[input];
    for (int i = 0; i < 2 && rule.guards[i]; i++)
        if ((state >> (rule.guards[i] - 1) / 2 & 1) == rule.guards[i] % 2)
            return value;
    return (value && !(rule.action & ACTION_CLEAR)) != !!(rule.action & ACTION_TOGGLE);
}

static Rule tidy(Rule rule)
{
    uint8_t first = MAX(rule.guards[0], rule.guards[1]), second = MIN(rule.guards[0], rule.guards[1]);
    if (rule.action == ACTION_KEEP)
        return (Rule){ACTION_KEEP};
    return (Rule){rule.action, {first, (first + 1) / 2 == (second + 1) / 2 ? 0 : second}};
}

static uint8_t any_guard(uint32_t number, Random *random)
{
    return number && random_below(random, 3) ? 1 + random_below(random, 2 * number) : 0;
}

static Rule vary(const Flag *flag, Rule rule, uint32_t inputs, uint32_t number, Random *random)
{
    uint32_t way = random_below(random, 4);
    if (!way)
        return flag->rules[random_below(random, inputs)];
    if (rule.action == ACTION_KEEP)
        return (Rule){1 + random_below(random, ACTIONS - 1), {way > 1 ? any_guard(number, random) : 0}};
    if (way == 1)
        rule.action = random_below(random, ACTIONS);
    else
        rule.guards[way % 2] = any_guard(number, random);
    return rule;
}

void flag_mutate(Flag *flag, uint32_t inputs, uint32_t number, Random *random)
{
    uint32_t input = 0;
    if (!random_below(random, 32)) {
        /* The opposite flag differs only at the start. */
        for (Rule *rule = flag->rules; rule < flag->rules + inputs; rule++)
            rule->action ^= rule->action & ACTION_CLEAR ? ACTION_TOGGLE : 0;
        return;
    }
    Rule former, rule;
    do {
        former = flag->rules[input = random_below(random, inputs)];
        rule = tidy(vary(flag, former, inputs, number, random));
    } while (same_rule(former, rule));
    flag->rules[input] = rule;
    if (former.action != ACTION_KEEP && random_below(random, 2))
        for (input = 0; input < inputs; input++)
            if (same_rule(flag->rules[input], former))
                flag->rules[input] = rule;
}
