#pragma once

#include "automata/restarting/language.h"
#include "formats/format.h"
#include "formats/restarting/spelling.h"

/* What the three formats share: the alphabet, bounds and requirements. Automata and grammars add rules. */

typedef enum { FILE_OTHER, FILE_REQUIREMENTS, FILE_GRAMMAR, FILE_AUTOMATON } LanguageFileKind;

Match language_file_recognise(const Text *text, LanguageFileKind kind);

typedef struct {
    Language *language; /* the document's */
    Spelling spelling;
    GPtrArray *heads;    /* the distinct first tokens of rules, the start first: states, or variables */
    GHashTable *numbers; /* each of them to FIRST_VARIABLE + its position */
    GArray *symbols;     /* for `spelling_read` */
    uint64_t steps;
    bool has_alphabet;
} LanguageFile;

void language_file_clear(LanguageFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LanguageFile, language_file_clear)

/* Reads all but the rules into a new `document->language`. */
bool language_file_read(LanguageFile *file, LanguageFileKind kind, const Text *text, Document *document,
                        GError **error);

/* Calls `read` on each rule, `default:` lines too, and gives its errors their place. */
typedef bool (*RuleReader)(LanguageFile *file, const Statement *rule, GError **error);
bool language_file_read_rules(LanguageFile *file, RuleReader read, const Text *text, const char *name,
                              GError **error);

/* What stands before the rules, and what stands after them. */
void language_file_write_settings(const Language *language, const Alphabet *alphabet, GString *out);
void language_file_write_requirements(const Requirements *requirements, GString *out);
