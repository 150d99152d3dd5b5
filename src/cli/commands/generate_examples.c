#include "cli/commands/generate_examples.h"

#include "automata/restarting/examples.h"
#include "base/error.h"

Language *generate_examples(const Language *language, uint32_t count, uint32_t longest, uint64_t seed,
                            GError **error)
{
    longest = longest == NONE ? language_test_length(language) : longest;
    if (count != NONE && !example_shape_check(count, longest, error))
        return NULL;
    uint32_t listed = count == NONE ? longest : MIN(longest, language_test_length(language));
    g_autoptr(Members) members = members_new(language, listed, error);
    if (!members)
        return NULL;
    Language *examples = g_new0(Language, 1);
    examples->requirements = requirements_new(members_alphabet(members));
    if (count == NONE) {
        examples_list(members, examples->requirements);
        return examples;
    }
    g_auto(Lexicon) drawn = {0};
    examples_draw(members, example_shape(count, longest), &(Random){seed}, &drawn, examples->requirements);
    requirements_sort(examples->requirements, NULL, NULL);
    return examples;
}
