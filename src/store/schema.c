#include "store/schema.h"

/* The ids of plans, methods, families, cells and conditions are hashes of their content. So they agree in
 * every database, and merging is a union. */
static const char PLAN_TABLES[] =
    /* Plans. A plan is cells x targets of the cell x repeats x methods. */
    "CREATE TABLE plan (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  experiment TEXT NOT NULL,\n"
    "  used INTEGER NOT NULL, -- microseconds since 1970 when it last became the latest plan\n"
    "  seed INTEGER NOT NULL,\n"
    "  repeats INTEGER NOT NULL,\n"
    "  runs INTEGER NOT NULL, -- planned rows of `results`\n"
    "  reference TEXT, -- a label; NULL for none\n"
    "  budget_seconds REAL, budget_evaluations INTEGER, -- NULL for no limit\n"
    "  settings TEXT NOT NULL, -- JSON: the values of the top level, `budget` and `slurm`\n"
    "  plots TEXT, -- JSON: an object of text values for each entry; NULL without the section\n"
    "  folder TEXT NOT NULL, yaml TEXT NOT NULL);\n"
    "CREATE TABLE plan_method (\n"
    "  plan INTEGER NOT NULL, position INTEGER NOT NULL, -- from 0, in the file's order\n"
    "  method INTEGER NOT NULL,\n"
    "  label TEXT NOT NULL,\n"
    "  axes TEXT NOT NULL, -- JSON: the settings that its entry varies\n"
    "  twin INTEGER NOT NULL, -- how many earlier labels share this method, and so its runs\n"
    "  PRIMARY KEY (plan, position)) WITHOUT ROWID;\n"
    "CREATE INDEX plan_method_key ON plan_method (plan, method, label, twin);\n"
    "CREATE TABLE plan_cell (\n"
    "  plan INTEGER NOT NULL, position INTEGER NOT NULL,\n"
    "  cell INTEGER NOT NULL,\n"
    "  count INTEGER NOT NULL, -- its targets are numbered 1 to count\n"
    "  name TEXT NOT NULL, -- of the family; a random target adds its number\n"
    "  sample_name TEXT NOT NULL,\n"
    "  axes TEXT NOT NULL, -- JSON: kind, states, inputs, outputs, a file's target, the sample keys\n"
    "  PRIMARY KEY (plan, position)) WITHOUT ROWID;\n"
    /* What plans are made of. */
    "CREATE TABLE method ( -- with its settings, budget and code\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  name TEXT NOT NULL,\n"
    "  settings TEXT NOT NULL, -- JSON: resolved, with max_states, stop and feedback\n"
    "  fingerprint INTEGER NOT NULL);\n"
    "CREATE TABLE family ( -- one file, or the random targets of one shape\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  kind TEXT NOT NULL,\n"
    "  states INTEGER, -- m; NULL for a sample file\n"
    "  inputs INTEGER NOT NULL, outputs INTEGER NOT NULL,\n"
    "  copy INTEGER NOT NULL, -- how many files of the plan hold the same, and come earlier by path\n"
    "  file TEXT, content BLOB, test_file TEXT, test_content BLOB,\n"
    "  settings TEXT); -- JSON: the generator, or the options for reading the file\n"
    "CREATE TABLE cell ( -- a family with a way of sampling it, a seed, and the code that draws and grades\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  family INTEGER NOT NULL,\n"
    "  sample TEXT NOT NULL, -- JSON\n"
    "  fingerprint INTEGER NOT NULL,\n"
    "  sample_number INTEGER NOT NULL DEFAULT 1);\n"
    "CREATE TABLE conditions ( -- times compare only within one row\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  host TEXT NOT NULL, processor TEXT NOT NULL, cores INTEGER NOT NULL,\n"
    "  build TEXT NOT NULL, jobs INTEGER NOT NULL);\n";

