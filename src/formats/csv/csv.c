#include "formats/csv/csv.h"

#include "formats/csv/columns.h"

const Format csv_format = {"csv", "csv", columns_recognise, csv_read_sample, csv_write_sample};
