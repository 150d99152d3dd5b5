#include "support/sample_text.h"

#include "support/test.h"

#include <string.h>

void assert_sample(const char *text, const ReadOptions *options, const char *format, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Document) document = document_parse("f", text, strlen(text), options, &error);
    if (!document) {
        fail_msg("%s in:\n%s", error->message, text);
        return;
    }
    g_autoptr(GString) written = document_render(document, "traces", &error);
    assert_no_error(error);
    if (strcmp(written->str, expected) != 0 || strcmp(document->format, format) != 0)
        fail_msg("%s\nwas read as %s:\n%s\nnot as %s:\n%s", text, document->format, written->str, format,
                 expected);
}
