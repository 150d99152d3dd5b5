#include "cli/kinds/restarting.h"
#include "formats/output.h"
#include "formats/restarting/automaton_text.h"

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

/* Sets `letters` to a sequence's word. Returns an input of it that the automaton does not know, or NULL. */
static const char *spell_word(const Words *spelled, const Sample *sample, uint32_t sequence,
                              GByteArray *letters)
{
    const char *unknown = NULL;
    g_byte_array_set_size(letters, 0);
    for (uint32_t step = sample->start[sequence]; step < sample->start[sequence + 1]; step++) {
        Word piece = words_at(spelled, sample->input[step]);
        if (piece.length && piece.letters[0] == FOREIGN_LETTER)
            unknown = sample->inputs->names[sample->input[step]];
        g_byte_array_append(letters, piece.letters, piece.length);
    }
    return unknown;
}

Sample *predict_restarting(const Document *automaton, const Sample *inputs)
{
    Spelling spelling = spelling_of(automaton->language->automaton->alphabet);
    g_auto(Words) spelled = {0};
    spell_out_inputs(&spelling, inputs->inputs, &spelled);
    g_autoptr(Simulator) simulator = simulator_new();
    simulator_load(simulator, automaton->language->automaton);
    g_autoptr(Alphabet) labels = alphabet_numbered(2);
    Sample *answers = sample_new(KIND_DFA, inputs->inputs, labels);
    g_autoptr(GByteArray) letters = g_byte_array_new();
    for (uint32_t word = 0; word < inputs->sequences; word++) {
        sample_add_sequence(answers, NONE, inputs->line[word]);
        for (uint32_t step = inputs->start[word]; step < inputs->start[word + 1]; step++)
            sample_add_step(answers, inputs->input[step], NONE);
        if (spell_word(&spelled, inputs, word, letters))
            continue;
        Verdict verdict = simulator_judge(simulator, (Word){letters->data, letters->len});
        if (verdict != VERDICT_UNDECIDED)
            *sample_output_at(answers, word, sample_length(inputs, word)) = verdict;
    }
    return answers;
}

bool explain_restarting(const Document *automaton, const Sample *inputs, GError **error)
{
    Spelling spelling = spelling_of(automaton->language->automaton->alphabet);
    g_auto(Words) spelled = {0};
    spell_out_inputs(&spelling, inputs->inputs, &spelled);
    g_autoptr(Simulator) simulator = simulator_new();
    simulator_load(simulator, automaton->language->automaton);
    g_autoptr(GByteArray) letters = g_byte_array_new();
    for (uint32_t word = 0; word < inputs->sequences; word++) {
        g_autoptr(GString) text = g_string_new(NULL);
        const char *unknown = spell_word(&spelled, inputs, word, letters);
        if (unknown)
            g_string_printf(text, "line %u: '%s' is not in the automaton's alphabet\n", inputs->line[word],
                            unknown);
        else
            explain_word(text, automaton->language->automaton, &spelling, simulator,
                         (Word){letters->data, letters->len});
        if (!output_write(NULL, text, error))
            return false;
    }
    return true;
}
