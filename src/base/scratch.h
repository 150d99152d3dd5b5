#pragma once

#include <glib.h>

/* The path of a private temporary folder. With `g_auto`, the folder goes when the path does. */
typedef char *Scratch;

Scratch scratch_new(GError **error);
void scratch_free(Scratch scratch);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(Scratch, scratch_free, NULL)

/* Removes a folder and what it holds, following no links. */
void scratch_remove(const char *folder);
