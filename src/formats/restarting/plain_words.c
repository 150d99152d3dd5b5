#include "formats/restarting/plain_words.h"

#include "automata/restarting/language.h"
#include "base/error.h"

bool document_holds_requirements(const Document *document)
{
    return document->language && !language_is_defined(document->language);
}

Sample *requirements_document_words(const Document *document, GError **error)
{
    const Requirements *requirements = document->language->requirements;
    if (!requirements->of_kind[REQUIRE_PREFER] && !requirements->of_kind[REQUIRE_PROHIBIT])
        return requirements_to_sample(requirements);
    fail_at(error, document->name ? document->name : "the requirements", 0,
            "only words can be used here; 'prefer' and 'prohibit' lines would be lost");
    return NULL;
}

bool document_reduce_to_words(Document *document, GError **error)
{
    if (!document_holds_requirements(document))
        return true;
    document->sample = requirements_document_words(document, error);
    g_clear_pointer(&document->language, language_free);
    return document->sample;
}
