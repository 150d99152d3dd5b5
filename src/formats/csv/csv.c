#include "formats/csv/csv.h"

#include "formats/csv/roles.h"
#include "formats/waves/sampler.h"

bool csv_has_columns(const Text *text, const ReadOptions *options)
{
    g_auto(Columns) columns = {0};
    return sampler_is_wanted(options) ? csv_holds_capture(text, options)
                                      : columns_find(text, options, text->name, &columns, NULL);
}

static bool read_csv(Text *text, const ReadOptions *options, Document *document, GError **error)
{
    return (sampler_is_wanted(options) ? csv_read_capture : csv_read_sample)(text, options, document, error);
}

const Format csv_format = {"csv", "csv", columns_recognise, read_csv, csv_write_sample, .reads_blocks = true};
