#include "formats/waves/sampler.h"

#include "base/error.h"
#include "base/memory.h"

#include <math.h>

/* Places in `now`. The inputs are followed by the outputs. */
enum { AT_CLOCK, AT_RESET, AT_INPUTS };
enum { BYTES_A_STEP = 24 };

/* The input of a circuit that has none but its clock. */
static const char TICK[] = "tick";
/* Times are rounded, so an instant this share of a period after a sampling point is still at it. */
static const double SLACK = 1e-4;

bool sampler_is_wanted(const ReadOptions *options)
{
    return options->clock || options->period || options->reset || options->input_signals ||
           options->output_signals;
}

double duration_parse(const char *text)
{
    static const char *const units[] = {" s sec seconds ",  " ms milliseconds ", " us µs μs microseconds ",
                                        " ns nanoseconds ", " ps picoseconds ",  " fs "};
    char *rest;
    double count = g_ascii_strtod(text, &rest), scale = 1;
    g_autofree char *lower = g_ascii_strdown(rest, -1), *word = g_strdup_printf(" %s ", g_strstrip(lower));
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++, scale *= 1000)
        if (strstr(units[i], word))
            return (rest == text ? 1 : count) / scale;
    return 0;
}

bool levels_write(char *to, uint32_t width, Field value)
{
    if (!value.length || value.length > width)
        return false;
    size_t padding = width - value.length;
    for (size_t i = 0; i < value.length; i++)
        if (!(to[padding + i] = level_of(value.bytes[i])))
            return false;
    memset(to, to[padding] == 'x' ? 'x' : '0', padding);
    return true;
}

static void add_probe(Sampler *sampler, char *name, const char *option, ProbeRole role)
{
    sampler->probes = g_renew(Probe, sampler->probes, sampler->probe_count + 1);
    sampler->probes[sampler->probe_count++] = (Probe){g_strstrip(name), option, role};
}

/* Takes NAME, NAME=1 or NAME=0, and returns whether it is the last. */
static bool add_control(Sampler *sampler, const char *text, const char *option, ProbeRole role)
{
    if (!text)
        return false;
    bool low = g_str_has_suffix(text, "=0"), high = g_str_has_suffix(text, "=1");
    add_probe(sampler, g_strndup(text, strlen(text) - (low || high ? 2 : 0)), option, role);
    return low;
}

/* Takes NAME, or NAME=8d with a width and one of Verilog's letters for a radix. */
static void add_list(Sampler *sampler, const char *list, const char *option, ProbeRole role)
{
    g_auto(GStrv) names = g_strsplit(g_str_equal(list, "none") ? "" : list, ",", -1);
    for (char **name = names; *name; name++) {
        bool is_number = g_regex_match_simple("=[1-9][0-9]{0,8}[bdh]$", *name, 0, 0);
        char *end = is_number ? strrchr(*name, '=') : strchr(*name, '\0');
        add_probe(sampler, g_strndup(*name, end - *name), option, role);
        if (is_number) {
            Probe *probe = &sampler->probes[sampler->probe_count - 1];
            probe->width = (uint32_t)g_ascii_strtoull(end + 1, &end, 10);
            probe->radix = *end == 'b' ? 2 : *end == 'd' ? 10 : 16;
        }
    }
}

void probe_drop_range(Probe *probe)
{
    if (g_regex_match_simple("\\S *\\[-?[0-9]+:-?[0-9]+\\]$", probe->name, 0, 0)) {
        *strrchr(probe->name, '[') = '\0';
        g_strchomp(probe->name);
    }
}

