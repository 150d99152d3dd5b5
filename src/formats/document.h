#pragma once

#include "automata/sample.h"

/* Larger files are refused. */
enum { DOCUMENT_MAX_BYTES = INT32_MAX };

/* What the user says about a file. Zero means: find out from its content. */
typedef struct {
    const char *format, *encoding;
    const char *kind;    /* settles a file that could hold more than one kind */
    const char *initial; /* the state that a machine starts in */
    /* Each names a column, or several between commas. */
    const char *const *trace_columns; /* NULL-terminated */
    const char *trace_pattern;        /* finds the trace inside those columns */
    const char *order_column, *direction_column, *symbol_column, *input_column, *output_column;
    const char *label_column, *source_column, *destination_column;
    const char *request;         /* what the direction column says of a request */
    const char *server, *client; /* the end that requests go to, or come from */
    const char *ties;            /* "keep" or "reverse" the order of rows with equal times */
    /* Waveforms. */
    const char *clock, *reset, *period, *input_signals, *output_signals;
    gboolean async_reset;
    const char *const *maps, *const *drops; /* NULL-terminated */

    /* The rest is set by commands. */
    const char *const *remembered; /* the `reading` of the machine that is to meet the file */
    bool events_are_words;         /* see events_alone.h */
    bool mid_run;                  /* a waveform's steps before its first reset are of use too */
    bool may_only_list;            /* a waveform that is not to be sampled gives a document of notes alone */
    const Alphabet *inputs;        /* of the machine that is to answer the file, if any */
} ReadOptions;

/* What a file holds: exactly one of the pointers before `notes` is set. */
typedef struct {
    Machine *machine;
    Sample *sample;            /* may contradict itself: see automata/contradiction.h */
    struct Language *language; /* a restarting automaton, a grammar or requirements */
    GPtrArray *notes;          /* "key: value" lines on how the file was understood, for `bench info` */
    char **trace_names;        /* by sequence, where the file names them; else NULL */
    /* Beside `machine`, the rows of a circuit that is wide or has don't-care outputs. They are then the
     * truth: the machine has 0 for those outputs and, if the circuit is wide, only some of its inputs. */
    struct Circuit *circuit;
    bool show_all;       /* the user wants a picture to leave nothing out */
    bool begins_mid_run; /* the user says that the sample's sequences may begin in any state */
    char *name;          /* for messages */
    const char *format;  /* the one it was read from */
    char **reading;      /* of a machine: the options that its sample was read with, as NAME=VALUE; or NULL */
    const char *module;  /* what its Verilog module is to be called, or NULL */
} Document;

void document_free(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

/* Reads any format, recognised by content. "-" is standard input. `options` may be NULL. */
Document *document_read(const char *path, const ReadOptions *options, GError **error);
/* The same for one path. The samples of several, which end with NULL, are joined into one. */
Document *document_read_all(char *const *paths, const ReadOptions *options, GError **error);
Document *document_parse(const char *name, const char *bytes, size_t length, const ReadOptions *options,
                         GError **error);

/* The document in the named format; NULL picks the usual one for what it holds (DOT for a machine, as
 * `infer` prints it). A borrowed `&(Document){.machine = machine}` will do. */
GString *document_render(const Document *document, const char *format, GError **error);

/* Replaces `path` atomically; NULL or "-" is standard output. Without `format`, the extension decides. */
bool document_write(const Document *document, const char *path, const char *format, GError **error);

/* Fails as `document_write` would on an unknown format or extension or a missing folder, so that a command
 * can find out before its work. */
bool document_check_destination(const char *path, const char *format, GError **error);

/* The same for a command whose work is long: also fails when no file can be made there, or when the format
 * cannot hold `stand_in`, a document like the one to come. */
bool document_check_writing(const Document *stand_in, const char *path, const char *format, GError **error);
