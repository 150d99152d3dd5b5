#include "plan/plan.h"

#include "base/error.h"
#include "base/random.h"
#include "learn/command/parameters.h"
#include "plan/keys.h"

#include <sys/stat.h>

static void family_free(void *pointer)
{
    Family *family = pointer;
    g_clear_pointer(&family->source.document, document_free);
    g_clear_pointer(&family->source.test, document_free);
    g_clear_pointer(&family->source.options, g_array_unref);
    g_bytes_unref(family->content);
    g_bytes_unref(family->test_content);
    g_free(family->name);
    g_free(family->file);
    g_free(family->test_file);
    g_free(family);
}

static void sampling_free(void *pointer)
{
    Sampling *sampling = pointer;
    settings_free(sampling->settings);
    g_free(sampling->name);
    g_free(sampling);
}

static void contender_free(void *pointer)
{
    Contender *contender = pointer;
    settings_free(contender->settings);
    settings_free(contender->rules);
    g_clear_pointer(&contender->values, g_array_unref);
    g_clear_pointer(&contender->parameters, g_array_unref);
    g_clear_pointer(&contender->axes, g_array_unref);
    g_clear_pointer(&contender->files, g_array_unref);
    g_free(contender->label);
    g_free(contender);
}

Plan *plan_new(void)
{
    Plan *plan = g_new0(Plan, 1);
    plan->settings = settings_new(experiment_parameters());
    plan->rules = settings_new(rule_parameters());
    plan->budget = settings_new(budget_parameters());
    plan->slurm = settings_new(slurm_parameters());
    plan->families = g_ptr_array_new_with_free_func(family_free);
    plan->samplings = g_ptr_array_new_with_free_func(sampling_free);
    plan->contenders = g_ptr_array_new_with_free_func(contender_free);
    plan->cells = g_array_new(FALSE, FALSE, sizeof(Cell));
    return plan;
}

void plan_free(Plan *plan)
{
    settings_free(plan->settings);
    settings_free(plan->rules);
    settings_free(plan->budget);
    settings_free(plan->slurm);
    g_ptr_array_unref(plan->families);
    g_ptr_array_unref(plan->samplings);
    g_ptr_array_unref(plan->contenders);
    g_array_unref(plan->cells);
    g_free(plan->name);
    g_free(plan->folder);
    g_free(plan->yaml);
    g_free(plan->file);
    g_clear_pointer(&plan->plots, g_ptr_array_unref);
    g_free(plan);
}

void plan_apply_settings(Plan *plan)
{
    plan->seed = settings_integer(plan->settings, "seed");
    plan->repeats = settings_integer(plan->settings, "repeats");
    plan->seconds = settings_real(plan->budget, "seconds");
    plan->evaluations = settings_integer(plan->budget, "evaluations");
}

Family *plan_add_family(Plan *plan)
{
    Family *family = g_new0(Family, 1);
    g_ptr_array_add(plan->families, family);
    return family;
}

const Sampling *plan_add_sampling(Plan *plan, Settings *settings, uint32_t number)
{
    Sampling *sampling = g_new0(Sampling, 1);
    g_autoptr(GString) name = g_string_new(NULL);
    for (const Parameter *row = settings_table(settings); row->name; row++) {
        const char *value = settings_text(settings, row->name);
        if (!g_str_equal(value, row->default_value)) {
            const char *parts[] = {" ", row->name, "=", value};
            for (size_t p = 0; p < G_N_ELEMENTS(parts); p++)
                g_string_append(name, parts[p]);
        }
    }
    if (number > 1)
        g_string_append_printf(name, " sample=%u", number);
    sampling->number = number;
    sampling->settings = settings;
    sampling->hash = random_seed_from_text(0, name->str);
    sampling->name = g_strdup(name->str);
    g_ptr_array_add(plan->samplings, sampling);
    return sampling;
}

