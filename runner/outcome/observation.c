#include "outcome/observation.h"

#include "base/text.h"
#include "base/version.h"
#include "diagnosis/diagnosis.h"
#include "outcome/check_notes.h"
#include "outcome/log_names.h"
#include "outcome/lost_host.h"
#include "outcome/transport.h"

#include <string.h>

enum { LOG_TAIL_BYTES = 16384 };

// The runner has NCCL log at INFO, and an init that does not fail at once always logs.
static bool wrote_a_log(const RankEvidence *rank) {
    if (!text_listed(rank->env, "NCCL_DEBUG=INFO"))
        return false;
    EACH_KEY_CALL(call, rank->journal)
        if (call->info->kind == KIND_INIT && !call->code)
            return true;
    return false;
}

static void read_logs(Pool *pool, const Run *run, const Attempt *attempt,
                      Observation *observation) {
    for (guint i = 0; i < observation->ranks->len; i++) {
        RankOutcome *outcome = observation->ranks->pdata[i];
        g_autoptr(Pool) reading = pool_new();
        size_t size = 0;
        const char *log = attempt_text(reading, run, attempt, outcome->rank, RANK_NCCL_LOG, &size);
        if (size == 0 && run->kind != RUN_WATCH && wrote_a_log(attempt->ranks->pdata[i]))
            g_ptr_array_add(observation->without_log, GINT_TO_POINTER(outcome->rank));
        if (outcome->outcome == OUTCOME_HANG)
            outcome->log_tail = pool_copy(pool, log + size - MIN(size, LOG_TAIL_BYTES));
        log_add_transports(pool, log, size, observation->transports);
        log_add_plugins(pool, log, size, observation->plugins);
    }
    list_sort_names(observation->transports);
    list_sort_names(observation->plugins);
}

static const Machine *host_of(const Run *run, const RankEvidence *rank) {
    EACH(const Machine, host, run->hosts)
        if (g_strcmp0(host->name, rank->host) == 0)
            return host;
    return run_machine(run);
}

// The witness cannot see an NCCL that is linked into the program, but that still writes its log.
static int logged_version(const Run *run, const Attempt *attempt, int rank) {
    g_autoptr(Pool) pool = pool_new();
    size_t size = 0;
    const char *log = attempt_text(pool, run, attempt, rank, RANK_NCCL_LOG, &size);
    GPtrArray *versions = pool_list(pool);
    log_add_versions(pool, log, size, versions);
    return versions->len ? version_parse(versions->pdata[0]) : VERSION_UNKNOWN;
}

static const char *unseen_text(Pool *pool, const Attempt *attempt) {
    const char *hidden = attempt_hidden_calls(attempt);
    return attempt->unseen || !hidden ? pool_copy(pool, attempt->unseen)
                                      : pool_printf(pool, "some calls are hidden: %s", hidden);
}

static const char *wrong_library(Pool *pool, const Run *run, const Attempt *attempt,
                                 const RankEvidence *rank) {
    if (!rank->nccl_asked)
        return NULL;
    const Machine *machine = host_of(run, rank);
    const Call *library = journal_find(rank->journal, MARK_LIBRARY);
    int loaded = library ? call_library_version(library) : logged_version(run, attempt, rank->rank);
    const char *file = library ? library->message : NULL;
    int asked = g_strcmp0(rank->nccl_asked, machine->other_nccl.path) == 0
                    ? machine->other_nccl.version
                    : machine->nccl.version;
    if (library ? loaded == asked && g_strcmp0(file, rank->nccl_asked) == 0
                : loaded == asked || loaded == VERSION_UNKNOWN)
        return NULL;
    const char *flaw =
        pool_printf(pool, "rank %d loaded NCCL %s from %s, not %s from %s", rank->rank,
                    version_text(pool, loaded), text_or(file, "an unknown file"),
                    version_text(pool, asked), rank->nccl_asked);
    return machine_says(pool, machine, flaw);
}

static const char *last_line(Pool *pool, const Run *run, const Attempt *attempt, int rank) {
    g_autoptr(Pool) reading = pool_new();
    size_t size = 0;
    char *output =
        pool_copy(reading, attempt_text(reading, run, attempt, rank, RANK_OUTPUT, &size));
    // Open MPI ends its messages with a line of dashes.
    for (size = strlen(output); size > 0 && strchr("- \t\r\n", output[size - 1]); size--)
        output[size - 1] = '\0';
    const char *line = strrchr(output, '\n');
    return *output ? pool_printf(pool, " (%.300s)", line ? line + 1 : output) : "";
}