bool sampler_plan(Sampler *sampler, const ReadOptions *options, Document *document, GError **error)
{
    *sampler = (Sampler){.reader = sample_reader_start(document),
                         .options = options,
                         .inputs = signals_new(),
                         .outputs = signals_new(),
                         .lines = g_array_new(false, false, sizeof(uint32_t))};
    const char *inputs = options->input_signals ?: options->input_column;
    const char *outputs = options->output_signals ?: options->output_column;
    if (options->clock && options->period)
        return fail(error, "give only one of --clock and --period");
    if (options->trace_columns && !g_str_equal(*options->trace_columns, "none"))
        return fail(error, "a waveform is divided into traces by --reset, not by --trace-column");
    if (options->maps || options->drops)
        return fail(error, "--map and --drop are for messages, not for the bits of a waveform");
    if (kind_asked(options, KIND_MEALY) == KIND_DFA)
        return fail(error, "a waveform is a sample of kind mealy or moore, not dfa");
    if (!inputs || (!outputs && !options->inputs))
        return fail_at(error, document->name, 0,
                       "name the wires with --input-signals A,B ('none' if there is only a clock) and "
                       "--output-signals Y");
    sampler->inputs->falling_edge = add_control(sampler, options->clock, "--clock", PROBE_CLOCK);
    sampler->inputs->reset_low = add_control(sampler, options->reset, "--reset", PROBE_RESET);
    sampler->inputs->reset_asynchronous = options->async_reset;
    add_list(sampler, inputs, "--input-signals", PROBE_INPUT);
    add_list(sampler, outputs ?: "", "--output-signals", PROBE_OUTPUT);
    for (const Probe *probe = sampler->probes; probe < sampler->probes + sampler->probe_count; probe++)
        for (const Probe *earlier = sampler->probes; earlier < probe; earlier++)
            if (g_str_equal(earlier->name, probe->name))
                return fail(error, "%s: '%s' is named already, by %s", probe->option, probe->name,
                            earlier->option);
    return true;
}

void sampler_clear(Sampler *sampler)
{
    for (uint32_t i = 0; i < sampler->probe_count; i++)
        g_free(sampler->probes[i].name);
    g_free(sampler->probes);
    g_free(sampler->now);
    g_free(sampler->before);
    signals_free(sampler->inputs);
    signals_free(sampler->outputs);
    g_clear_pointer(&sampler->lines, g_array_unref);
    sample_reader_clear(&sampler->reader);
}

bool sampler_can_do_without(const Sampler *sampler, const Probe *probe)
{
    return probe->role == PROBE_OUTPUT && sampler->options->inputs;
}

static bool parse_period(Sampler *sampler, double unit, GError **error)
{
    const char *text = sampler->options->period;
    char *rest;
    sampler->period = g_ascii_strtod(text, &rest);
    if (*rest && duration_parse(text) > 0 && !unit)
        return fail_at(
            error, sampler->reader.document->name, 0,
            "the file names no unit of time; give --period as a bare number, in the file's own unit");
    if (*rest)
        sampler->period = unit ? duration_parse(text) / unit : 0;
    return (sampler->period > 0 && isfinite(sampler->period)) ||
           fail(error, "--period: '%s' is not a time above 0, such as 10ns", text);
}

/* A wire goes by its name without scopes, unless another has that too. */
static const char *short_name(const Sampler *sampler, const Probe *probe)
{
    const char *dot = strrchr(probe->name, '.');
    for (const Probe *other = sampler->probes; dot && other < sampler->probes + sampler->probe_count; other++)
        if (other != probe && (g_str_has_suffix(other->name, dot) || g_str_equal(other->name, dot + 1)))
            return probe->name;
    return dot && dot[1] ? dot + 1 : probe->name;
}

bool sampler_start(Sampler *sampler, double unit, GError **error)
{
    sampler->size = AT_INPUTS;
    for (Probe *probe = sampler->probes; probe < sampler->probes + sampler->probe_count; probe++) {
        const char *name = short_name(sampler, probe);
        Signals *side = probe->role == PROBE_OUTPUT ? sampler->outputs : sampler->inputs;
        if (probe->role < PROBE_INPUT && probe->width != 1)
            return fail(error, "%s: '%s' has %u bits, not one", probe->option, probe->name, probe->width);
        if (probe->width > SIGNALS_MAX_BITS - side->bits)
            return fail(error, "%s: the signals are past the limit of %d bits", probe->option,
                        SIGNALS_MAX_BITS);
        if (probe->role < PROBE_INPUT) {
            probe->offset = probe->role == PROBE_CLOCK ? AT_CLOCK : AT_RESET;
            *(probe->role == PROBE_CLOCK ? &side->clock : &side->reset) = g_strdup(name);
        } else if (probe->width) {
            probe->offset = sampler->size;
            sampler->size += probe->width;
            signals_add(side, name, probe->width);
        }
    }
    sampler->now = g_strnfill(sampler->size, 'x');
    sampler->now[AT_RESET] = sampler->inputs->reset ? 'x' : '0';
    sampler->before = g_strdup(sampler->now);
    return !sampler->options->period || parse_period(sampler, unit, error);
}

