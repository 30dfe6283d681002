#include "evidence/attempt.h"

#include "base/files.h"
#include "base/parallel.h"
#include "base/text.h"
#include "journal/text_form.h"

enum { HIGHEST_RANK = 1 << 20 };

static const char *const ENDING_NAMES[] = {"finished",    "hung", "timed-out",
                                           "interrupted", "lost", NULL};

const char *attempt_folder(Pool *pool, const PlanEntry *entry, int repeat, bool again) {
    return pool_printf(pool, "%s/%d%s", entry_name(pool, entry), repeat, again ? "-again" : "");
}

const char *attempt_rank_file(Pool *pool, const Attempt *attempt, int rank, RankFile file) {
    static const char *const ENDINGS[] = {"journal", "out", "nccl.log"};
    return pool_printf(pool, "%s/rank%d.%s", attempt->folder, rank, ENDINGS[file]);
}

RankEvidence *attempt_add_rank(Pool *pool, Attempt *attempt, int rank) {
    RankEvidence *evidence = POOL_NEW(pool, RankEvidence);
    *evidence = (RankEvidence){.rank = rank, .env = pool_list(pool), .journal = journal_new(pool)};
    attempt->ranks = attempt->ranks ? attempt->ranks : pool_list(pool);
    g_ptr_array_add(attempt->ranks, evidence);
    return evidence;
}

const char *attempt_hidden_calls(const Attempt *attempt) {
    EACH(const RankEvidence, rank, attempt->ranks) {
        const Call *mark = journal_find(rank->journal, MARK_HIDDEN);
        if (mark)
            return text_or(mark->message, "the cause is not known");
    }
    return NULL;
}

static json_int_t last_call(const Journal *journal) {
    guint count = journal->calls->len;
    return count ? (json_int_t)MIN(journal_at(journal, count - 1)->number, G_MAXINT64) : 0;
}

static json_t *rank_to_json(const RankEvidence *rank) {
    return json_pack("{si so* so* sb so* so* so sI}", "rank", rank->rank, "host",
                     json_text(rank->host), "nccl_asked", json_text(rank->nccl_asked), "ended",
                     rank->ended, "status",
                     rank->ended && !rank->signal ? json_integer(rank->status) : NULL, "signal",
                     json_text(rank->signal), "env", json_texts(rank->env), "last_call",
                     last_call(rank->journal));
}

json_t *attempt_to_json(const Attempt *attempt) {
    json_t *ranks = json_array();
    EACH(const RankEvidence, rank, attempt->ranks)
        json_array_append_new(ranks, rank_to_json(rank));
    return json_pack("{ss so* sf sf ss* so* so* so* so* so}", "ending",
                     ENDING_NAMES[attempt->ending], "problem", json_text(attempt->problem),
                     "seconds", attempt->seconds, "window", attempt->window, "transport",
                     attempt->transport ? TRANSPORT_NAMES[attempt->transport] : NULL, "job_status",
                     attempt->job_status ? json_integer(attempt->job_status) : NULL, "job_signal",
                     json_text(attempt->job_signal), "unseen", json_text(attempt->unseen), "unread",
                     json_text(attempt->unread), "ranks", ranks);
}

bool attempt_write(const char *run_folder, const Attempt *attempt, GError **error) {
    EACH(const RankEvidence, rank, attempt->ranks) {
        g_autoptr(Pool) pool = pool_new();
        GString *text = pool_string(pool);
        journal_format(text, rank->journal);
        const char *name = attempt_rank_file(pool, attempt, rank->rank, RANK_JOURNAL);
        if (!file_write(path_join(pool, run_folder, name), text->str, text->len, error))
            return false;
    }
    g_autoptr(Pool) pool = pool_new();
    const char *text = json_pretty(pool, json_keep(pool, attempt_to_json(attempt)));
    return file_write(pool_printf(pool, "%s/%s/" ATTEMPT_FILE, run_folder, attempt->folder), text,
                      strlen(text), error);
}

bool attempt_exists(const Store *store, const char *folder) {
    g_autofree char *name = g_build_filename(folder, ATTEMPT_FILE, NULL);
    return store_has(store, name);
}

typedef struct {
    const Store *store;
    const Attempt *attempt;
    const json_t *ranks;
    GError **errors; // one for each rank
} Reading;

