#pragma once

#include "store/store.h"

/* The rows that hold a plan. The fields are the columns of schema.c. Texts and bytes that are read stay valid
 * until the next row of their table is. */

typedef struct {
    int64_t id, used, seed, repeats, runs, evaluations;
    double seconds;
    const char *experiment, *reference, *settings, *plots, *folder, *yaml;
} PlanRow;

typedef struct {
    int64_t position, id, twin, fingerprint;
    const char *label, *axes, *name, *settings;
} MethodRow;

typedef struct {
    int64_t position, id, count, family, fingerprint;
    const char *name, *sample_name, *axes, *sample;
} CellRow;

typedef struct {
    int64_t id, states, inputs, outputs, copy;
    const char *kind, *file, *test_file;
    const void *content, *test_content;
    size_t length, test_length;
} FamilyRow;

typedef struct {
    int64_t id, cores, jobs;
    const char *host, *processor, *build;
} ConditionsRow;

/* Makes the plan its experiment's latest, unless `used` is given. Its other rows are needed if `*is_new`. */
bool store_put_plan(Store *store, const PlanRow *row, bool *is_new, GError **error);
bool store_put_method(Store *store, int64_t plan, const MethodRow *row, GError **error);
bool store_put_cell(Store *store, int64_t plan, const CellRow *row, GError **error);
bool store_put_family(Store *store, const FamilyRow *row, GError **error);
bool store_put_conditions(Store *store, const ConditionsRow *row, GError **error);

/* The id of an experiment's latest plan, or 0 for none. NULL stands for the experiment last run. */
bool store_latest_plan(Store *store, const char *experiment, int64_t *id, GError **error);

bool store_get_plan(Store *store, int64_t id, PlanRow *row, GError **error);
bool store_get_family(Store *store, int64_t id, FamilyRow *row, GError **error);
/* Past the last position, both return false and set no error. */
bool store_get_method(Store *store, int64_t plan, int64_t position, MethodRow *row, GError **error);
bool store_get_cell(Store *store, int64_t plan, int64_t position, CellRow *row, GError **error);

/* A JSON object's keys and values as text, in turn. */
GStrv store_split_object(Store *store, const char *json, GError **error);