static inline bool is_reset(const Sampler *sampler, const char *values)
{
    return values[AT_RESET] == (sampler->inputs->reset_low ? '0' : '1');
}

/* Only a reset tells the circuit's state again. Until its first step it is taken to be in the initial one. */
static void lose_state(Sampler *sampler)
{
    sampler->lost |= sampler->in_trace || sampler->was_reset;
    sampler->in_trace = false;
}

static void take_step(Sampler *sampler, const char *values)
{
    SampleReader *reader = &sampler->reader;
    Field input = {values + AT_INPUTS, sampler->inputs->bits};
    Field output = {input.bytes + input.length, sampler->outputs->bits};
    if (is_reset(sampler, values)) {
        sampler->steps_in_reset++;
        return;
    }
    if (values[AT_RESET] == 'x' || memchr(input.bytes, 'x', input.length))
        lose_state(sampler);
    else if (!sampler->in_trace && !sampler->lost) {
        sample_add_sequence(reader->sample, NONE, reader->line);
        sampler->in_trace = true;
    }
    if (!sampler->in_trace) {
        if (sampler->lost && !sampler->lost_steps++)
            sampler->first_lost_line = reader->line;
        return;
    }
    bool known = output.length && !memchr(output.bytes, 'x', output.length);
    sample_add_step(reader->sample,
                    intern_field(reader->inputs, input.length ? input : (Field){TICK, strlen(TICK)}),
                    known ? intern_field(reader->outputs, output) : NONE);
    g_array_append_val(sampler->lines, reader->line);
}

/* What came before the first reset started in no known state. */
static void begin_reset(Sampler *sampler)
{
    if (!sampler->was_reset && !sampler->options->mid_run) {
        Document *document = sampler->reader.document;
        sampler->steps_before_reset = sampler->reader.sample->steps + sampler->lost_steps;
        sampler->lost_steps = 0;
        sample_reader_clear(&sampler->reader);
        sampler->reader = sample_reader_start(document);
        g_array_set_size(sampler->lines, 0);
    }
    sampler->edge_since_reset = !sampler->in_trace;
    sampler->was_reset = true;
    sampler->in_trace = sampler->lost = false;
}

/* A reset is asynchronous if it is over before an edge comes, or changes the outputs without one. */
static void watch_reset(Sampler *sampler, bool edge)
{
    const char *now = sampler->now, *before = sampler->before;
    uint32_t inputs = sampler->inputs->bits;
    sampler->edge_since_reset |= edge;
    if (is_reset(sampler, before) && !is_reset(sampler, now) && !sampler->edge_since_reset)
        sampler->inputs->reset_asynchronous = true;
    if (edge || !sampler->in_trace || g_str_equal(now + AT_INPUTS + inputs, before + AT_INPUTS + inputs))
        return;
    bool alone = memcmp(now + AT_INPUTS, before + AT_INPUTS, inputs) == 0;
    (is_reset(sampler, now) ? sampler->changes_at_reset : sampler->unclocked_changes)[alone] = true;
}

/* Outputs that change with the reset may be following the inputs, or lagging behind the clock. The reset is
 * the cause only if they never do so without it. */
static bool reset_changes_outputs(const Sampler *sampler)
{
    const bool *at_reset = sampler->changes_at_reset, *otherwise = sampler->unclocked_changes;
    return !otherwise[true] && (at_reset[true] || (at_reset[false] && !otherwise[false]));
}

/* Takes the values that hold at each sampling point before `periods` have passed. */
static bool sample_until(Sampler *sampler, double periods, GError **error)
{
    enum { MANY = 1 << 20 };
    double more = periods - (double)sampler->periods;
    if (!(periods < SAMPLE_MAX_STEPS))
        return sample_reader_fail(&sampler->reader, error,
                                  "--period %s makes more than the limit of %d steps",
                                  sampler->options->period, SAMPLE_MAX_STEPS);
    if (more > MANY && !memory_check((uint64_t)more * BYTES_A_STEP, "so short a --period", error))
        return false;
    for (; (double)sampler->periods < periods; sampler->periods++)
        take_step(sampler, sampler->before);
    return true;
}

