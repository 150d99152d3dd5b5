#include "formats/csv/directions.h"

#include <glib.h>
#include <string.h>

static const struct {
    const char *words; /* between blanks */
    Direction direction;
    bool certain;
} meanings[] = {
    {" c request req query command cmd stimulus input client c2s c->s c>s client->server client>server "
     "clienttoserver toserver fromclient ",
     DIRECTION_REQUEST, true},
    {" reply rep response resp res rsp answer output server s2c s->c s>c server->client server>client "
     "servertoclient toclient fromserver ",
     DIRECTION_REPLY, true},
    {" in i inbound incoming send sent tx > >> -> --> => → ", DIRECTION_REQUEST, false},
    {" out o outbound outgoing recv receive received rx s < << <- <-- <= ← ", DIRECTION_REPLY, false},
};

Direction direction_of(const char *word, bool *certain)
{
    g_autoptr(GString) key = g_string_new(" ");
    for (const char *at = word; *at; at++)
        if (*at != ' ' && *at != '_' && !(*at == '-' && g_ascii_isalpha(at[1])))
            g_string_append_c(key, g_ascii_tolower(*at));
    g_string_append_c(key, ' ');
    for (size_t i = 0; i < G_N_ELEMENTS(meanings); i++)
        if (strstr(meanings[i].words, key->str)) {
            *certain = meanings[i].certain;
            return meanings[i].direction;
        }
    *certain = false;
    return DIRECTION_UNKNOWN;
}

bool direction_is_usual(const char *word)
{
    bool certain;
    return strlen(word) > 1 && direction_of(word, &certain) != DIRECTION_UNKNOWN;
}
