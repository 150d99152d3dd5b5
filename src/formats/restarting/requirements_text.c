#include "base/error.h"
#include "formats/restarting/language_file.h"
#include "formats/restarting/plain_words.h"

static Match recognise(const Text *text)
{
    return language_file_recognise(text, FILE_REQUIREMENTS);
}

static bool read_requirements(Text *text, G_GNUC_UNUSED const ReadOptions *options, Document *document,
                              GError **error)
{
    g_auto(LanguageFile) file = {0};
    return language_file_read(&file, FILE_REQUIREMENTS, text, document, error);
}

static bool write_requirements(const Document *document, GString *out, GError **error)
{
    g_autoptr(Language) converted = NULL;
    if (document->sample && !(converted = document_to_language(document, error)))
        return false;
    const Language *language = converted ? converted : document->language;
    if (!language || language_is_defined(language))
        return fail(error, "requirements hold labelled words; 'bench generate sample' draws some from a "
                           "machine or a grammar");
    language_file_write_settings(language, language->requirements->alphabet, out);
    language_file_write_requirements(language->requirements, out);
    return true;
}

const Format requirements_format = {"requirements", "requirements req", recognise, read_requirements,
                                    write_requirements};