bool sampler_settle(Sampler *sampler, double time, uint32_t line, GError **error)
{
    const char *now = sampler->now, *before = sampler->before;
    sampler->start = sampler->begun ? sampler->start : time;
    sampler->begun = true;
    sampler->time = time;
    if (sampler->period && !sample_until(sampler, (time - sampler->start) / sampler->period - SLACK, error))
        return false;
    sampler->reader.line = line;
    if (sampler->inputs->clock) {
        bool falling = sampler->inputs->falling_edge;
        bool edge = before[AT_CLOCK] == (falling ? '1' : '0') && now[AT_CLOCK] == (falling ? '0' : '1');
        if (edge)
            take_step(sampler, before);
        if (now[AT_CLOCK] == 'x' && sampler->in_trace)
            lose_state(sampler);
        if (sampler->inputs->reset)
            watch_reset(sampler, edge);
    }
    if (is_reset(sampler, now) && (!is_reset(sampler, before) || sampler->lost))
        begin_reset(sampler);
    sampler->reader.line = line;
    if (!sampler->inputs->clock && !sampler->period)
        take_step(sampler, now);
    memcpy(sampler->before, now, sampler->size);
    return true;
}

/* What stands before an edge is the output of the state that the step before has entered. */
static void give_outputs_to_states(Sample *sample, uint32_t *lines)
{
    for (uint32_t sequence = 0; sequence < sample->sequences; sequence++) {
        uint32_t first = sample->start[sequence], length = sample_length(sample, sequence);
        sample->initial_output[sequence] = sample->output[first];
        memmove(sample->output + first, sample->output + first + 1, (length - 1) * sizeof(uint32_t));
        memmove(lines + first, lines + first + 1, (length - 1) * sizeof(uint32_t));
        sample->output[first + length - 1] = NONE;
    }
}

static void describe(const Sampler *sampler, Document *document)
{
    const Signals *inputs = sampler->inputs;
    if (inputs->reset && !sampler->was_reset && !sampler->options->mid_run)
        document_note(document,
                      "note: '%s' is never %d, so the capture is taken to start in the initial state",
                      inputs->reset, !inputs->reset_low);
    if (sampler->steps_in_reset > sampler->reader.sample->steps)
        document_note(
            document,
            "note: most steps are left out as resets; if '%s' resets while it is %d, give --reset %s=%d",
            inputs->reset, inputs->reset_low, inputs->reset, inputs->reset_low);
    if (sampler->steps_before_reset)
        document_note(document, "note: the steps before the first reset are left out (%" G_GUINT64_FORMAT ")",
                      sampler->steps_before_reset);
    if (sampler->lost_steps)
        document_note(document,
                      "note: %" G_GUINT64_FORMAT
                      " steps are left out, the first on line %u: after an unknown input, "
                      "clock or reset, only a reset tells the state again",
                      sampler->lost_steps, sampler->first_lost_line);
}

static bool fail_without_steps(const Sampler *sampler, GError **error)
{
    const Signals *inputs = sampler->inputs;
    const char *file = sampler->reader.document->name;
    if (inputs->reset && is_reset(sampler, sampler->before))
        return fail_at(error, file, 0,
                       "no step follows a reset; if '%s' resets while it is %d, give --reset %s=%d",
                       inputs->reset, inputs->reset_low, inputs->reset, inputs->reset_low);
    return fail_at(error, file, 0, "there is no %s at which all inputs are known",
                   inputs->clock ? "edge of the clock" : "instant");
}

bool sampler_finish(Sampler *sampler, double end, GError **error)
{
    if (sampler->period && sampler->begun &&
        !sample_until(sampler,
                      (end - sampler->start) / sampler->period + (end > sampler->time ? -SLACK : SLACK),
                      error))
        return false;
    Document *document = sampler->reader.document;
    Sample *sample = sampler->reader.sample;
    if (!sample->steps)
        return fail_without_steps(sampler, error);
    sampler->inputs->reset_asynchronous |= reset_changes_outputs(sampler);
    describe(sampler, document);
    sample->step_line = (uint32_t *)g_array_free(g_steal_pointer(&sampler->lines), false);
    if (kind_asked(sampler->options, KIND_MEALY) == KIND_MOORE)
        give_outputs_to_states(sample, sample->step_line);
    if (!sample_reader_finish(&sampler->reader, KIND_MEALY, sampler->options, error))
        return false;
    sample->inputs->signals = g_steal_pointer(&sampler->inputs);
    sample->outputs->signals = g_steal_pointer(&sampler->outputs);
    return true;
}
