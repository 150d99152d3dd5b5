#pragma once

/* The numbers that steer evolve, but for the operators' shares, which stand in their table. Work is counted
 * in steps walked, at a few nanoseconds each. */

/* The score. */
enum {
    CLEAR_BITS = 12,       /* what a machine must save to explain the sample; chance does so once in 4,096 */
    WEAK_USES = 2,         /* a transition that is used no more often is weak */
    COVERED_PERCENT = 6,   /* of the sample's cost; a machine that costs less is well covered */
    LIKENESS_PERCENT = 70, /* of its transitions, in which a state follows the one that it is like */
    REGULARITY_PER_STEP = 32, /* the most work on that code, for each step of the sample */
};

/* The scheduler. */
enum {
    FIXED_POPULATION = 4,      /* under a budget of evaluations, where the threads must not matter */
    LEAST_TURN_PER_STEP = 100, /* of work, for each step of the sample */
    ROUNDS_PER_DOUBLING = 24,  /* an ordinary round gets this part of the work so far */
    MEMORY_PERCENT = 75,       /* of the recent gains and work, from round to round */
    MOST_BOOST = 8,            /* of the share of an operator that keeps paying */
    HOPELESS_SHARE = 3,
    QUICK_MERGING = 1 << 23,   /* work that plain merging gets in full, hopeless or not */
    QUICK_ANNEALING = 1 << 28, /* a turn after which it counts as hopeless */
    MOST_ANNEALED_STATES = 16, /* as it does once a larger machine explains the sample */
    MOST_ANNEALED_STEPS = 1 << 16,
    QUICK_SOFTENING = 1 << 26, /* softening does, past this work for a soft machine as large as the fittest */
    OVERDRAFT = 8,             /* quotas after which a turn is cut short */
};

/* The end. */
enum {
    PATIENCE_PER_STEP = 1000,   /* of the sample, for each weak transition */
    MOST_WEAK = 10,             /* that count */
    PATIENCE_IF_WEAK = 1 << 30, /* even one earns ten times the most, up to this */
    DESIGNED_PATIENCE = 3,      /* times as much, if the machine is regular */
    LEAST_PATIENCE = 1 << 26,   /* and none, up to this */
    /* If the machine costs as much as the sample. It falls with the cube of that share. */
    PATIENCE_PER_STATE = 50000000,
    MOST_PATIENT_STATES = 32,
    WAKE_STEPS = 4,            /* after a transition, in which errors are held against it */
    CROWD_DEVIATIONS = 4,      /* by which those must pass their share */
    AMPLE_CONSENSUS = 3 << 26, /* work */
};

/* Children. Guesses at the target's size are in percent of the most states that the sample can explain. */
enum {
    REMERGE_GUESS = 60,
    BEAM_GUESS = 80,
    WORD_BEAM_GUESS = 55,
    CORE_GUESS = 36,
    ANY_GUESS_PERCENT = 35, /* of the time, a guess is log-uniform instead; twice that once explained */
    MOST_IDLE_SWEEPS = 100, /* after which the sampler restarts, with another guess */
    NOISY_IDLE_SWEEPS = 30, /* under noise it cannot evict, and is soon caught in merges of chance */
    LONGEST_REPAIR = 8,     /* idle sweeps, once it has caught on or when it starts from a parent */
    WIDEST_REPAIR = 16,     /* lanes of a beam that starts from a parent */
    WIDEST_PROBE = 64,      /* lanes that a beam for a small guess may always have */
    MOST_MENDINGS = 8,      /* of one hardened machine, */
    MENDED_ERRORS = 64,     /* and no more than take in this many errors */
    LEAST_SOFT_ROOM = 24,   /* states that a soft machine may always have */
    SOFT_ROOM = 3,          /* states of a soft machine for each of the fittest's, at most */
};

/* The Gibbs sampler. */
enum {
    SPARE_STATES_PERCENT = 30, /* beyond the guess */
    LIGHT_SHARES =
        8, /* an edge with more traffic than so many states' shares of the labels is visited less, */
    BUSY_TRAFFIC = 2000, /* or over this */
    GREED_PERCENT = 135, /* of the bits that a choice saves, which make the logarithm of its chance */
    CLASH_BITS = 3,      /* against a graft, for each label that differs */
    MOST_CLASHES = 4,
    CAUGHT_ON_PERCENT = 75, /* of the sample's cost; merges of chance never save this much */
    FLICKER_SHARE = 200,    /* after that, a sweep is idle unless it saves this part of the cost */
    SETTLING_SWEEPS = 4,    /* at the end, each at a price one bit lower */
    HOPELESS_BITS = 12,     /* against a graft, which end its scan under noise */
};

/* Homing. */
enum {
    LEAST_MEAN_LENGTH = 100, /* of sequences that are worth cutting */
    LANDMARKS_TRIED = 16,
    FEWEST_CUTS = 4,
    ERRAND_PER_STEP = 200, /* the least work on the pieces */
    PIECE_OVERLAP =
        16, /* a piece runs this far past the next cut, which shows that it is back at its start */
    SHORTEST_PIECE = 8, /* nearer cuts are passed over, so that the pieces stay near the sample's size */
};

