#pragma once

#include "cli/read_options.h"
#include "learn/method.h"

/* What the user asked of `bench infer`, checked. */
typedef struct {
    const Method *method; /* NULL leaves the choice to the kind of document */
    char **assignments;   /* "KEY=VALUE", NULL-terminated; may be NULL */
    SearchLimits limits;  /* all but `tolerated_errors` and `signal` */
    uint64_t seed;
    uint32_t jobs;
    double noise, holdout;
    bool complete, force;
    WriteOptions write;
} InferRequest;

/* The method's settings with the user's assignments, resolved. */
Settings *infer_settings(const InferRequest *request, const Method *method, GError **error);

/* Renders a stand-in, so that a format that cannot hold the answer is refused before the search. */
bool infer_check_destination(const WriteOptions *write, const Document *document, const Document *stand_in,
                             GError **error);

/* Why the search was cut short, or NULL. */
const char *infer_stopping_cause(const Search *search);

/* Learns a machine from the document's sample, writes it and reports on it. Returns the exit status. */
int infer_machine(const InferRequest *request, const Document *document, GError **error);
