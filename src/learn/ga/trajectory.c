#include "learn/ga/trajectory.h"

#include "learn/ga/layout.h"
#include "learn/ga/rescorer.h"

enum {
    /* What rescoring costs, in the cycles of `scorer_cost`. */
    CYCLES_PER_TRY = 200,
    CYCLES_PER_MOVE = 16,
    CYCLES_PER_PROPOSAL = 50,
    REMEMBERED_TRIES = 64,
    MAX_SCREENED_GENES = 128,
    MAX_SCREENED_STEPS = 1 << 16,
};

typedef struct {
    const Problem *problem;
    Cooling cooling;
    Rescorer *rescorer;
    Gene *genome;
    uint64_t loss, step;

    /* On a small table most mutations touch much of the sample and fail. A vector kernel then finds the next
     * one that does not fail sooner than rescoring would. The trajectory is the same either way. */
    Scorer *scorer; /* NULL for large problems */
    Gene *mutants;
    uint64_t tries, moves, proposals, keeps; /* recent totals */
} Trajectory;

void *trajectory_new(const Problem *problem, Cooling cooling)
{
    const Objective *objective = problem->objective;
    Trajectory *trajectory = g_new0(Trajectory, 1);
    trajectory->problem = problem;
    trajectory->cooling = cooling;
    trajectory->rescorer = rescorer_new(objective);
    trajectory->genome = g_new(Gene, objective->shape.stride);
    if (objective->shape.genes <= MAX_SCREENED_GENES && objective->tape->steps <= MAX_SCREENED_STEPS) {
        trajectory->scorer = scorer_new(objective, &problem->kernel, KERNEL_MAX_WIDTH);
        trajectory->mutants = g_new(Gene, (size_t)scorer_width(trajectory->scorer) * objective->shape.stride);
    }
    return trajectory;
}

void trajectory_free(void *workspace)
{
    Trajectory *trajectory = workspace;
    rescorer_free(trajectory->rescorer);
    g_clear_pointer(&trajectory->scorer, scorer_free);
    g_free(trajectory->mutants);
    g_free(trajectory->genome);
    g_free(trajectory);
}

typedef struct {
    uint32_t gene;
    uint64_t luck; /* decides whether a worse machine is kept */
} Proposal;

static Proposal propose(const Problem *problem, Gene *genome, Random *random)
{
    uint32_t locus = random_below(random, problem->layout->loci);
    uint32_t gene = problem->encoding->mutate(problem->layout, genome, locus, random);
    return (Proposal){gene, random_next(random) | 1};
}

static bool keeps(const Trajectory *trajectory, uint64_t step, uint64_t loss, uint64_t luck)
{
    const Cooling *cooling = &trajectory->cooling;
    if (loss <= trajectory->loss || !cooling->steps)
        return loss <= trajectory->loss;
    double worsening = (double)(loss - trajectory->loss);
    double temperature =
        cooling->first + (cooling->last - cooling->first) * ((double)step / (double)cooling->steps);
    /* The logarithm's whole part settles most cases. */
    return worsening < temperature * (__builtin_clzll(luck) + 1) &&
           worsening * FIXED_LOG_ONE < temperature * (64 * FIXED_LOG_ONE - fixed_log2(luck));
}

static uint64_t steps_left(const Trajectory *trajectory)
{
    return trajectory->cooling.steps ? trajectory->cooling.steps - trajectory->step : UINT64_MAX;
}

static bool screening_pays(const Trajectory *trajectory)
{
    if (!trajectory->scorer || trajectory->tries < REMEMBERED_TRIES / 4)
        return false;
    uint64_t width = scorer_width(trajectory->scorer);
    uint64_t failures = MIN(width, (trajectory->proposals - trajectory->keeps) / (trajectory->keeps + 1));
    uint64_t try_cost = CYCLES_PER_TRY + CYCLES_PER_MOVE * trajectory->moves / trajectory->tries;
    return width * (scorer_cost(trajectory->scorer) + CYCLES_PER_PROPOSAL) < failures * try_cost;
}

