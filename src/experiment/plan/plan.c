#include "experiment/plan/plan.h"

#include "base/error.h"
#include "base/random.h"
#include "experiment/plan/keys.h"
#include "experiment/run/problem_registry.h"

static void family_free(void *pointer)
{
    Family *family = pointer;
    g_clear_pointer(&family->source.document, document_free);
    g_clear_pointer(&family->source.test, document_free);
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
    g_strfreev(contender->axes);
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
    g_free(plan->plots);
    g_free(plan);
}

void plan_apply_settings(Plan *plan)
{
    plan->seed = settings_integer(plan->settings, "seed");
    plan->repeats = settings_integer(plan->settings, "repeats");
    plan->seconds = settings_real(plan->budget, "seconds");
    plan->evaluations = settings_integer(plan->budget, "evaluations");
}

static Family *add_family(Plan *plan)
{
    Family *family = g_new0(Family, 1);
    g_ptr_array_add(plan->families, family);
    return family;
}

Family *plan_add_random_family(Plan *plan, const char *kind, uint32_t states, uint32_t inputs,
                               uint32_t outputs)
{
    Family *family = add_family(plan);
    Kind known = kind_named(kind);
    family->problem = problem_kind_for(NULL);
    family->source.facts = (TargetFacts){kind_name(known), states, inputs, known == KIND_DFA ? 2 : outputs};
    return family;
}

static Document *parse_bytes(const Plan *plan, const char *name, GBytes *content, GError **error)
{
    size_t length;
    const char *bytes = g_bytes_get_data(content, &length);
    g_autoptr(Document) document = document_parse(name, length ? bytes : "", length, NULL, error);
    if (document && plan->learns_restarting && !problem_pose_as_language(document, error))
        return NULL;
    return g_steal_pointer(&document);
}

Family *plan_add_file_family(Plan *plan, const char *file, GBytes *content, const char *test_file,
                             GBytes *test_content, GError **error)
{
    Family *family = add_family(plan);
    TargetSource *source = &family->source;
    family->file = g_strdup(file);
    family->content = g_bytes_ref(content);
    if (!(source->document = parse_bytes(plan, file, content, error)))
        return NULL;
    if (test_file) {
        family->test_file = g_strdup(test_file);
        family->test_content = g_bytes_ref(test_content);
        if (!(source->test = parse_bytes(plan, test_file, test_content, error)))
            return NULL;
    }
    if (!(family->problem = problem_kind_for(source->document))) {
        fail_at(error, file, 0, "holds nothing that an experiment can use as a target");
        return NULL;
    }
    return family->problem->describe(source, &source->facts, error) ? family : NULL;
}

const Sampling *plan_add_sampling(Plan *plan, Settings *settings)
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
    sampling->settings = settings;
    sampling->hash = random_seed_from_text(0, name->str);
    sampling->name = g_strdup(name->str);
    g_ptr_array_add(plan->samplings, sampling);
    return sampling;
}

Contender *plan_add_contender(Plan *plan, const Method *method)
{
    Contender *contender = g_new0(Contender, 1);
    contender->method = method;
    contender->settings = method_settings(method);
    contender->rules = settings_copy(plan->rules);
    g_ptr_array_add(plan->contenders, contender);
    return contender;
}

bool contender_resolve(const Plan *plan, Contender *contender, GError **error)
{
    const Method *method = contender->method;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (!method_resolve(method, contender->settings, error) ||
        (method->add_outside_files &&
         !method->add_outside_files(contender->settings, plan->folder, paths, error)))
        return false;
    for (guint p = 0; p < paths->len; p++) {
        g_autoptr(GMappedFile) file = g_mapped_file_new(paths->pdata[p], FALSE, error);
        if (!file)
            return false;
        g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
        g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bytes);
        contender->outside_files = random_seed_from_text(contender->outside_files, checksum);
    }
    return true;
}

char *family_target_name(const Family *family, uint32_t number)
{
    return family->file ? g_strdup(family->name) : g_strdup_printf("%s-%u", family->name, number);
}