// A rank that failed is blamed before those that only waited for it.
static const char *failed_set_up(Pool *pool, const Run *run, const Attempt *attempt,
                                 const GPtrArray *outcomes) {
    const RankOutcome *blamed = NULL;
    for (guint i = 0; !attempt->user_program && i < outcomes->len; i++) {
        const RankOutcome *outcome = outcomes->pdata[i];
        if (!journal_find(((RankEvidence *)attempt->ranks->pdata[i])->journal, MARK_READY) &&
            (!blamed ||
             (blamed->outcome == OUTCOME_RUNNING && outcome->outcome != OUTCOME_RUNNING)))
            blamed = outcome;
    }
    if (!blamed)
        return NULL;
    return pool_printf(pool, "rank %d did not finish its set-up: %s%s", blamed->rank,
                       outcome_text(pool, blamed), last_line(pool, run, attempt, blamed->rank));
}

static const char *find_flaw(Pool *pool, const Run *run, const Attempt *attempt,
                             Observation *observation) {
    const GPtrArray *outcomes = observation->ranks;
    if (attempt->ending == ENDING_LOST)
        return pool_copy(pool, text_or(attempt->problem, "the launch failed"));
    if (attempt->ending == ENDING_TIMED_OUT)
        return pool_printf(pool, "it did not finish within %.0f s", attempt->seconds);
    if (attempt->ending == ENDING_INTERRUPTED)
        return pool_copy(pool,
                         text_or(attempt->problem, text_or(attempt->unread, "it was interrupted")));
    EACH(const RankEvidence, rank, attempt->ranks) {
        const char *flaw = wrong_library(pool, run, attempt, rank);
        observation->wrong_library = flaw != NULL;
        if (flaw)
            return flaw;
    }
    const char *flaw = failed_set_up(pool, run, attempt, outcomes);
    EACH(const RankOutcome, outcome, outcomes)
        if (!flaw && outcome->outcome == OUTCOME_EXIT && outcome->status == 0)
            flaw = pool_printf(pool, "rank %d exited without checking its results", outcome->rank);
    if (!flaw && attempt->transport != TRANSPORT_ANY)
        flaw = observation_missing_logs(pool, observation);
    return flaw ? flaw : transport_flaw(pool, run, attempt);
}

Observation *observe(Pool *pool, const Run *run, const Attempt *attempt) {
    Observation *observation = POOL_NEW(pool, Observation);
    *observation = (Observation){.folder = pool_copy(pool, attempt->folder),
                                 .ending = attempt->ending,
                                 .seconds = attempt->seconds,
                                 .window = attempt->window,
                                 .ranks = pool_list(pool),
                                 .clues = diagnose(pool, attempt),
                                 .transports = pool_list(pool),
                                 .plugins = pool_list(pool),
                                 .without_log = pool_list(pool),
                                 .job_status = attempt->job_status,
                                 .job_signal = pool_copy(pool, attempt->job_signal),
                                 .unseen = unseen_text(pool, attempt)};
    EACH(const RankEvidence, rank, attempt->ranks) {
        g_ptr_array_add(observation->ranks, outcome_of(pool, attempt, rank));
        double longest_wait = journal_longest_wait(rank->journal);
        observation->longest_wait = MAX(observation->longest_wait, longest_wait);
        observation->saw_nccl = observation->saw_nccl || journal_saw_nccl(rank->journal);
        if (observation->nccl == VERSION_UNKNOWN)
            observation->nccl = call_library_version(journal_find(rank->journal, MARK_LIBRARY));
    }
    read_logs(pool, run, attempt, observation);
    observation->rerun = check_rerun(pool, attempt, observation->ranks);
    observation->skipped_parts = check_skipped_parts(pool, attempt);
    const char *loss = lost_host(pool, run, attempt);
    observation->host_lost = loss != NULL;
    observation->flaw = loss ? loss : find_flaw(pool, run, attempt, observation);
    // A failure is one whatever else is missing; a pass is not.
    if (observation_all_ok(observation))
        observation->flaw = pool_copy(pool, text_or(attempt->unread, attempt->unseen));
    return observation;
}

bool observation_all_ok(const Observation *observation) {
    EACH(const RankOutcome, outcome, observation->ranks)
        if (outcome->outcome != OUTCOME_OK)
            return false;
    return !observation->flaw && !observation->job_status && !observation->job_signal;
}

const char *observation_job_failure(Pool *pool, const Observation *observation) {
    if (observation->job_signal)
        return pool_printf(pool, "the job was killed by %s", observation->job_signal);
    return observation->job_status
               ? pool_printf(pool, "the job exited with status %d", observation->job_status)
               : NULL;
}

const char *observation_text(Pool *pool, const Observation *observation) {
    const char *ranks = outcomes_text(pool, observation->ranks);
    const char *job = observation_job_failure(pool, observation);
    if (!*ranks)
        return text_or(job, "no rank was seen");
    return job ? pool_printf(pool, "%s; %s", ranks, job) : ranks;
}

const char *observation_missing_logs(Pool *pool, const Observation *observation) {
    guint count = observation->without_log->len;
    return count ? pool_printf(pool, "the NCCL log%s of %s %s missing", text_plural(count),
                               text_ranks(pool, observation->without_log), count > 1 ? "are" : "is")
                 : NULL;
}