/* The rows of runs are narrow, so that reports scan them quickly; what is long stands in `detail`. */
static const char RUN_TABLES[] =
    "CREATE TABLE run (\n"
    "  cell INTEGER NOT NULL, number INTEGER NOT NULL, repeat INTEGER NOT NULL, -- both from 1\n"
    "  method INTEGER NOT NULL,\n"
    "  id INTEGER NOT NULL, -- 15 digits of a hash of those four\n"
    "  seed INTEGER NOT NULL,\n"
    "  conditions INTEGER NOT NULL,\n"
    "  status TEXT NOT NULL, -- see store/record.h\n"
    "  solved INTEGER NOT NULL, compact INTEGER, equivalent INTEGER, accuracy REAL,\n"
    "  baseline REAL, -- the accuracy of a one-state machine on the target's test set\n"
    "  states INTEGER, errors INTEGER, lower_bound INTEGER, rounds INTEGER,\n"
    "  evaluations INTEGER NOT NULL,\n"
    "  seconds REAL NOT NULL, -- charged: what reports compare\n"
    "  wall_seconds REAL NOT NULL, cpu_seconds REAL NOT NULL,\n"
    "  sequences INTEGER, length INTEGER,\n"
    "  finished INTEGER NOT NULL, -- microseconds since 1970\n"
    "  detail INTEGER NOT NULL,\n"
    "  sensitivity REAL, specificity REAL, bcr REAL, step_accuracy REAL,\n"
    "  solved_seconds REAL, solved_evaluations INTEGER, compact_seconds REAL, compact_evaluations INTEGER,\n"
    "  coverage REAL, sample_outputs INTEGER,\n"
    "  PRIMARY KEY (cell, number, repeat, method)) WITHOUT ROWID;\n"
    /* Rows that a later run replaced. A reference that was timed again keeps its earlier timings here, */
    /* for the methods that ran under those conditions. */
    "CREATE TABLE superseded AS SELECT * FROM run;\n"
    "CREATE UNIQUE INDEX superseded_key ON superseded (cell, number, repeat, method, finished);\n"
    "CREATE TABLE detail (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  message TEXT, -- why it failed\n"
    "  machine TEXT,\n"
    "  output TEXT, -- of an outside program\n"
    "  build_commit TEXT);\n"
    "CREATE TABLE moment ( -- an improvement of a run's answer or fitness\n"
    "  detail INTEGER NOT NULL, position INTEGER NOT NULL,\n"
    "  seconds REAL NOT NULL, evaluations INTEGER NOT NULL, states INTEGER, errors INTEGER, fitness REAL,\n"
    "  PRIMARY KEY (detail, position)) WITHOUT ROWID;\n"
    "CREATE TABLE script ( -- a file that an outside program's command names\n"
    "  method INTEGER NOT NULL, path TEXT NOT NULL,\n"
    "  content TEXT, -- NULL unless it is text of moderate size\n"
    "  PRIMARY KEY (method, path));\n";

static const char VIEWS[] =
    "CREATE VIEW latest_plan AS SELECT * FROM plan p WHERE id =\n"
    "  (SELECT id FROM plan WHERE experiment = p.experiment ORDER BY used DESC, id LIMIT 1);\n"
    "CREATE VIEW plan_results AS SELECT\n"
    "  r.id + pm.twin AS run, p.experiment, pm.label AS method, m.settings,\n"
    "  pc.name || iif(f.file IS NULL, '-' || r.number, '') AS target, f.states AS target_states,\n"
    "  pc.name || iif(f.file IS NULL, '-' || r.number, '') || pc.sample_name AS instance,\n"
    "  r.sequences, r.length, r.repeat, r.seed, h.host, r.status,\n"
    "  r.solved, r.compact, r.equivalent, r.accuracy, r.states, r.evaluations,\n"
    "  r.wall_seconds, r.cpu_seconds,\n"
    "  (SELECT machine FROM detail WHERE id = r.detail) AS machine,\n"
    "  r.seconds, r.baseline, r.errors, r.lower_bound, r.rounds, h.build, h.jobs, pc.axes,\n"
    "  (SELECT message FROM detail WHERE id = r.detail) AS message,\n"
    "  c.sample_number AS sample, sensitivity, specificity, bcr, step_accuracy, solved_seconds, "
    "compact_seconds,\n"
    "  solved_evaluations, compact_evaluations, coverage, sample_outputs,\n"
    "  (SELECT build_commit FROM detail WHERE id = r.detail) AS build_commit,\n"
    "  (SELECT output FROM detail WHERE id = r.detail) AS output,\n"
    "  p.id AS plan, pc.position AS cell_position, r.number, pm.position AS method_position, r.detail\n"
    "  FROM plan p CROSS JOIN plan_cell pc ON pc.plan = p.id\n"
    "  CROSS JOIN cell c ON c.id = pc.cell CROSS JOIN family f ON f.id = c.family\n"
    "  CROSS JOIN run r ON r.cell = pc.cell AND r.number <= pc.count AND r.repeat <= p.repeats\n"
    "  CROSS JOIN plan_method pm ON pm.plan = p.id AND pm.method = r.method\n"
    "  CROSS JOIN method m ON m.id = r.method CROSS JOIN conditions h ON h.id = r.conditions;\n"
    "CREATE VIEW results AS SELECT\n"
    "  run, experiment, method, settings, target, target_states, instance, sequences, length, repeat,\n"
    "  seed, host, status, solved, compact, equivalent, accuracy, states, evaluations, wall_seconds,\n"
    "  cpu_seconds, machine, seconds, baseline, errors AS wrong_outputs, lower_bound, rounds,\n"
    "  build, jobs, axes, message,\n"
    "  sample, sensitivity, specificity, bcr, step_accuracy, solved_seconds, compact_seconds,\n"
    "  solved_evaluations, compact_evaluations, coverage, sample_outputs, build_commit, output\n"
    "  FROM plan_results WHERE plan IN (SELECT id FROM latest_plan);\n"
    "CREATE VIEW progress AS SELECT r.run, m.seconds, m.evaluations, m.states, m.errors, m.fitness\n"
    "  FROM plan_results r CROSS JOIN moment m ON m.detail = r.detail\n"
    "  WHERE plan IN (SELECT id FROM latest_plan);\n"
    "CREATE VIEW scripts AS SELECT p.experiment, pm.label AS method, s.path, s.content\n"
    "  FROM latest_plan p JOIN plan_method pm ON pm.plan = p.id JOIN script s ON s.method = pm.method;\n";

