#include "formats/csv/header.h"

enum { RANKS = 3, LONGEST_NAME = 40 };
static const char SEPARATORS[] = ",;\t|";

/* Between blanks, the surest first. A trace column's name may also end in "id". */
static const char *const usual_names[COLUMN_ROLES][RANKS] = {
    [COLUMN_TRACE] = {" trace session connection conn case caseconceptname stream tcpstream udpstream flow "
                      "conversation ffid seqid traceno tracenr tracenumber ",
                      " sequence run word sess episode test testcase thread ", " id "},
    [COLUMN_ORDER] = {" step order position pos ",
                      " timestamp time datetime timetimestamp ts t epoch frametime frametimeepoch "
                      "frametimerelative timems timeus timens timestampms eventtime ",
                      " date "},
    [COLUMN_DATE] = {" date day "},
    [COLUMN_COUNTER] = {" seq seqno seqnum sequenceno sequencenumber index idx ",
                        " sequence no nr number frame framenumber packet row line "},
    [COLUMN_DIRECTION] = {" direction dir "},
    [COLUMN_SYMBOL] = {" symbol symb ffsymb sym ",
                       " event message msg activity conceptname eventname eventtype messagetype msgtype ",
                       " action type operation op letter "},
    [COLUMN_INPUT] = {" input inputs in ", " request req stimulus query ", " command cmd "},
    [COLUMN_OUTPUT] = {" output outputs out mooreoutput ", " response resp reply answer "},
    [COLUMN_LABEL] = {" label ffttype ", " accepted accept accepting class "},
    [COLUMN_SOURCE] = {" source src srcip sourceip srcaddr sourceaddress ipsrc ipv6src sender from ",
                       " srcport sourceport sport tcpsrcport udpsrcport "},
    [COLUMN_DESTINATION] =
        {" destination dst dest dstip destip destinationip dstaddr destinationaddress ipdst "
         "ipv6dst receiver to ",
         " dstport destport destinationport dport tcpdstport udpdstport "},
};

static uint32_t rank_of(const char *word, Role role)
{
    for (uint32_t rank = 0; rank < RANKS && usual_names[role][rank]; rank++)
        if (strstr(usual_names[role][rank], word))
            return rank;
    return NONE;
}

uint32_t header_rank(Field name, Role role)
{
    char word[LONGEST_NAME + 3] = " ";
    size_t length = 1;
    if (name.length > LONGEST_NAME || memchr(name.bytes, '/', name.length))
        return NONE;
    for (size_t i = 0; i < name.length && name.bytes[i] != '(' && name.bytes[i] != '['; i++)
        if (g_ascii_isalnum(name.bytes[i]))
            word[length++] = g_ascii_tolower(name.bytes[i]);
    word[length] = ' ';
    uint32_t rank = rank_of(word, role);
    if (rank != NONE || role != COLUMN_TRACE || !g_str_has_suffix(word, "id "))
        return rank;
    memcpy(word + length - 2, " ", 2);
    return rank_of(word, role);
}

const char *header_wanted(const ReadOptions *options, Role role, size_t index)
{
    if (role == COLUMN_TRACE)
        return options->trace_columns ? options->trace_columns[index] : NULL;
    const char *const wanted[COLUMN_ROLES] = {
        [COLUMN_ORDER] = options->order_column,   [COLUMN_DIRECTION] = options->direction_column,
        [COLUMN_SYMBOL] = options->symbol_column, [COLUMN_INPUT] = options->input_column,
        [COLUMN_OUTPUT] = options->output_column, [COLUMN_LABEL] = options->label_column,
        [COLUMN_SOURCE] = options->source_column, [COLUMN_DESTINATION] = options->destination_column};
    return index ? NULL : wanted[role];
}

bool header_is_called(Field name, const char *wanted)
{
    return name.length == strlen(wanted) && g_ascii_strncasecmp(name.bytes, wanted, name.length) == 0;
}

static bool is_known(Field name, const ReadOptions *options, Role role)
{
    /* Words such as "from" and "to" are common in titles. */
    bool known = role < COLUMN_SOURCE && header_rank(name, role) != NONE;
    const char *wanted;
    for (size_t index = 0; (wanted = header_wanted(options, role, index)); index++) {
        known |= header_is_called(name, wanted);
        g_auto(GStrv) parts = g_strsplit(wanted, ",", -1);
        for (char **part = parts; *part; part++)
            known |= header_is_called(name, g_strstrip(*part));
    }
    return known;
}

static uint32_t count_known(const Rows *rows, const ReadOptions *options)
{
    uint32_t known = 0;
    for (uint32_t cell = 0; cell < rows->count; cell++) {
        Role role = 0;
        while (role < COLUMN_ROLES && !is_known(rows->cells[cell], options, role))
            role++;
        known += role < COLUMN_ROLES;
    }
    return known;
}

/* Rows of data may hold usual names too, such as "in" and "request", so two of them are enough for an early
 * row to beat any later one. */
static bool is_better(const Header *a, const Header *b)
{
    if (!b->start)
        return true;
    const Header *earlier = a->line < b->line ? a : b;
    if (a->line != b->line && earlier->known >= 2 && earlier->regular)
        return earlier == a;
    if ((a->cells > 1) != (b->cells > 1))
        return a->cells > 1;
    if (a->known != b->known && (a->line == b->line || MAX(a->known, b->known) >= 2))
        return a->known > b->known;
    return a->regular != b->regular ? a->regular : a->cells > b->cells;
}

static void try_separator(const char *text, char separator, const ReadOptions *options, Header *best)
{
    const char *at = text;
    for (uint32_t line = 1; *at && line <= RECOGNISED_LINES; line++, at = next_line(at)) {
        g_auto(Rows) rows = rows_start(at, line, (Dialect){separator});
        if (!rows_next(&rows) || rows.line != line)
            continue;
        Header header = {at, line, {separator}, count_known(&rows, options), rows.count};
        header.regular = rows_next(&rows) && rows.count > 1 && rows.count <= header.cells &&
                         rows.count * 2 >= header.cells;
        if (is_better(&header, best))
            *best = header;
    }
}

/* Zeek and web servers name the columns in one of the directives that open their logs. */
static Header find_directive(const char *text)
{
    bool w3c = g_str_has_prefix(text, "#Software:") || g_str_has_prefix(text, "#Version:");
    const char *directive = w3c ? "#Fields:" : "#fields";
    size_t length = strlen(directive);
    for (uint32_t line = 1; *text && line <= RECOGNISED_LINES; line++, text = next_line(text))
        if (strncmp(text, directive, length) == 0 && strspn(text + length, w3c ? " " : SEPARATORS) &&
            text[length + 1] != ' ')
            return (Header){text + length + 1, line, {text[length], .zeek = true}};
    return (Header){0};
}

Header header_find(const Text *text, const ReadOptions *options)
{
    Header best = find_directive(text->bytes);
    if (best.start)
        return best;
    /* A bounded copy, since the first lines of another format may be the whole of a large file. */
    enum { LOOKED_AT = 1 << 16 };
    g_autofree char *head = g_strndup(text->bytes, MIN(text->length, LOOKED_AT));
    for (const char *separator = SEPARATORS; *separator; separator++)
        if (*separator == ',' || strchr(head, *separator))
            try_separator(head, *separator, options, &best);
    if (best.start)
        best.start = text->bytes + (best.start - head);
    return best;
}
