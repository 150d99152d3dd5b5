#include "learn/restarting/stage.h"

#include "learn/restarting/restarting_task.h"

enum {
    FIRST_OF_EACH_KIND = 8,
    ADDED_AT_ONCE = 3,
    /* After a failure, how much further to look for more. */
    LOOK_ON = 2000,
    LABELLED_OF_EACH_KIND = 100000,
};

typedef struct {
    Requirement requirement;
    uint32_t index;
} Member;

struct Stage {
    const Requirements *requirements;
    const Search *search;
    GArray *members[2]; /* negative and positive */
    Lexicon labelled[2];
};

static void add_member(Stage *stage, Requirement requirement, uint32_t index)
{
    Member member = {requirement, index};
    g_array_append_val(stage->members[is_positive(requirement.kind)], member);
}

Stage *stage_new(const Requirements *requirements, const Search *search)
{
    Stage *stage = g_new0(Stage, 1);
    stage->requirements = requirements;
    stage->search = search;
    for (size_t side = 0; side < 2; side++)
        stage->members[side] = g_array_new(false, false, sizeof(Member));
    uint32_t seen[REQUIREMENT_KINDS] = {0};
    for (uint32_t i = 0; i < requirements->count; i++) {
        Requirement requirement = requirements_at(requirements, i);
        if (seen[requirement.kind]++ < FIRST_OF_EACH_KIND)
            add_member(stage, requirement, i);
        if (!is_simplification(requirement.kind) && seen[requirement.kind] <= LABELLED_OF_EACH_KIND)
            lexicon_add(&stage->labelled[requirement.kind], requirement.word);
    }
    return stage;
}

void stage_free(Stage *stage)
{
    if (!stage)
        return;
    for (size_t side = 0; side < 2; side++) {
        g_array_unref(stage->members[side]);
        lexicon_clear(&stage->labelled[side]);
    }
    g_free(stage);
}

uint32_t stage_size(const Stage *stage)
{
    return stage->members[0]->len + stage->members[1]->len;
}

static uint64_t weight(const Stage *stage, size_t side)
{
    return MAX(stage->members[!side]->len, 1);
}

uint64_t stage_worst_penalty(const Stage *stage)
{
    return 2 * weight(stage, 0) * weight(stage, 1);
}

static void remember_failure(StageScore *score, uint32_t index, Random *random)
{
    score->behaviour = (score->behaviour + index + 1) * 0x9e3779b97f4a7c15U;
    uint32_t place =
        score->unmet < REMEMBERED_FAILURES ? score->unmet : 1 + random_below(random, score->unmet);
    if (place < REMEMBERED_FAILURES)
        score->failures[place] = index;
    score->failures[0] = MIN(score->failures[0], index);
    score->unmet++;
}

StageScore stage_score(const Stage *stage, Simulator *simulator, uint64_t cutoff, Random *random)
{
    StageScore score = {0};
    uint64_t letters = 0;
    for (size_t side = 2; side--;) {
        const Member *members = (const Member *)stage->members[side]->data;
        for (uint32_t i = 0; i < stage->members[side]->len; i++) {
            if (task_interrupted(stage->search, members[i].requirement.word, &letters))
                return (StageScore){.penalty = NO_PENALTY_KNOWN};
            if (requirement_met(simulator, &members[i].requirement))
                continue;
            remember_failure(&score, members[i].index, random);
            if ((score.penalty += weight(stage, side)) > cutoff)
                return score;
        }
    }
    return score;
}

bool stage_confirm(Stage *stage, Simulator *simulator)
{
    uint32_t failed = 0, end = stage->requirements->count;
    uint64_t letters = 0;
    for (uint32_t i = 0; i < end && failed < ADDED_AT_ONCE; i++) {
        Requirement requirement = requirements_at(stage->requirements, i);
        if (task_interrupted(stage->search, requirement.word, &letters))
            return false;
        if (requirement_met(simulator, &requirement))
            continue;
        add_member(stage, requirement, i);
        failed++;
        end = MIN(end, i + LOOK_ON);
    }
    return !failed;
}

Verdict stage_label(const Stage *stage, Word word)
{
    if (lexicon_find(&stage->labelled[ACCEPT], word) != NONE)
        return VERDICT_ACCEPT;
    return lexicon_find(&stage->labelled[REJECT], word) != NONE ? VERDICT_REJECT : VERDICT_UNDECIDED;
}

Requirements *stage_requirements(const Stage *stage)
{
    Requirements *requirements = requirements_new(stage->requirements->alphabet);
    for (size_t side = 0; side < 2; side++)
        for (uint32_t i = 0; i < stage->members[side]->len; i++)
            requirements_add(requirements, g_array_index(stage->members[side], Member, i).requirement);
    return requirements;
}
