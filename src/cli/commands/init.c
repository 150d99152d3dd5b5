#include "base/error.h"
#include "cli/command.h"
#include "cli/starter_files.h"

#include <errno.h>
#include <stdio.h>

static bool write_starter(const char *path, const char *text, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fail(error, "cannot make the folder %s: %s", folder, g_strerror(errno));
    GFileSetContentsFlags flags = G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING;
    return g_file_set_contents_full(path, text, -1, flags, 0666, error);
}

static int run_init(G_GNUC_UNUSED void *options, char **operands, GError **error)
{
    const char *folder = operands[0] ? operands[0] : ".";
    unsigned written = 0, kept = 0;
    for (const StarterFile *file = STARTER_FILES; file->path; file++) {
        g_autofree char *path = g_build_filename(folder, file->path, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
            kept++;
        else if (write_starter(path, file->text, error))
            written++;
        else
            return STATUS_BAD_INPUT;
    }
    printf("Wrote %u files under experiments/ and targets/", written);
    if (kept)
        printf(", and left %u that were there as they are", kept);
    g_autofree char *quoted = g_shell_quote(folder);
    g_autofree char *enter = operands[0] ? g_strdup_printf("cd %s && ", quoted) : g_strdup("");
    printf(".\nNext: %sbench run experiments/encoding.yaml\n", enter);
    return STATUS_DONE;
}

const Command init_command = {
    .name = "init",
    .operands = "[FOLDER]",
    .summary = "Write starter experiments and targets\nFiles that exist are left as they are.",
    .examples = "bench init\nbench init my-thesis",
    .max_operands = 1,
    .run = run_init,
};
