#include "formats/csv/csv.h"

#include "formats/csv/roles.h"

const Format csv_format = {
    "csv", "csv", columns_recognise, csv_read_sample, csv_write_sample, .reads_blocks = true};