/* Walks. */
enum {
    FIRST_WORK_PER_STEP = 512, /* on a first machine, unless the sample is a log */
    NEW_STATE_BITS = 3,        /* as a target; fewer would breed chains of states that one word passes */
    DEAD_END_BITS = 3,         /* against a state that offers no symbol */
    REPEATS_PER_WEIGHT = 4,    /* in a log, a word counts once more for each such factor of repeats */
    VIOLATION_BITS = 24,       /* of accepting a rejected word on the way; a ban would block the search */
    BAN_BITS = 40,             /* more for it, when an answer is sought */
    STRAY_PERCENT = 75,        /* of a bit, for a rejected word that has left the accepted ones' paths */
    TARGET_BITS = 4,           /* about what it takes to name a target */
    SLACK_BITS = 6,            /* a merge is not tried if further states would save more than this, */
    WALKS_PER_SLACK_BIT = 5,   /* and a bit for every so many walks on its edge */
    QUIET_WALKS = 3,           /* an edge with no more is left to greedy merging */
    WORDS_PER_QUIET_WALK = 50, /* but in a sample of few words, one may hold much of it */
    EAGER_BITS = 4,            /* a greedy merge may lose up to this, and still beat a new state */
    RIVAL_PERCENT = 20, /* of local searches, which start from the labels' machine; the rest if that leads */
    HOTTEST_BITS = 8,   /* the temperature of a local search is log-uniform up to this */
    LEAST_WALK_GUESS = 32,
    LONGEST_FORGOTTEN_PATH = 12,
    GUESS_BITS = 3,            /* the odds against a guess may be this, and the logarithm of the alphabet */
    FEWEST_AGREEING_WALKS = 5, /* on a soft transition that is worth hardening */
    LONGEST_SOFTENING = 16,    /* quarters of a quota */
};
static const float SYMBOL_PSEUDOCOUNT = 0.15F, MOVE_PSEUDOCOUNT = 0.008F; /* of soft walks */

/* Cascades. */
enum {
    MOST_FLAGS = 8,
    MOST_RULED_INPUTS = 32,
    MOST_RULED_LABELS = 256,
    MOST_MOMENTS = 1 << 13,
    RULE_BITS = 2,    /* of an action */
    TEST_BITS = 4,    /* of testing a flag */
    STATE_BITS = 2,   /* for each state of its minimal machine */
    EXCESS_BITS = 6,  /* more for each of the first few that an answer may not have */
    MIXED_WEIGHT = 3, /* of entropy that is left, since only a cascade that leaves none can be the answer */
    MOST_WEIGHED_BITS = 700,  /* of that, while annealing */
    FIRST_HEAT = 900,         /* in 256ths of a bit; it falls to half */
    LONGEST_ANNEALING = 1000, /* sweeps */
    IDLE_POLISHING = 12,      /* moves for each input */
    MOST_DROPPED_FLAGS = 3,
    LONGEST_CASCADE = 1 << 27, /* of work */
};

/* The consensus. */
enum {
    MOST_PEERS = 32,
    MOST_VOTERS = 384,
    VOTERS_PER_WALK = 24,
    SWEEPS_PER_VOTER = 2,
    MOST_SPARE_STATES = 4,
    DOUBTFUL_TRAFFIC = 100, /* a busier transition is never rewired */
    /* Samples are often made to cover their machine, which speaks for a voter that has no untried part.
     * More votes would help on those that do, and harm on the others. */
    VOTES_IF_COVERED = 4,
};

/* The beam. */
enum {
    BEHIND_BITS = 25, /* a candidate this far behind the best is dropped, however wide the beam */
    NARROWING = 12,   /* past its wide levels, a beam loses one candidate in this many at each */
    NARROWEST = 16,
};

/* The search for a core. */
enum {
    FEWEST_SHARERS = 20, /* of an ending, for their labels to count; fewer would mostly foretell themselves */
    UNSEEN_JOINS = 4,    /* symbols of an ending, beyond those whose bearing on the label can be measured */
    MOST_WORDS_AT_LEAF = 160, /* a busier one is opened */
    LARGEST_CORE = 1024,
    MOST_CORE_INPUTS = 16,
    TAILS_PER_WORD = 8, /* that a set has room for */
    FEWEST_TAILS = 1 << 13,
    MOST_TAILS = 1 << 18,
    SURE_PROMISE_PERCENT = 50, /* of the bits by which a pair is better than even */
    MOST_CORE_CHILDREN = 256,
    BUSY_BONUS_PERCENT = 50, /* of a bit of merit, for each doubling of a state's words */
    STAKED_PERCENT = 50,     /* of the promise of the better pairs, which a child loses */
    LISTED_BELOW_BITS = 2,   /* how far below the last sweep's cut children are listed */
    SWEEP_PERCENT = 25,      /* of the cores tried so far, which a sweep's wide levels take */
    FEWEST_WIDE_LEVELS = 1,
    LEAVES_PER_WIDE_LEVEL = 10, /* counting them as full */
    LEVELS_OF_NARROWING = 2,    /* past w wide levels, each has w / (w + this) of the width before */
    NARROWEST_SWEEP = 4,
    FADED_CORE_BITS = 12,    /* once narrow, it gives up this far below its best score */
    LUCKY_CORE_BITS = 40,    /* that a wrong core may save */
    AMPLE_CORE_PERCENT = 10, /* of the labels' evidence; a core that saves that too is finished */
    FINISHING_SWEEPS = 8,    /* without a gain, after which the sampler that does so gives up */
};
