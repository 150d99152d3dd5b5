#include "automata/restarting/requirements.h"

#include "base/error.h"

typedef struct {
    uint32_t word; /* in `words`; a simplification's result follows it */
    uint32_t line;
    RequirementKind kind;
} Entry;

bool bounds_admit(Bounds bounds, const RestartingAutomaton *automaton)
{
    return automaton->states + HALTING_STATES <= bounds.states && automaton->lookahead <= bounds.lookahead &&
           restarting_instructions(automaton) <= bounds.instructions;
}

const char *requirement_kind_name(size_t kind)
{
    static const char *const names[] = {"reject", "accept", "prohibit", "prefer", NULL};
    return names[MIN(kind, REQUIREMENT_KINDS)];
}

Requirements *requirements_new(const Alphabet *alphabet)
{
    Requirements *requirements = g_new0(Requirements, 1);
    requirements->alphabet = alphabet_ref(alphabet);
    requirements->bounds = NO_BOUNDS;
    requirements->entries = g_array_new(false, false, sizeof(Entry));
    return requirements;
}

void requirements_free(Requirements *requirements)
{
    if (!requirements)
        return;
    alphabet_unref(requirements->alphabet);
    g_array_unref(requirements->entries);
    words_clear(&requirements->words);
    g_free(requirements);
}

void requirements_add(Requirements *requirements, Requirement requirement)
{
    Entry entry = {words_add(&requirements->words, requirement.word), requirement.line, requirement.kind};
    if (is_simplification(requirement.kind))
        words_add(&requirements->words, requirement.result);
    g_array_append_val(requirements->entries, entry);
    requirements->count++;
    requirements->of_kind[requirement.kind]++;
}

static Requirement expand(const Requirements *requirements, const Entry *entry)
{
    Requirement requirement = {entry->kind, words_at(&requirements->words, entry->word), .line = entry->line};
    if (is_simplification(entry->kind))
        requirement.result = words_at(&requirements->words, entry->word + 1);
    return requirement;
}

Requirement requirements_at(const Requirements *requirements, uint32_t index)
{
    return expand(requirements, &g_array_index(requirements->entries, Entry, index));
}

uint32_t requirements_longest(const Requirements *requirements)
{
    return requirements->count ? requirements_at(requirements, requirements->count - 1).word.length : 0;
}

Requirements *requirements_translate(const Requirements *requirements, const Alphabet *alphabet)
{
    Requirements *copy = requirements_new(alphabet);
    copy->bounds = requirements->bounds;
    for (uint32_t i = 0; i < requirements->count; i++)
        requirements_add(copy, requirements_at(requirements, i));
    g_autofree uint32_t *map = alphabet_map(requirements->alphabet, alphabet);
    for (size_t i = 0; i < copy->words.size; i++) {
        uint32_t symbol = map[copy->words.letters[i] - FIRST_LETTER];
        copy->words.letters[i] = symbol == NONE ? FOREIGN_LETTER : FIRST_LETTER + symbol;
    }
    return copy;
}

Requirements *requirements_from_sample(const Sample *sample, const char *file, GError **error)
{
    if (sample->kind != KIND_DFA) {
        fail_at(error, file, 0, "restarting automata need words labelled accepted or rejected, not %s traces",
                kind_name(sample->kind));
        return NULL;
    }
    if (sample->inputs->size > MAX_LETTERS) {
        fail_at(error, file, 0, "has %u symbols, and a restarting automaton can have %d",
                sample->inputs->size, MAX_LETTERS);
        return NULL;
    }
    Requirements *requirements = requirements_new(sample->inputs);
    g_autofree uint8_t *letters = g_malloc((size_t)sample->steps + 1);
    for (uint32_t step = 0; step < sample->steps; step++)
        letters[step] = FIRST_LETTER + sample->input[step];
    for (uint32_t s = 0; s < sample->sequences; s++)
        for (uint32_t length = 0; length <= sample_length(sample, s); length++) {
            uint32_t label = *sample_output_at(sample, s, length);
            Word word = {letters + sample->start[s], length};
            if (label != NONE)
                requirements_add(requirements, (Requirement){label, word, .line = sample->line[s]});
        }
    return requirements;
}

