#pragma once

#include "base/random.h"
#include "learn/evolve/cascade/moments.h"

/* To set is to clear and then toggle. */
typedef enum { ACTION_KEEP, ACTION_CLEAR, ACTION_TOGGLE, ACTION_SET, ACTIONS } Action;

/* A guard is 0 for "always", or tests one flag. */
enum { GUARDS = 1 + 2 * MOST_FLAGS };

static inline uint8_t guard_on(uint32_t flag, bool value)
{
    return 1 + 2 * flag + value;
}

/* What an input does to a flag if both guards hold. The larger guard comes first. */
typedef struct {
    uint8_t action, guards[2];
} Rule;

/* One bit of a machine's state, clear at the start. */
typedef struct {
    Rule rules[MOST_RULED_INPUTS];
} Flag;

/* Of writing it down: 0 if it has no rules. Inputs that share a rule are cheap. */
Bits flag_cost(const Flag *flag, const SampleTree *tree);

/* Once an earlier flag is gone: without the rules that test it, and with the other guards renumbered. */
Flag flag_without(const Flag *flag, uint32_t gone);

/* `state` has a bit for each flag. */
bool flag_next_value(const Flag *flag, uint32_t input, uint32_t state, bool value);

/* Changes some rules of the flag with this number. */
void flag_mutate(Flag *flag, uint32_t inputs, uint32_t number, Random *random);

/* `holds` has the moments of each guard. Fills in the two that test this flag, and returns the work. */
static inline uint64_t flag_run(const Flag *flag, uint32_t number, const MomentSets *moments, uint64_t *holds)
{
    size_t limbs = moments->limbs;
    uint64_t work = 3 * limbs;
    /* Each moment maps the value v to (v & kept) ^ flipped. Such maps compose, so six doublings do a limb. */
    uint64_t *restrict kept = holds + guard_on(number, false) * limbs, *restrict flipped =
                                                                           holds +
                                                                           guard_on(number, true) * limbs;
    for (size_t limb = 0; limb < limbs; limb++) {
        kept[limb] = UINT64_MAX;
        flipped[limb] = 0;
    }
    for (uint32_t input = 0; input < moments->tree->inputs; input++) {
        Rule rule = flag->rules[input];
        if (rule.action == ACTION_KEEP)
            continue;
        const uint64_t *read = moments->inputs + input * limbs, *first = holds + rule.guards[0] * limbs,
                       *second = holds + rule.guards[1] * limbs;
        uint64_t clears = -(uint64_t) !!(rule.action & ACTION_CLEAR),
                 toggles = -(uint64_t) !!(rule.action & ACTION_TOGGLE);
        for (size_t limb = 0; limb < limbs; limb++) {
            uint64_t fires = read[limb] & first[limb] & second[limb];
            kept[limb] &= ~(fires & clears);
            flipped[limb] |= fires & toggles;
        }
        work += limbs / 4;
    }
    const uint64_t *ends = moments->ends;
    for (size_t limb = 0; limb < limbs; limb++) {
        uint64_t keeps = kept[limb] & ~ends[limb], flips = flipped[limb] & ~ends[limb];
        for (int doubling = 0; doubling < 6; doubling++) {
            flips ^= keeps & flips << (1 << doubling);
            keeps &= ~(~keeps << (1 << doubling));
        }
        kept[limb] = keeps;
        flipped[limb] = flips;
    }
    for (uint64_t limb = 0, carry = 0; limb < limbs; limb++) {
        uint64_t after = flipped[limb] ^ (kept[limb] & -carry);
        flipped[limb] = after << 1 | carry;
        kept[limb] = ~flipped[limb];
        carry = after >> 63;
    }
    return work / 2;
}
