/* Value change dumps (IEEE 1364), read as a stream. */
#include "base/error.h"
#include "formats/waves/sampler.h"
#include "formats/waves/vcd_header.h"

/* Where the changes of a variable go. A name may fit several variables, such as a port and the wire on it.
 * The first is sampled, and the others are its twins, which must never differ from it. */
typedef struct Tap {
    const VcdVariable *variable;
    const Probe *probe;
    const struct Tap *twin_of;
    char *levels;
    struct Tap *next; /* with the same code */
    uint32_t below;   /* bits of the variable, where the probe is a part of it */
} Tap;

typedef struct {
    VcdWords words;
    const VcdHeader *header;
    Sampler sampler;
    GPtrArray *taps, *twins;
    Tap **tap_of_code;
    uint32_t codes;
    GStringChunk *twin_levels;
    GString *value;
    int64_t time, last_change;
    uint32_t time_line;
    bool changed; /* some tap, at this time */
} Dump;

static void dump_clear(Dump *dump)
{
    sampler_clear(&dump->sampler);
    g_ptr_array_unref(dump->taps);
    g_ptr_array_unref(dump->twins);
    g_free(dump->tap_of_code);
    g_string_chunk_free(dump->twin_levels);
    g_string_free(dump->value, true);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Dump, dump_clear)

#define fail_here(dump, error, ...) fail_at(error, (dump)->words.text->name, (dump)->words.line, __VA_ARGS__)

static bool fail_ambiguous(const Dump *dump, const Tap *twin, GError **error)
{
    const VcdVariable *first = twin->twin_of->variable, *second = twin->variable;
    return fail_at(error, dump->words.text->name, 0,
                   "%s: '%s' may be %s%s or %s%s, which differ; give the full name", twin->probe->option,
                   twin->probe->name, first->path, first->range, second->path, second->range);
}

static bool attach_probe(Dump *dump, Probe *probe, GError **error)
{
    g_autoptr(GPtrArray) found = vcd_header_find(dump->header, probe->name);
    const char *part = found->len ? NULL : strrchr(probe->name, '[');
    if (part) {
        g_autofree char *bus = g_strndup(probe->name, part - probe->name);
        g_ptr_array_extend_and_steal(found, vcd_header_find(dump->header, bus));
    }
    const char *file = dump->words.text->name;
    if (!found->len) {
        probe->width = 0;
        g_autofree char *hint = vcd_header_suggest(dump->header, probe->name);
        return sampler_can_do_without(&dump->sampler, probe) ||
               fail_at(error, file, 0, "%s: there is no signal '%s'%s", probe->option, probe->name, hint);
    }
    const Tap *first = NULL;
    for (guint i = 0; i < found->len; i++) {
        const VcdVariable *variable = found->pdata[i];
        Tap **chain = &dump->tap_of_code[variable->code];
        if (*chain && (*chain)->probe == probe)
            continue;
        uint32_t width = variable->width, below = 0;
        if (part && !vcd_variable_select(variable, part, &width, &below))
            return fail_at(error, file, 0, "%s: '%s' is no part of %s%s", probe->option, probe->name,
                           variable->path, variable->range);
        *chain = g_memdup2(&(Tap){variable, probe, first, NULL, *chain, below}, sizeof(Tap));
        g_ptr_array_add(dump->taps, *chain);
        if (first && width != probe->width)
            return fail_ambiguous(dump, *chain, error);
        first = first ?: *chain;
        probe->width = width;
    }
    if (!part)
        probe_drop_range(probe);
    return probe->width || fail_at(error, file, 0, "%s: '%s' does not hold bits", probe->option, probe->name);
}

static bool attach_probes(Dump *dump, GError **error)
{
    Sampler *sampler = &dump->sampler;
    for (uint32_t i = 0; i < sampler->probe_count; i++)
        if (!attach_probe(dump, &sampler->probes[i], error))
            return false;
    if (!sampler_start(sampler, duration_parse(dump->header->timescale ?: ""), error))
        return false;
    for (guint i = 0; i < dump->taps->len; i++) {
        Tap *tap = dump->taps->pdata[i];
        tap->levels = sampler->now + tap->probe->offset;
        if (tap->twin_of) {
            tap->levels = g_string_chunk_insert_len(dump->twin_levels, tap->levels, tap->probe->width);
            g_ptr_array_add(dump->twins, tap);
        }
    }
    return true;
}

static bool settle(Dump *dump, GError **error)
{
    if (!dump->changed)
        return true;
    dump->changed = false;
    for (guint i = 0; i < dump->twins->len; i++) {
        const Tap *twin = dump->twins->pdata[i];
        if (memcmp(twin->levels, twin->twin_of->levels, twin->probe->width) != 0)
            return fail_ambiguous(dump, twin, error);
    }
    return sampler_settle(&dump->sampler, (double)dump->time, dump->time_line, error);
}

static bool read_time(Dump *dump, Field word, GError **error)
{
    int64_t time = field_count((Field){word.bytes + 1, word.length - 1});
    if (time < dump->time)
        return fail_here(dump, error, "'%.*s' is %s", FIELD_SHOWN(word),
                         time < 0 ? "not a time" : "earlier than the time before it");
    if (time > dump->time && !settle(dump, error))
        return false;
    dump->time = time;
    dump->time_line = dump->words.line;
    return true;
}

