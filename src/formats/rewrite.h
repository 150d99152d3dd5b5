#pragma once

#include "formats/document.h"
#include "formats/field.h"

/* Turns messages into symbols, by the options --map and --drop. */
typedef struct Rewriter Rewriter;

/* Leaves `*rewriter` NULL when there are no rules. Fails on a malformed one. */
bool rewriter_new(const ReadOptions *options, Rewriter **rewriter, GError **error);
void rewriter_free(Rewriter *rewriter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rewriter, rewriter_free)

/* Replaces a message by its symbol, which the rewriter keeps. False if it is dropped. */
bool rewriter_apply(Rewriter *rewriter, Field *message);

/* Rewrites a whole sample. A dropped input takes its step away, and a dropped output leaves silence. */
void rewriter_apply_to_sample(Rewriter *rewriter, Sample *sample);

/* Notes what was dropped, and the rules that matched nothing. */
void rewriter_describe(const Rewriter *rewriter, Document *document);
