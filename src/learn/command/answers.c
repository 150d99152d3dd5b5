#include "learn/command/answers.h"

#include "base/error.h"
#include "base/number.h"
#include "formats/document.h"
#include "learn/command/symbols.h"

void answers_clear(Answers *answers)
{
    g_clear_pointer(&answers->progress, fclose);
    g_clear_error(&answers->fault);
}

bool answers_offer(const Answers *answers, const char *file, const char *name, GError **error)
{
    /* Not mapped, since the program may still write to it. */
    g_autofree char *path = g_canonicalize_filename(file, answers->folder), *bytes = NULL;
    size_t length = 0;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(path, &bytes, &length, NULL) ||
        !length)
        return fail(error, "the program left nothing in %s", name);
    g_autoptr(GError) problem = NULL;
    ReadOptions options = {.kind = kind_name(answers->sample->kind)};
    g_autoptr(Document) answer = document_parse(name, bytes, length, &options, &problem);
    if (!answer || !answer->machine)
        return fail(error, "the program's answer is no machine: %s", problem ? problem->message : name);
    g_autoptr(Machine) restored = symbols_restore(answer->machine, answers->shown, answers->sample);
    search_spend(answers->search, !answers->reported);
    search_offer(answers->search, restored, answers->sample);
    return true;
}

static void follow_line(Answers *answers, char *line)
{
    char *file = line + strcspn(line, " \t");
    if (*file)
        *file++ = '\0';
    int64_t total;
    if (!number_parse_integer(line, 0, INT64_MAX, &total, NULL)) {
        g_autofree char *start = g_utf8_make_valid(line, MIN(strlen(line), 40));
        fail(&answers->fault, "a line of {progress} starts with '%s', not with a count of evaluations",
             start);
        return;
    }
    uint64_t more = total - MIN((uint64_t)total, search_result(answers->search)->evaluations);
    uint64_t allowed = search_allowance(answers->search, more);
    search_spend(answers->search, allowed);
    answers->reported = true;
    answers->overspent = allowed < more;
    if (*g_strchug(file) && !answers->overspent)
        answers_offer(answers, file, file, &answers->fault);
}

static bool should_go_on(const Answers *answers)
{
    const SearchLimits *limits = search_limits(answers->search);
    const SearchResult *best = search_result(answers->search);
    return !answers->fault && !answers->overspent &&
           !(best->answer && best->errors <= limits->tolerated_errors && best->states <= limits->goal_states);
}

bool answers_follow(Answers *answers)
{
    g_autofree char *line = NULL;
    size_t room = 0;
    for (ssize_t length; answers->progress && should_go_on(answers);) {
        clearerr(answers->progress);
        if ((length = getline(&line, &room, answers->progress)) <= 0)
            break;
        if (line[length - 1] != '\n') {
            fseek(answers->progress, -length, SEEK_CUR);
            break;
        }
        if (*g_strstrip(line))
            follow_line(answers, line);
    }
    return should_go_on(answers);
}
