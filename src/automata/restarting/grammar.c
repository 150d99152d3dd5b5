#include "automata/restarting/grammar.h"

#include "base/error.h"

Grammar *grammar_new(const Alphabet *alphabet)
{
    Grammar *grammar = g_new0(Grammar, 1);
    grammar->alphabet = alphabet_ref(alphabet);
    grammar->variables = g_ptr_array_new_with_free_func(g_free);
    grammar->rules = g_array_new(false, false, sizeof(GrammarRule));
    grammar->symbols = g_array_new(false, false, sizeof(uint32_t));
    grammar->normal_rules = g_array_new(false, false, sizeof(NormalRule));
    return grammar;
}

void grammar_free(Grammar *grammar)
{
    if (!grammar)
        return;
    alphabet_unref(grammar->alphabet);
    g_ptr_array_unref(grammar->variables);
    g_array_unref(grammar->rules);
    g_array_unref(grammar->symbols);
    g_array_unref(grammar->normal_rules);
    g_free(grammar->first_rule);
    g_free(grammar);
}

void grammar_add_rule(Grammar *grammar, uint32_t variable, const uint32_t *symbols, uint32_t length)
{
    GrammarRule rule = {variable, grammar->symbols->len, length};
    g_array_append_val(grammar->rules, rule);
    g_array_append_vals(grammar->symbols, symbols, length);
}

/* The grammar with right sides of one letter, or of at most two variables. */
typedef struct {
    GArray *rules;  /* NormalRules */
    GArray *chains; /* NormalRules to the variable `first` alone, or to nothing when that is NONE */
    uint32_t variables, of_letter[FIRST_VARIABLE];
} Binary;

static void append(GArray *rules, uint32_t variable, uint32_t first, uint32_t second)
{
    NormalRule rule = {variable, first, second};
    g_array_append_val(rules, rule);
}

static uint32_t variable_for(Binary *binary, uint32_t symbol)
{
    if (symbol >= FIRST_VARIABLE)
        return symbol - FIRST_VARIABLE;
    if (!binary->of_letter[symbol])
        append(binary->rules, binary->of_letter[symbol] = binary->variables++, symbol, NONE);
    return binary->of_letter[symbol];
}

static void split_rules(const Grammar *grammar, Binary *binary)
{
    for (uint32_t r = 0; r < grammar->rules->len; r++) {
        GrammarRule rule = g_array_index(grammar->rules, GrammarRule, r);
        if (!rule.length) {
            append(binary->chains, rule.variable, NONE, NONE);
            continue;
        }
        const uint32_t *symbols = &g_array_index(grammar->symbols, uint32_t, rule.start);
        uint32_t rest = variable_for(binary, symbols[rule.length - 1]);
        if (rule.length == 1)
            append(binary->chains, rule.variable, rest, NONE);
        for (uint32_t at = rule.length - 1; at--;) {
            uint32_t first = variable_for(binary, symbols[at]),
                     whole = at ? binary->variables++ : rule.variable;
            append(binary->rules, whole, first, rest);
            rest = whole;
        }
    }
}

/* Marks the variables that derive the empty word or, when letters count, any word. */
static bool *find_deriving(const Binary *binary, bool letters_count)
{
    bool *derives = g_new0(bool, binary->variables);
    for (bool grew = true; grew;) {
        grew = false;
        for (uint32_t r = 0; r < binary->rules->len + binary->chains->len; r++) {
            bool chain = r < binary->chains->len;
            NormalRule rule = chain ? g_array_index(binary->chains, NormalRule, r)
                                    : g_array_index(binary->rules, NormalRule, r - binary->chains->len);
            bool follows = chain                 ? rule.first == NONE || derives[rule.first]
                           : rule.second == NONE ? letters_count
                                                 : derives[rule.first] && derives[rule.second];
            if (follows && !derives[rule.variable])
                grew = derives[rule.variable] = true;
        }
    }
    return derives;
}

/* Gives `variable` the rules of every variable that it can become by chains. */
static void inherit_rules(const Binary *binary, uint32_t variable, GArray *normal_rules)
{
    g_autofree bool *becomes = g_new0(bool, binary->variables);
    for (bool grew = becomes[variable] = true; grew;) {
        grew = false;
        for (uint32_t r = 0; r < binary->chains->len; r++) {
            NormalRule chain = g_array_index(binary->chains, NormalRule, r);
            if (chain.first != NONE && becomes[chain.variable] && !becomes[chain.first])
                grew = becomes[chain.first] = true;
        }
    }
    for (uint32_t r = 0; r < binary->rules->len; r++) {
        NormalRule rule = g_array_index(binary->rules, NormalRule, r);
        if (becomes[rule.variable])
            append(normal_rules, variable, rule.first, rule.second);
    }
}

bool grammar_finish(Grammar *grammar, GError **error)
{
    if (grammar->symbols->len + grammar->rules->len > GRAMMAR_MAX_SYMBOLS)
        return fail(error, "the grammar is larger than the limit of %d symbols", GRAMMAR_MAX_SYMBOLS);
    g_autoptr(GArray) rules = g_array_new(false, false, sizeof(NormalRule));
    g_autoptr(GArray) chains = g_array_new(false, false, sizeof(NormalRule));
    Binary binary = {rules, chains, grammar->variables->len};
    split_rules(grammar, &binary);
    g_autofree bool *productive = find_deriving(&binary, true), *nullable = find_deriving(&binary, false);
    if (!productive[0])
        return fail(error, "the grammar derives no word: every rule for %s leads to variables without end",
                    (const char *)grammar->variables->pdata[0]);
    for (uint32_t r = 0; r < rules->len; r++) {
        NormalRule rule = g_array_index(rules, NormalRule, r);
        if (rule.second != NONE && nullable[rule.first])
            append(chains, rule.variable, rule.second, NONE);
        if (rule.second != NONE && nullable[rule.second])
            append(chains, rule.variable, rule.first, NONE);
    }
    grammar->derives_empty_word = nullable[0];
    grammar->normal_variables = binary.variables;
    grammar->first_rule = g_new0(uint32_t, binary.variables + 1);
    for (uint32_t variable = 0; variable < binary.variables; variable++) {
        inherit_rules(&binary, variable, grammar->normal_rules);
        grammar->first_rule[variable + 1] = grammar->normal_rules->len;
        if (grammar->normal_rules->len > GRAMMAR_MAX_NORMAL_RULES)
            return fail(error, "the grammar's normal form is larger than the limit of %d rules",
                        GRAMMAR_MAX_NORMAL_RULES);
    }
    return true;
}