Contender *plan_add_contender(Plan *plan)
{
    Contender *contender = g_new0(Contender, 1);
    contender->plan = plan;
    contender->position = plan->contenders->len;
    g_ptr_array_add(plan->contenders, contender);
    return contender;
}

void contender_use(Contender *contender, const Method *method)
{
    contender->method = method;
    contender->name = method->name;
    contender->settings = method_settings(method);
    contender->rules = settings_copy(contender->plan->rules);
}

/* Among the values, each of an outside program's parameters stands by itself. */
static void unpack_parameters(Contender *contender)
{
    const NamedValue *packed = values_find(contender->values, COMMAND_PARAMETERS);
    g_clear_pointer(&contender->parameters, g_array_unref);
    if (!packed)
        return;
    g_auto(GStrv) pairs = command_parameters_split(packed->text, NULL);
    g_array_remove_index(contender->values, packed - values_at(contender->values, 0));
    contender->parameters = values_new();
    for (char **pair = pairs; pair && *pair; pair += 2)
        values_add(contender->parameters, pair[0], pair[1],
                   g_regex_match_simple("^-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][-+]?[0-9]+)?\\z", pair[1],
                                        G_REGEX_RAW, 0));
    g_array_append_vals(contender->values, contender->parameters->data, contender->parameters->len);
}

void contender_describe(Contender *contender)
{
    g_clear_pointer(&contender->values, g_array_unref);
    contender->values = values_new();
    values_add_settings(contender->values, contender->settings);
    unpack_parameters(contender);
    values_add_settings(contender->values, contender->rules);
    for (guint a = 0; contender->axes && a < contender->axes->len; a++)
        *values_at(contender->axes, a) = *values_find(contender->values, values_at(contender->axes, a)->key);
}

static uint64_t stamp_of(const char *path)
{
    struct stat file = {0};
    stat(path, &file);
    uint64_t time = random_seed_from_number(file.st_mtim.tv_sec, file.st_mtim.tv_nsec);
    return random_seed_from_number(random_seed_from_number(time, file.st_size), file.st_ino);
}

bool contender_check_files(const Contender *contender, GError **error)
{
    for (guint f = 0; f < contender->files->len; f++) {
        const OutsideFile *file = &g_array_index(contender->files, OutsideFile, f);
        if (stamp_of(file->path) != file->stamp)
            return fail_at(
                error, file->path, 0,
                "changed while '%s' was running, so its runs since then are not stored; run again\n"
                "(if the program itself writes this file, name it in a script and not in 'run')",
                contender->label);
    }
    return true;
}

bool contender_resolve(Contender *contender, GError **error)
{
    const Method *method = contender->method;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (!method_resolve(method, contender->settings, error) ||
        (method->add_outside_files &&
         !method->add_outside_files(contender->settings, contender->plan->folder, paths, error)))
        return false;
    contender_describe(contender);
    contender->files = g_array_new(false, false, sizeof(OutsideFile));
    for (guint p = 0; p < paths->len; p++) {
        g_array_append_vals(contender->files,
                            &(OutsideFile){g_intern_string(paths->pdata[p]), stamp_of(paths->pdata[p])}, 1);
        g_autoptr(GMappedFile) file = g_mapped_file_new(paths->pdata[p], FALSE, error);
        if (!file)
            return false;
        g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
        g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bytes);
        contender->outside_files = random_seed_from_text(contender->outside_files, checksum);
    }
    return true;
}

const char *plan_tag(const Plan *plan)
{
    g_autofree char *tag = g_strdup_printf("%07x", (unsigned)(plan->id & 0xfffffff));
    return g_intern_string(tag);
}

const char *source_generator(const TargetSource *source)
{
    return source->options ? values_text(source->options, "generator") : NULL;
}

char *family_target_name(const Family *family, uint32_t number)
{
    return family->file ? g_strdup(family->name) : g_strdup_printf("%s-%u", family->name, number);
}
