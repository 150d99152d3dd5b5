#include "store/scripts.h"

bool store_put_scripts(Store *store, const Contender *contender, GError **error)
{
    enum { MOST_BYTES = 1 << 20 };
    for (guint f = 0; contender->files && f < contender->files->len; f++) {
        const char *path = g_array_index(contender->files, OutsideFile, f).path;
        g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, error);
        if (!file)
            return false;
        size_t length = g_mapped_file_get_length(file);
        const char *bytes = length ? g_mapped_file_get_contents(file) : "";
        g_autofree char *text =
            length <= MOST_BYTES && !memchr(bytes, '\0', length) ? g_strndup(bytes, length) : NULL;
        SqlValue row[] = {SQL_INTEGER(contender->id), SQL_TEXT(path), SQL_TEXT(text)};
        if (!store_change(store, "INSERT OR IGNORE INTO script VALUES (?, ?, ?)", row, error))
            return false;
    }
    return true;
}

bool store_visit_scripts(Store *store, int64_t plan, ScriptVisitor visit, const void *context, GError **error)
{
    sqlite3_stmt *row =
        store_query(store,
                    "SELECT label, folder, path, content FROM plan JOIN plan_method ON plan = id "
                    "JOIN script USING (method) WHERE id = ? AND content IS NOT NULL",
                    &SQL_INTEGER(plan), error);
    while (row && store_step(store, row, error))
        if (!visit(&(StoredScript){column_text(row, 0), column_text(row, 1), column_text(row, 2),
                                   column_text(row, 3)},
                   context, error))
            return false;
    return !*error;
}
