#include "experiment/identity/fingerprint.h"
#include "experiment/problems/problem_registry.h"
#include "learn/registry.h"
#include "support/results.h"

static GPtrArray *files_of(const char *name, const char *assignment)
{
    const Method *method = method_find(name, NULL);
    g_autoptr(Settings) settings = method_settings(method);
    if ((assignment && !settings_assign(settings, assignment, NULL)) ||
        (!method_resolve(method, settings, NULL) && assignment))
        return NULL;
    g_autoptr(GPtrArray) sources = method_sources(method, settings);
    return fingerprint_files(sources);
}

static bool has_file_like(const GPtrArray *files, const char *part)
{
    for (guint f = 0; f < files->len; f++)
        if (strstr(files->pdata[f], part))
            return true;
    return false;
}

static GPtrArray *harness_files(void)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    g_ptr_array_add(sources, (char *)"../any/build/../src/experiment/run/harness.c");
    g_ptr_array_add(sources, (char *)problem_kind_for(NULL)->source);
    return fingerprint_files(sources);
}

TEST(a_run_covers_the_parts_it_uses_and_no_others)
{
    g_autoptr(GPtrArray) graph = files_of("reference", "crossover=graph"),
                         plain = files_of("reference", NULL);
    g_autoptr(GPtrArray) edsm = files_of("edsm", NULL), harness = harness_files();
    assert_true(has_file_like(graph, "graph") && !has_file_like(plain, "graph"));
    assert_true(has_file_like(edsm, "merge/fold.c") && !has_file_like(edsm, "/ga/"));
    assert_true(has_file_like(harness, "random_machine.c") && has_file_like(harness, "simulate.c"));
    assert_true(has_file_like(harness, "dot/write.c"));
    g_autoptr(GPtrArray) command = files_of("command", NULL);
    assert_true(has_file_like(command, "abbadingo.c") && !has_file_like(command, "registry"));
    const GPtrArray *all[] = {graph, edsm, harness};
    for (size_t a = 0; a < G_N_ELEMENTS(all); a++)
        for (const char *const *part = (const char *[]){"registry", "restarting", "report/", "cli/", NULL};
             *part; part++)
            assert_false(has_file_like(all[a], *part));
}

/* The linker as oracle: whatever a covered file refers to must be defined in a covered file. */
static void assert_closed(const char *what, const GPtrArray *files)
{
    g_autoptr(GString) objects = g_string_new(NULL);
    for (guint f = 0; f < files->len; f++)
        g_string_append_printf(objects, "%s.o\n", (char *)files->pdata[f]);
    write_file("covered", g_strdelimit(objects->str, "/", '_'));
    g_autoptr(Outcome) gaps = shell("awk 'FNR == 1 { pass++ } pass == 1 { covered[$1]; next }"
                                    " pass == 2 && $3 != \"U\" { home[$2] = $1 }"
                                    " pass == 3 && $3 == \"U\" && $1 in covered { needs++;"
                                    "   if ($2 in home && !(home[$2] in covered) && home[$2] !~ "
                                    "/registry|^formats_document|source_table/) print $2, home[$2] }"
                                    " END { exit !needs }' covered symbols symbols");
    assert_status(gaps, 0);
    if (*gaps->out)
        fail_msg("the fingerprint of %s misses:\n%s", what, gaps->out);
}

TEST(fingerprints_cover_all_that_is_linked_to)
{
    assert_says("nm -APg \"${FSMBENCH_BENCH%/*}\"/src/libfsmbench.a | sed 's/^.*[[/]//; s/]*://' > symbols",
                0, "");
    g_autoptr(GPtrArray) harness = harness_files();
    assert_closed("the harness", harness);
    const Method *method;
    for (size_t m = 0; (method = method_at(m)); m++) {
        g_autoptr(GPtrArray) files = files_of(method->name, NULL);
        assert_closed(method->name, files);
        for (const Parameter *row = method->parameters; row && row->name && g_str_equal(method->name, "ga");
             row++)
            for (size_t c = 0; row->type == PARAMETER_CHOICE && row->choice(c); c++) {
                g_autofree char *assignment = g_strdup_printf("%s=%s", row->name, row->choice(c));
                g_autoptr(GPtrArray) changed = files_of(method->name, assignment);
                if (changed)
                    assert_closed(assignment, changed);
            }
    }
}

TEST(hashes_follow_content_and_not_place)
{
    assert_says("mkdir -p a/x; cd a; echo '#include \"x/part.h\"\n#include \"registry.h\"' > main.c;"
                "touch x/part.h x/part.c registry.h other.c; cp -r ../a '../b c'",
                0, "");
#define HASH(folder) \
    "python3 \"$FSMBENCH_SOURCE/src/experiment/hash_sources.py\" " folder " out.c out.d build;"
    assert_says(HASH("a") "mv out.c a.c;" HASH("\"$PWD/b c\"") "cmp a.c out.c && grep main.c out.c >&2", 0,
                ", 3, (const uint16_t[]){0, 3, 4}");
    assert_says("echo edit > a/x/part.c;" HASH("a") "diff a.c out.c | grep '^>' | cut -d, -f1 >&2", 0,
                "{\"x/part.c\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_covers_the_parts_it_uses_and_no_others),
        scratch_test(fingerprints_cover_all_that_is_linked_to),
        scratch_test(hashes_follow_content_and_not_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