/* The levels that the tap takes of its variable's value, which may be short. */
static inline Field part_of(const Tap *tap, Field value)
{
    if (tap->probe->width == tap->variable->width || !value.length || value.length > tap->variable->width)
        return value;
    if (value.length <= tap->below)
        return (Field){level_of(*value.bytes) == 'x' ? "x" : "0", 1};
    size_t end = value.length - tap->below, length = MIN(end, tap->probe->width);
    return (Field){value.bytes + end - length, length};
}

static inline bool change(Dump *dump, Field value, Field code, GError **error)
{
    uint32_t number = intern_field(dump->header->codes, code);
    if (number >= dump->codes)
        return fail_here(dump, error, "no signal is defined with the code '%.*s'", FIELD_SHOWN(code));
    dump->last_change = dump->time;
    for (const Tap *tap = dump->tap_of_code[number]; tap; tap = tap->next) {
        if (!levels_write(tap->levels, tap->probe->width, part_of(tap, value)))
            return fail_here(dump, error, "'%.*s' is not a value of %s, whose width is %u",
                             FIELD_SHOWN(value), tap->variable->path, tap->variable->width);
        dump->changed = true;
    }
    return true;
}

static inline bool read_vector(Dump *dump, Field value, GError **error)
{
    Field code = next_field(&dump->words.at);
    if (!code.length) {
        g_string_append_len(g_string_truncate(dump->value, 0), value.bytes, (gssize)value.length);
        value.bytes = dump->value->str;
        code = vcd_next_word(&dump->words);
    }
    return change(dump, value, code, error);
}

static inline bool read_word(Dump *dump, Field word, GError **error)
{
    Field first = {word.bytes, 1}, rest = {word.bytes + 1, word.length - 1};
    switch (*word.bytes) {
    case '#':
        return read_time(dump, word, error);
    case 'b':
    case 'B':
    case 'r':
    case 'R':
    case 's':
    case 'S':
        return read_vector(dump, rest, error);
    case '$':
        if (!g_str_has_prefix(word.bytes, "$dump") && !field_is(word, "$end"))
            vcd_take_section(&dump->words, NULL);
        return true;
    default:
        if (!level_of(*word.bytes))
            return fail_here(dump, error, "'%.*s' is neither a time nor a change of value",
                             FIELD_SHOWN(word));
        return rest.length ? change(dump, first, rest, error) : read_vector(dump, first, error);
    }
}

static bool read_changes(Dump *dump, Document *document, GError **error)
{
    g_autoptr(GError) problem = NULL;
    for (Field word; (word = vcd_next_word(&dump->words)).length && read_word(dump, word, &problem);)
        continue;
    /* A simulation that was stopped leaves half a line. */
    if (problem && *dump->words.at) {
        g_propagate_error(error, g_steal_pointer(&problem));
        return false;
    }
    if (problem)
        document_note(document, "note: the last line is cut short, and left out");
    dump->changed |= dump->last_change == dump->time;
    return settle(dump, error) && sampler_finish(&dump->sampler, (double)dump->time, error);
}

/* Where the first keyword stands, perhaps below a title; NULL if there is none. */
static const char *find_opening(const Text *text)
{
    static const char *const keywords[] = {"$date", "$version", "$timescale", "$comment", "$scope", "$var"};
    const char *line = text->bytes;
    for (int title = 0; title <= MAX_TITLE_LINES; title++, line = next_line(line)) {
        const char *at = line += strspn(line, " \t\n");
        Field word = next_field(&at);
        for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++)
            if (field_is(word, keywords[i]) && strstr(at, "$end"))
                return line;
    }
    return NULL;
}

static Match recognise_vcd(const Text *text)
{
    return find_opening(text) ? MATCH_CERTAIN : MATCH_NONE;
}

static bool read_vcd(Text *text, const ReadOptions *options, Document *document, GError **error)
{
    VcdWords words = {text, text->bytes, 1};
    g_auto(VcdHeader) header;
    if (!vcd_header_read(&header, &words, error))
        return false;
    if (options->may_only_list && !sampler_is_wanted(options)) {
        vcd_header_describe(&header, document);
        return true;
    }
    if (!options->clock && !options->period)
        return fail_at(
            error, document->name, 0,
            "say how to sample this VCD waveform: --clock NAME or --period T, with --input-signals A,B and "
            "--output-signals Y; 'bench info' with no options lists the signals");
    uint32_t codes = interner_size(header.codes);
    g_auto(Dump) dump = {.words = words,
                         .header = &header,
                         .taps = g_ptr_array_new_with_free_func(g_free),
                         .twins = g_ptr_array_new(),
                         .tap_of_code = g_new0(Tap *, codes + 1),
                         .codes = codes,
                         .twin_levels = g_string_chunk_new(256),
                         .value = g_string_new(NULL),
                         .last_change = -1,
                         .time_line = words.line};
    return sampler_plan(&dump.sampler, options, document, error) && attach_probes(&dump, error) &&
           read_changes(&dump, document, error);
}

const Format vcd_format = {"vcd", "vcd", recognise_vcd, read_vcd, .reads_blocks = true};