static const char SET_VERSION_1_ASIDE[] =
    "DROP VIEW results; DROP VIEW plan_results; DROP VIEW latest_plan; DROP INDEX superseded_key;"
    "ALTER TABLE family ADD COLUMN settings TEXT;"
    "ALTER TABLE cell ADD COLUMN sample_number INTEGER NOT NULL DEFAULT 1;"
    "ALTER TABLE run RENAME TO old_run; ALTER TABLE superseded RENAME TO old_superseded;"
    "ALTER TABLE detail RENAME TO old_detail;";

/* Version 1 knows when a run reached a grade only if the run ended there. */
#define ENDED_AT(grade, stops) \
    grade " AND method IN (SELECT id FROM method WHERE name = 'command' OR name <> 'exact' AND (" stops "))"
#define STOPS_AT(stop) "instr(settings, '\"stop\":\"" stop "\"')"
#define ENDED_SOLVED ENDED_AT("solved", STOPS_AT("solved"))
#define ENDED_COMPACT ENDED_AT("compact", "NOT " STOPS_AT("budget"))
#define TAKE_OVER(table)                                                                              \
    "INSERT INTO " table " SELECT *, NULL, NULL, NULL, NULL,"                                         \
    "  iif(" ENDED_SOLVED ", seconds, NULL), iif(" ENDED_SOLVED ", evaluations, NULL),"               \
    "  iif(" ENDED_COMPACT ", seconds, NULL), iif(" ENDED_COMPACT ", evaluations, NULL), NULL, NULL " \
    "FROM old_" table "; DROP TABLE old_" table ";"

/* Its `detail.progress` packs each point as three little-endian floats: evaluations, seconds, fitness. */
static const char TAKE_OVER_VERSION_1[] =
    "INSERT INTO detail SELECT id, message, machine, NULL, NULL FROM old_detail;"
    "WITH RECURSIVE point (id, log, position) AS (SELECT id, progress, 0 FROM old_detail"
    "  WHERE length(progress) >= 12"
    "  UNION ALL SELECT id, substr(log, 13), position + 1 FROM point WHERE length(log) >= 24)"
    "INSERT INTO moment SELECT id, position, unpack_float(substr(log, 5)), unpack_float(log), NULL, NULL,"
    "  unpack_float(substr(log, 9)) FROM point ORDER BY id, position;"
    "DROP TABLE old_detail;" TAKE_OVER("run") TAKE_OVER("superseded");

static void unpack_float(sqlite3_context *call, G_GNUC_UNUSED int count, sqlite3_value **arguments)
{
    union {
        uint32_t bits;
        float real;
    } packed = {0};
    const void *bytes = sqlite3_value_blob(arguments[0]);
    if (sqlite3_value_bytes(arguments[0]) >= (int)sizeof packed)
        memcpy(&packed, bytes, sizeof packed);
    packed.bits = GUINT32_FROM_LE(packed.bits);
    sqlite3_result_double(call, packed.real);
}

bool schema_update(Store *store, int version, GError **error)
{
    sqlite3_create_function(store_connection(store), "unpack_float", 1, SQLITE_UTF8, NULL, unpack_float, NULL,
                            NULL);
    /* Large pages waste less room between answers of a kilobyte or so. */
    g_autofree char *sql = g_strdup_printf(
        "PRAGMA page_size = %d; BEGIN; PRAGMA application_id = %d; PRAGMA user_version = %d; %s%s%s%s COMMIT",
        SCHEMA_PAGE_BYTES, SCHEMA_APPLICATION_ID, SCHEMA_VERSION, version ? SET_VERSION_1_ASIDE : PLAN_TABLES,
        RUN_TABLES, version ? TAKE_OVER_VERSION_1 : "", VIEWS);
    return version == SCHEMA_VERSION || store_execute(store, sql, error);
}
