#include "support/test.h"

#include "support/languages.h"

Document *parse_language(const char *text)
{
    g_autoptr(GError) error = NULL;
    Document *document = document_parse("text", text, strlen(text), NULL, &error);
    assert_no_error(error);
    assert_non_null(document->language);
    return document;
}

Document *shipped_language(const char *name)
{
    g_autofree char *relative = g_strdup_printf("targets/languages/%s.grammar", name);
    g_autofree char *path = source_path(relative), *text = read_file(path);
    return parse_language(text);
}

Word spelled_word(const Alphabet *alphabet, const char *text, uint8_t *letters)
{
    for (size_t i = 0; text[i]; i++)
        letters[i] = FIRST_LETTER + alphabet_find(alphabet, (char[]){text[i], '\0'});
    return (Word){letters, strlen(text)};
}