Sample *requirements_to_sample(const Requirements *requirements)
{
    g_autoptr(Alphabet) labels = alphabet_numbered(2);
    Sample *sample = sample_new(KIND_DFA, requirements->alphabet, labels);
    for (uint32_t i = 0; i < requirements->count; i++) {
        Requirement requirement = requirements_at(requirements, i);
        if (is_simplification(requirement.kind))
            continue;
        sample_add_sequence(sample, NONE, requirement.line);
        for (uint32_t at = 0; at < requirement.word.length; at++)
            sample_add_step(sample, requirement.word.letters[at] - FIRST_LETTER, NONE);
        *sample_output_at(sample, sample->sequences - 1, requirement.word.length) = requirement.kind;
    }
    return sample;
}

/* Equal when two requirements speak of the same word or simplification, whatever they ask of it. */
static int compare_subjects(Requirement a, Requirement b)
{
    int order = word_compare(a.word, b.word);
    if (!order)
        order = is_simplification(a.kind) - is_simplification(b.kind);
    return order ? order : word_compare(a.result, b.result);
}

static int compare_entries(const void *a, const void *b, void *requirements)
{
    return compare_subjects(expand(requirements, a), expand(requirements, b));
}

/* Finds what sorted requirements say of a word. */
static bool find_word(const Requirements *requirements, Word word, Requirement *found)
{
    for (uint32_t low = 0, high = requirements->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        *found = requirements_at(requirements, middle);
        int order = compare_subjects((Requirement){.word = word}, *found);
        if (!order)
            return true;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return false;
}

static bool check_error_preservation(const Requirements *requirements, const char *file, GError **error)
{
    for (uint32_t i = 0; requirements->of_kind[REQUIRE_PREFER] && i < requirements->count; i++) {
        Requirement preferred = requirements_at(requirements, i), word, result;
        if (preferred.kind == REQUIRE_PREFER && find_word(requirements, preferred.word, &word) &&
            word.kind == REQUIRE_REJECT && find_word(requirements, preferred.result, &result) &&
            result.kind == REQUIRE_ACCEPT)
            return fail_at(
                error, file, preferred.line,
                "no automaton can simplify a word that it rejects (line %u) to one that it accepts "
                "(line %u)",
                word.line, result.line);
    }
    return true;
}

bool requirements_sort(Requirements *requirements, const char *file, GError **error)
{
    g_array_sort_with_data(requirements->entries, compare_entries, requirements);
    Entry *entries = (Entry *)requirements->entries->data;
    uint32_t count = 0;
    for (uint32_t i = 0; i < requirements->count; i++) {
        if (!count || compare_entries(&entries[count - 1], &entries[i], requirements) != 0)
            entries[count++] = entries[i];
        else if (entries[count - 1].kind == entries[i].kind)
            requirements->of_kind[entries[i].kind]--;
        else
            return fail_at(error, file, entries[i].line, "says to %s a %s that line %u says to %s",
                           requirement_kind_name(entries[i].kind),
                           is_simplification(entries[i].kind) ? "simplification" : "word",
                           entries[count - 1].line, requirement_kind_name(entries[count - 1].kind));
    }
    g_array_set_size(requirements->entries, requirements->count = count);
    return check_error_preservation(requirements, file, error);
}

static bool is_foreign(Word word)
{
    return word.length && memchr(word.letters, FOREIGN_LETTER, word.length);
}

bool requirement_is_foreign(const Requirement *requirement)
{
    return is_foreign(requirement->word) || is_foreign(requirement->result);
}

double requirements_baseline(const Requirements *words)
{
    return (double)MAX(words->of_kind[REQUIRE_ACCEPT], words->of_kind[REQUIRE_REJECT]) / MAX(words->count, 1);
}

double requirements_accuracy(const Requirements *requirements, const RestartingAutomaton *automaton)
{
    return 1 - (double)requirements_unmet(requirements, automaton) / MAX(requirements->count, 1);
}

uint32_t requirements_unmet(const Requirements *requirements, const RestartingAutomaton *automaton)
{
    g_autoptr(Simulator) simulator = simulator_new();
    simulator_load(simulator, automaton);
    uint32_t unmet = 0;
    for (uint32_t i = 0; i < requirements->count; i++) {
        Requirement requirement = requirements_at(requirements, i);
        unmet += requirement_is_foreign(&requirement) || !requirement_met(simulator, &requirement);
    }
    return unmet;
}