/* Passes over the proposals that fail, and leaves `random` before the first that does not. Returns whether
 * to go on. */
static bool skip_failures(Trajectory *trajectory, TableAttempt *attempt, Random *random)
{
    const Layout *layout = trajectory->problem->layout;
    Random before[KERNEL_MAX_WIDTH + 1];
    uint64_t luck[KERNEL_MAX_WIDTH], losses[KERNEL_MAX_WIDTH];
    for (;;) {
        uint32_t size =
            attempt_allowance(attempt, MIN(scorer_width(trajectory->scorer), steps_left(trajectory)));
        before[0] = *random;
        for (uint32_t i = 0; i < size; i++) {
            Gene *mutant = trajectory->mutants + (size_t)i * layout->shape.stride;
            genome_copy(layout, trajectory->genome, mutant);
            luck[i] = propose(trajectory->problem, mutant, random).luck;
            before[i + 1] = *random;
        }
        scorer_run(trajectory->scorer, trajectory->mutants, size, losses);
        uint32_t failures = 0;
        while (failures < size &&
               !keeps(trajectory, trajectory->step + failures, losses[failures], luck[failures]))
            failures++;
        *random = before[failures];
        trajectory->step += failures;
        trajectory->proposals += failures;
        if (!attempt_record(attempt, trajectory->mutants, losses, failures) || !steps_left(trajectory))
            return false;
        if (failures < size)
            return true;
    }
}

/* Renumbering changes every gene, so the scoring starts over. */
static void normalise(Trajectory *trajectory)
{
    const Problem *problem = trajectory->problem;
    if (!problem->encoding->normalise)
        return;
    problem->encoding->normalise(problem->layout, trajectory->genome);
    size_t bytes = problem->layout->shape.genes * sizeof(Gene);
    if (memcmp(trajectory->genome, rescorer_genome(trajectory->rescorer), bytes) != 0)
        rescorer_start(trajectory->rescorer, trajectory->genome);
}

static void tally_try(Trajectory *trajectory, bool kept)
{
    trajectory->moves += rescorer_moves(trajectory->rescorer);
    trajectory->proposals++;
    trajectory->keeps += kept;
    if (++trajectory->tries == REMEMBERED_TRIES) {
        trajectory->tries /= 2;
        trajectory->moves /= 2;
        trajectory->proposals /= 2;
        trajectory->keeps /= 2;
    }
}

/* Returns whether to go on. */
static bool take_step(Trajectory *trajectory, TableAttempt *attempt, Random *random)
{
    Gene *genome = trajectory->genome;
    Proposal proposal = propose(trajectory->problem, genome, random);
    uint64_t loss = rescorer_try(trajectory->rescorer, genome, proposal.gene);
    bool goes_on = attempt_record(attempt, genome, &loss, 1);
    bool kept = keeps(trajectory, trajectory->step++, loss, proposal.luck);
    tally_try(trajectory, kept);
    if (kept) {
        trajectory->loss = loss;
        rescorer_keep(trajectory->rescorer, genome, proposal.gene);
        normalise(trajectory);
    } else {
        rescorer_undo(trajectory->rescorer);
        genome[proposal.gene] = rescorer_genome(trajectory->rescorer)[proposal.gene];
    }
    return goes_on && steps_left(trajectory);
}

void trajectory_run(void *workspace, TableAttempt *attempt, Random random)
{
    Trajectory *trajectory = workspace;
    genome_randomise(trajectory->problem->layout, trajectory->genome, &random);
    trajectory->step = 0;
    trajectory->loss = rescorer_start(trajectory->rescorer, trajectory->genome);
    normalise(trajectory);
    bool goes_on = attempt_record(attempt, trajectory->genome, &trajectory->loss, 1);
    while (goes_on)
        goes_on = (!screening_pays(trajectory) || skip_failures(trajectory, attempt, &random)) &&
                  take_step(trajectory, attempt, &random);
}