static void read_journal(guint index, void *context) {
    const Reading *reading = context;
    RankEvidence *rank = reading->attempt->ranks->pdata[index];
    GError **error = &reading->errors[index];
    g_autoptr(Pool) pool = pool_new();
    const char *name = attempt_rank_file(pool, reading->attempt, rank->rank, RANK_JOURNAL);
    size_t size = 0;
    const char *text = store_read(pool, reading->store, name, &size, error);
    const char *path = store_path(pool, reading->store, name);
    if (!text || !journal_parse(rank->journal, path, text, size, error))
        return;
    const json_t *last = json_object_get(json_array_get(reading->ranks, index), "last_call");
    if (size == 0 || last_call(rank->journal) < json_integer_value(last))
        error_set(error, "%s: it is cut short", path);
}

// The error is that of the lowest rank, whichever thread came first.
static bool read_journals(const Run *run, const Attempt *attempt, const json_t *ranks,
                          GError **error) {
    guint count = attempt->ranks->len;
    g_autofree GError **errors = g_new0(GError *, count);
    parallel_each(count, read_journal, &(Reading){run->store, attempt, ranks, errors});
    bool read = true;
    for (guint i = 0; i < count; i++)
        if (errors[i]) {
            g_propagate_error(read ? error : NULL, errors[i]);
            read = false;
        }
    return read;
}

static bool ran_command(const Run *run, const char *folder) {
    g_auto(GStrv) names = g_strsplit(folder, "/", 3);
    EACH(const PlanEntry, entry, run->plan)
        if (entry->is_command && g_strcmp0(entry->case_name, names[0]) == 0 &&
            g_strcmp0(entry->variant, names[1]) == 0)
            return true;
    return false;
}

Attempt *attempt_read(Pool *pool, const Run *run, const char *folder, GError **error) {
    if (run->attempt)
        return pool_clone(pool, run->attempt, sizeof *run->attempt);
    const char *name = path_join(pool, folder, ATTEMPT_FILE);
    const json_t *json = run_read_json(pool, run->store, name, error);
    if (!json)
        return NULL;
    const char *path = store_path(pool, run->store, name);
    int ending = text_index(ENDING_NAMES, json_text_at(json, "ending"));
    const json_t *ranks = json_object_get(json, "ranks");
    if (ending < 0 || !json_is_array(ranks) ||
        (json_array_size(ranks) == 0 && run->kind != RUN_WATCH))
        return FAIL_NULL(error, "%s: '%s' is missing or wrong", path,
                         ending < 0 ? "ending" : "ranks");
    int transport = text_index(TRANSPORT_NAMES, text_or(json_text_at(json, "transport"), "any"));
    if (transport < 0)
        return FAIL_NULL(error, "%s: 'transport' is wrong", path);
    Attempt *attempt = POOL_NEW(pool, Attempt);
    *attempt = (Attempt){.folder = pool_copy(pool, folder),
                         .user_program = run->kind != RUN_CATALOG || ran_command(run, folder),
                         .transport = transport,
                         .ending = ending,
                         .problem = json_text_at(json, "problem"),
                         .seconds = json_number_value(json_object_get(json, "seconds")),
                         .window = json_number_value(json_object_get(json, "window")),
                         .ranks = pool_list(pool),
                         .job_status = json_int_at(json, "job_status"),
                         .job_signal = json_text_at(json, "job_signal"),
                         .unseen = json_text_at(json, "unseen"),
                         .unread = json_text_at(json, "unread")};
    int previous = -1;
    for (size_t i = 0; i < json_array_size(ranks); i++) {
        const json_t *described = json_array_get(ranks, i);
        RankEvidence *rank = attempt_add_rank(pool, attempt, json_int_at(described, "rank"));
        // Only a watched job may lack ranks: they can be on another node.
        if (rank->rank <= previous ||
            rank->rank > (run->kind == RUN_WATCH ? HIGHEST_RANK : previous + 1))
            return FAIL_NULL(error, "%s: rank %d is out of order", path, rank->rank);
        previous = rank->rank;
        rank->host = json_text_at(described, "host");
        rank->nccl_asked = json_text_at(described, "nccl_asked");
        rank->env = json_texts_at(pool, described, "env");
        rank->ended = json_is_true(json_object_get(described, "ended"));
        rank->status = json_int_at(described, "status");
        rank->signal = json_text_at(described, "signal");
    }
    return read_journals(run, attempt, ranks, error) ? attempt : NULL;
}

const char *attempt_text(Pool *pool, const Run *run, const Attempt *attempt, int rank,
                         RankFile file, size_t *size) {
    *size = 0;
    return text_or(
        store_read(pool, run->store, attempt_rank_file(pool, attempt, rank, file), size, NULL), "");
}
