#include "learn/ga/kernel/scorer.h"

#include "learn/ga/kernel/allocate.h"
#include "learn/ga/kernel/baseline.h"
#include "learn/ga/kernel/plain.h"
#include "learn/ga/kernel/vector.h"

typedef struct {
    const Kernel *kernel; /* NULL when the objective has no such pass */
    void *workspace;
    uint64_t cost;
} Pass;

struct Scorer {
    const Objective *objective;
    Pass count, compare;
};

const Kernel *kernel_at(size_t position)
{
    const Kernel *kernels[5] = {&kernel_plain, &kernel_baseline};
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2")) {
        kernels[2] = &kernel_avx2;
        kernels[3] = __builtin_cpu_supports("avx512bw") ? &kernel_avx512 : NULL;
    }
#elif defined(__aarch64__)
    kernels[2] = &kernel_neon;
#endif
    return kernels[position];
}

static Pass open_pass(const Objective *objective, const KernelChoice *choice, uint32_t batch, bool counting)
{
    Pass pass = {&kernel_plain, NULL, kernel_plain.cost(objective, counting)};
    for (size_t i = 1; kernel_at(i - 1) != choice->widest; i++) {
        const Kernel *kernel = kernel_at(i);
        uint64_t cost = kernel->cost(objective, counting);
        uint32_t padded = (batch + kernel->width - 1) / kernel->width * kernel->width;
        cost = cost * padded / batch;
        if (cost && (cost < pass.cost || (choice->forced && kernel == choice->widest)))
            pass = (Pass){kernel, NULL, cost};
    }
    pass.workspace = pass.kernel->open(objective, counting);
    return pass;
}

Scorer *scorer_new(const Objective *objective, const KernelChoice *choice, uint32_t batch)
{
    Scorer *scorer = allocate(1, sizeof *scorer);
    scorer->objective = objective;
    if (objective->counts_outputs)
        scorer->count = open_pass(objective, choice, batch, true);
    if (!objective_ignores_outputs(objective))
        scorer->compare = open_pass(objective, choice, batch, false);
    return scorer;
}

void scorer_free(Scorer *scorer)
{
    if (scorer->count.kernel)
        scorer->count.kernel->close(scorer->count.workspace);
    if (scorer->compare.kernel)
        scorer->compare.kernel->close(scorer->compare.workspace);
    free(scorer);
}

uint64_t scorer_cost(const Scorer *scorer)
{
    return scorer->count.cost + scorer->compare.cost;
}

uint32_t scorer_width(const Scorer *scorer)
{
    return (scorer->count.kernel ? scorer->count.kernel : scorer->compare.kernel)->width;
}

static void run_pass(const Scorer *scorer, const Pass *pass, Gene *genomes, uint32_t size, uint64_t *losses)
{
    const Objective *objective = scorer->objective;
    uint32_t width = pass->kernel->width;
    size_t stride = objective->shape.stride;
    for (uint32_t done = 0; done < size; done += width) {
        uint32_t batch = size - done < width ? size - done : width;
        Gene *first = genomes + done * stride;
        uint64_t batch_losses[KERNEL_MAX_WIDTH];
        if (pass == &scorer->compare) {
            pass->kernel->compare(pass->workspace, first, batch, batch_losses);
        } else {
            const uint32_t *counts = pass->kernel->count(pass->workspace, first, batch, batch_losses);
            for (uint32_t i = 0; scorer->compare.kernel && i < batch; i++)
                genome_label(objective, first + i * stride, counts + i, width);
        }
        memcpy(losses + done, batch_losses, batch * sizeof *losses);
    }
}

void scorer_run(Scorer *scorer, Gene *genomes, uint32_t size, uint64_t *losses)
{
    if (scorer->count.kernel)
        run_pass(scorer, &scorer->count, genomes, size, losses);
    if (scorer->compare.kernel)
        run_pass(scorer, &scorer->compare, genomes, size, losses);
}
