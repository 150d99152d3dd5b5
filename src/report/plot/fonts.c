#include "report/plot/fonts.h"

#include "report/pages/page.h"

struct Fonts {
    GHashTable *drawable; /* from a character to whether a font has it */
};

Fonts *fonts_new(void)
{
    return g_memdup2(&(Fonts){g_hash_table_new(NULL, NULL)}, sizeof(Fonts));
}

void fonts_free(Fonts *fonts)
{
    g_hash_table_unref(fonts->drawable);
    g_free(fonts);
}

/* Fontconfig comes with gnuplot. Asking its program spares every other command the library's loading. */
static bool can_draw(Fonts *fonts, gunichar character)
{
    void *known;
    if (g_hash_table_lookup_extended(fonts->drawable, GUINT_TO_POINTER(character), NULL, &known))
        return known;
    g_autofree char *pattern = g_strdup_printf(":charset=%x", character);
    int status;
    bool found = g_spawn_sync(NULL, (char *[]){(char *)"fc-list", (char *)"--quiet", pattern, NULL}, NULL,
                              G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL, NULL,
                              &status, NULL) &&
                 !status;
    g_hash_table_insert(fonts->drawable, GUINT_TO_POINTER(character), GINT_TO_POINTER(found));
    return found;
}

char *fonts_spell(Fonts *fonts, const char *text)
{
    g_autofree char *printable = page_printable(text);
    GString *spelled = g_string_new(NULL);
    for (const char *letter = printable; *letter; letter = g_utf8_next_char(letter)) {
        gunichar character = g_utf8_get_char(letter);
        if (character < 0x80 || can_draw(fonts, character))
            g_string_append_unichar(spelled, character);
        else
            g_string_append_printf(spelled, "[U+%04X]", character);
    }
    return g_string_free(spelled, false);
}
