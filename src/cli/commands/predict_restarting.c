#include "base/error.h"
#include "cli/commands/predict_machine.h"
#include "cli/restarting.h"
#include "formats/restarting/automaton_text.h"

#include <stdio.h>

/* For each input symbol, the letters that it stands for: its namesake, or else the letters of a word that was
 * written without blanks. */
static void spell_out_inputs(const Spelling *spelling, const Alphabet *inputs, Words *spelled)
{
    g_autoptr(GArray) symbols = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GByteArray) letters = g_byte_array_new();
    for (uint32_t input = 0; input < inputs->size; input++) {
        const char *name = inputs->names[input];
        Token token = {alphabet_find(spelling->alphabet, name) == NONE ? TOKEN_BARE : TOKEN_QUOTED, name};
        Word word;
        bool known = spelling_read_word(spelling, (Tokens){&token, 1}, symbols, letters, &word, NULL);
        words_add(spelled, known ? word : (Word){(const uint8_t[]){FOREIGN_LETTER}, 1});
    }
}

static void append_phase(GString *out, const RestartingAutomaton *automaton, const Spelling *spelling,
                         Phase phase)
{
    g_autoptr(GByteArray) tape = g_byte_array_new();
    g_byte_array_append(tape, (const uint8_t[]){LEFT_END}, 1);
    g_byte_array_append(tape, phase.word.letters, phase.word.length);
    g_byte_array_append(tape, (const uint8_t[]){RIGHT_END}, 1);
    uint32_t end = MIN(phase.position + automaton->lookahead + 1, tape->len);
    const uint32_t cuts[] = {0, phase.position, end, tape->len};
    const char *const marks[] = {"  ", spelling->runs || !phase.position ? "[" : " [",
                                 spelling->runs || end == tape->len ? "]" : "] "};
    for (size_t part = 0; part < G_N_ELEMENTS(marks); part++) {
        g_string_append(out, marks[part]);
        if (cuts[part] < cuts[part + 1])
            spelling_write(spelling, (Word){tape->data + cuts[part], cuts[part + 1] - cuts[part]}, out);
    }
}

static void explain_word(GString *out, const RestartingAutomaton *automaton, const Spelling *spelling,
                         Simulator *simulator, Word word)
{
    static const char *const verdicts[] = {"rejected", "accepted",
                                           "undecided within the limits on steps and memory"};
    Verdict verdict = simulator_judge(simulator, word);
    spelling_write(spelling, word, out);
    g_string_append_printf(out, ": %s\n", verdicts[verdict]);
    if (verdict == VERDICT_UNDECIDED)
        return;
    const GArray *phases = simulator_analyse(simulator, word);
    if (!phases->len)
        g_string_append(out, "  the analysis is too long to show\n");
    glong width = 0;
    for (uint32_t i = 0; i < phases->len; i++) {
        Phase phase = g_array_index(phases, Phase, i);
        size_t start = out->len;
        append_phase(out, automaton, spelling, phase);
        glong shown = g_utf8_strlen(out->str + start, -1);
        width = MAX(width, shown);
        g_string_append_printf(out, "%*s", (int)(width - shown + 3), "");
        if (phase.instruction != NONE)
            append_instruction(out, automaton, spelling, &automaton->instructions[phase.instruction]);
        else if (automaton->defaults[phase.state] >= ACTION_ACCEPT)
            append_default(out, automaton, phase.state);
        else
            append_state(g_string_append(out, "no instruction accepts at $ in "), automaton, phase.state);
        g_string_append_c(out, '\n');
    }
}

static bool flush_explanation(GString *text, GError **error)
{
    bool written = fwrite(text->str, 1, text->len, stdout) == text->len;
    g_string_truncate(text, 0);
    return written || fail(error, "could not write to standard output");
}

bool predict_restarting(const RestartingAutomaton *automaton, const Document *inputs,
                        const WriteOptions *write, bool explain, GError **error)
{
    if (!inputs->sample)
        return fail_at(error, inputs->name, 0, "expected words, but this is not a sample");
    if (explain && (write->path || write->format))
        return fail(error, "--explain prints text, and takes neither -o nor --to");
    const Sample *sample = inputs->sample;
    Spelling spelling = spelling_of(automaton->alphabet);
    g_auto(Words) spelled = {0};
    spell_out_inputs(&spelling, sample->inputs, &spelled);
    g_autoptr(Simulator) simulator = simulator_new();
    simulator_load(simulator, automaton);
    g_autoptr(Alphabet) labels = alphabet_numbered(2);
    g_autoptr(Sample) answers = sample_new(KIND_DFA, sample->inputs, labels);
    g_autoptr(GByteArray) letters = g_byte_array_new();
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t s = 0; s < sample->sequences; s++) {
        const char *unknown = NULL;
        g_byte_array_set_size(letters, 0);
        sample_add_sequence(answers, NONE, sample->line[s]);
        for (uint32_t step = sample->start[s]; step < sample->start[s + 1]; step++) {
            Word piece = words_at(&spelled, sample->input[step]);
            if (piece.length && piece.letters[0] == FOREIGN_LETTER)
                unknown = sample->inputs->names[sample->input[step]];
            g_byte_array_append(letters, piece.letters, piece.length);
            sample_add_step(answers, sample->input[step], NONE);
        }
        Word word = {letters->data, letters->len};
        Verdict verdict = unknown || explain ? VERDICT_UNDECIDED : simulator_judge(simulator, word);
        *sample_output_at(answers, s, sample_length(sample, s)) =
            verdict == VERDICT_UNDECIDED ? NONE : verdict;
        if (explain && unknown)
            g_string_printf(text, "line %u: '%s' is not in the automaton's alphabet\n", sample->line[s],
                            unknown);
        else if (explain)
            explain_word(text, automaton, &spelling, simulator, word);
        if (!flush_explanation(text, error))
            return false;
    }
    return explain || predict_write(answers, inputs, write, error);
}
