#include "base/text.h"
#include "compare/variant.h"
#include "report/change_wording.h"
#include "unit.h"

// A letter stands for a rank.
static RankOutcome *rank_from(char letter, int number) {
    static const char LETTERS[] = "oeEfmchwlxrbt";
    static const RankOutcome RANKS[] = {
        {.outcome = OUTCOME_OK},
        {.outcome = OUTCOME_ERROR, .call = "f", .code = "A", .message = "port 1"},
        {.outcome = OUTCOME_ERROR, .call = "f", .code = "B", .message = "port 1"},
        {.outcome = OUTCOME_ERROR, .call = "g", .code = "A", .message = "port 2"},
        {.outcome = OUTCOME_ERROR, .call = "f", .code = "A", .message = "other words"},
        {.outcome = OUTCOME_CRASH, .signal = "SIGSEGV"},
        {.outcome = OUTCOME_HANG, .call = "f"},
        {.outcome = OUTCOME_WRONG_DATA},
        {.outcome = OUTCOME_LEFT},
        {.outcome = OUTCOME_EXIT, .status = 9},
        {.outcome = OUTCOME_RUNNING, .call = "f"},
        {.outcome = OUTCOME_RUNNING},
        {.outcome = OUTCOME_CRASH, .signal = "SIGTERM"},
    };
    RankOutcome *rank = POOL_NEW(pool, RankOutcome);
    *rank = RANKS[strchr(LETTERS, letter) - LETTERS];
    rank->rank = number;
    return rank;
}

// Its ranks; then "+TRANSPORT", "=PLUGIN", "~" if it is superseded, and "!FLAW".
static void add_attempt(Result *result, const char *script) {
    Observation *seen = POOL_NEW(pool, Observation);
    *seen = (Observation){.ranks = pool_list(pool),
                          .clues = pool_list(pool),
                          .transports = pool_list(pool),
                          .plugins = pool_list(pool),
                          .skipped_parts = pool_list(pool),
                          .without_log = pool_list(pool),
                          .saw_nccl = true};
    for (; g_ascii_isalpha(*script); script++)
        g_ptr_array_add(seen->ranks, rank_from(*script, (int)seen->ranks->len));
    while (*script == '+' || *script == '=') {
        size_t length = strcspn(script + 1, "+=");
        g_ptr_array_add(*script == '+' ? seen->transports : seen->plugins,
                        pool_take(pool, g_strndup(script + 1, length)));
        script += 1 + length;
    }
    seen->flaw = *script == '!' ? pool_copy(pool, script + 1) : NULL;
    seen->wrong_library = g_strcmp0(seen->flaw, "wrong library") == 0;
    seen->ending = g_strcmp0(seen->flaw, "interrupted") == 0 ? ENDING_INTERRUPTED : ENDING_FINISHED;
    JudgedAttempt *attempt = POOL_NEW(pool, JudgedAttempt);
    *attempt = (JudgedAttempt){.seen = seen,
                               .superseded = *script == '~',
                               .verdict = seen->flaw ? VERDICT_BROKEN : VERDICT_NEW,
                               .reason = seen->flaw};
    g_ptr_array_add(result->attempts, attempt);
    if (attempt->verdict < result->verdict) {
        result->verdict = attempt->verdict;
        result->reason = attempt->reason;
        result->seen = seen;
    }
}

// Attempts with commas between them; "" if it was skipped, and NULL if it was not planned.
static Result *result_from(const char *variant, const char *script) {
    if (!script)
        return NULL;
    PlanEntry *entry = POOL_NEW(pool, PlanEntry);
    *entry = (PlanEntry){.case_name = "sample", .variant = variant};
    Result *result = POOL_NEW(pool, Result);
    *result = (Result){.entry = entry,
                       .verdict = VERDICT_SKIPPED,
                       .reason = "no GPU",
                       .attempts = pool_list(pool)};
    g_auto(GStrv) attempts = g_strsplit(script, ",", -1);
    for (char **attempt = attempts; *attempt; attempt++)
        add_attempt(result, *attempt);
    return result;
}

static const Change *change_of(const char *variant, const char *before, const char *after) {
    const Run *run = run_new(pool, RUN_CATALOG, NULL);
    return variant_compare(pool, normalizer_new(pool, run, run), result_from(variant, before),
                           result_from(variant, after));
}

static const struct {
    const char *variant, *before, *after, *direction, *words;
} RULES[] = {
    {"fault", "ee", "hh", "worse", "all ranks got A; now they hang in f"},
    {"fault", "he", "ec", "worse", "rank 1 got A; now it crashes with SIGSEGV. Also, rank 0 hung"},
    {"fault", "e", "o", "different", "got A; now it succeeds"},
    {"fault", "e", "E", "different", "got A; now it gets B from f"},
    {"fault", "e", "f", "different", "got A from f; now it gets A from g"},
    {"fault", "e", "m", "wording", "rank 0 still gets A, with another message"},
    {"fault", "eh", "mE", "better", "rank 1 hung in f"},
    {"fault", "l", "h", "worse", "left as planned"},
    {"fault", "l", "o", "different", ""},
    {"fault", "e", "x", "worse", "exits with status 9"},
    {"fault", "x", "c", "different", ""},
    {"fault", "x", "h", "worse", ""},
    // Jobs of two sizes.
    {"fault", "el", "mmml", "same", ""},
    {"fault", "oo", "oooh", "worse", "the worst rank succeeded; now it hangs"},
    // Repeats, and hangs that were run again.
    {"fault", "e,e", "e,h,e", "worse", "now it hangs in f (1 of 3 runs)"},
    {"fault", "e,h", "h,e", "same", ""},
    {"fault", "e,h", "h,h", "different", "got A (1 of 2 runs)"},
    {"fault", "e,E", "e", "same", ""},
    {"fault", "e", "h~,e", "same", ""},
    {"fault", "h~,e", "h~,h", "worse", ""},
    {"fault", "e,e", "r!timed out,e", "same", ""},
    // What proves nothing.
    {"fault", "e", "r!timed out", "lost", "broken in the new run: timed out"},
    {"fault", "e", "", "lost", "skipped in the new run: no GPU"},
    {"fault", "e", NULL, "lost", "not in the new run"},
    {"fault", "", "h", "not-compared", "skipped in the old run"},
    {"fault", "e!set-up", "h!set-up", "not-compared", ""},
    // Twins.
    {"fixed", "oo", "eb!set-up", "worse", ""},
    {"fixed", "oo", "rr!timed out", "worse", "now they do not finish in f"},
    {"fixed", "e!set-up", "o", "better", ""},
    {"fixed", "oo", "bb!timed out", "lost", ""},
    {"fixed", "oo", "rr!interrupted", "lost", ""},
    {"fixed", "oo", "tr!interrupted", "lost", ""},
    {"fixed", "oo", "cr!interrupted", "worse", ""},
    {"fixed", "o", "e!wrong library", "lost", ""},
    // Transports and plugins.
    {"fixed", "o+NET/IB", "o+NET/Socket", "worse", "lost the transport NET/IB, and now uses"},
    {"fixed", "o+NET/IB+P2P", "o+NET/IB", "worse", "lost the transport P2P"},
    {"fixed", "o+P2P", "o+P2P,o+SHM", "worse", ""},
    {"fixed", "o+P2P,o+SHM", "o+SHM,o+P2P", "same", ""},
    {"fixed", "o+NET/Socket", "o+NET/IB", "different", ""},
    {"fixed", "o+P2P", "o", "same", ""},
    {"fault", "e+P2P", "e+SHM", "worse", ""},
    {"fault", "e+P2P=Site", "e", "same", ""},
    {"fault", "e+NET/IB+P2P", "e+P2P", "same", ""},
    {"fixed", "o+NET/IBext_v9=RDMA v9", "o+NET/IBext_v10=RDMA v10", "same", ""},
    {"fixed", "o+NET/IBext_v9", "o+NET/IB", "worse", "lost the transport NET/IBext_v9"},
    {"fixed", "o=Site1", "o=Site2", "worse", "it lost the plugin Site1"},
    {"fixed", "o=Site", "o", "worse", "it lost the plugin Site"},
    {"fixed", "o", "o=Site", "different", "it now uses the plugin Site"},
};

START_TEST(each_rule_holds) {
    const Change *change = change_of(RULES[_i].variant, RULES[_i].before, RULES[_i].after);
    ck_assert_str_eq(wording_direction(change), RULES[_i].direction);
    ASSERT_CONTAINS(wording_change(pool, change), RULES[_i].words);
}

START_TEST(a_variant_is_the_same_as_itself) {
    const char *script = text_or(RULES[_i].after, "o");
    const Change *change = change_of(RULES[_i].variant, script, script);
    ck_assert(!change || (change->direction >= DIRECTION_NOT_COMPARED && !change->lost_coverage));
}

START_TEST(outcomes_have_the_contracts_order) {
    static const char *const ORDER[] = {"o", "e", "c", "h", "w"};
    for (size_t good = 0; good < G_N_ELEMENTS(ORDER); good++)
        for (size_t bad = good + 1; bad < G_N_ELEMENTS(ORDER); bad++) {
            ck_assert_int_eq(change_of("fault", ORDER[good], ORDER[bad])->direction,
                             DIRECTION_WORSE);
            ck_assert_int_eq(change_of("fault", ORDER[bad], ORDER[good])->direction,
                             bad == 1 ? DIRECTION_DIFFERENT : DIRECTION_BETTER);
        }
}

START_TEST(the_worst_changes_weigh_most) {
    ck_assert(change_is_of_correct_program(change_of("fixed", "o", "e")));
    ck_assert(!change_is_of_correct_program(change_of("fault", "e", "w")));
    ck_assert_int_gt(change_of("fault", "e", "w")->gravity, change_of("fault", "o", "h")->gravity);
}

static Change *change_between(const Result *before, const Result *after) {
    const Run *run = run_new(pool, RUN_CATALOG, NULL);
    return variant_compare(pool, normalizer_new(pool, run, run), before, after);
}

static Direction direction_when_on_file(const char *before, const char *after,
                                        bool one_expectation) {
    Expectation *expectations = POOL_ARRAY(pool, Expectation, 2);
    Result *results[] = {result_from("fault", before), result_from("fault", after)};
    for (int i = 0; i < 2; i++) {
        expectations[i].alternatives = pool_list(pool);
        g_ptr_array_set_size(expectations[i].alternatives, 2);
        results[i]->expectation = &expectations[one_expectation ? 0 : i];
        results[i]->verdict = VERDICT_PASS;
    }
    return change_between(results[0], results[1])->direction;
}

START_TEST(chance_between_two_failures_on_file_is_only_different) {
    ck_assert_int_eq(direction_when_on_file("ch", "hh", true), DIRECTION_DIFFERENT);
    ck_assert_int_eq(direction_when_on_file("hh", "ch", true), DIRECTION_DIFFERENT);
    ck_assert_int_eq(direction_when_on_file("ch", "hh", false), DIRECTION_WORSE);
    ck_assert_int_eq(direction_when_on_file("oo", "hh", true), DIRECTION_WORSE);
}

START_TEST(a_known_race_that_strikes_is_only_different) {
    Expectation race = {.alternatives = pool_list(pool), .defect = &(Defect){.id = "race"}};
    g_ptr_array_set_size(race.alternatives, 2);
    Result *results[] = {result_from("fault", "oo"), result_from("fault", "hh")};
    for (int i = 0; i < 2; i++) {
        results[i]->expectation = &race;
        results[i]->verdict = VERDICT_PASS;
    }
    ck_assert_int_eq(change_between(results[0], results[1])->direction, DIRECTION_DIFFERENT);
    results[1]->verdict = VERDICT_CHANGED;
    ck_assert_int_eq(change_between(results[0], results[1])->direction, DIRECTION_WORSE);
}

START_TEST(a_job_that_still_fails_is_no_better_for_a_rank_unseen) {
    const Result *after = result_from("fixed", "o");
    ((Observation *)after->seen)->job_status = 3;
    const Change *change = change_between(result_from("fixed", "oc"), after);
    ck_assert_int_eq(change->direction, DIRECTION_DIFFERENT);
    ASSERT_CONTAINS(wording_change(pool, change), "but the job exited with status 3");
}

START_TEST(a_check_that_fails_at_another_call_is_worse) {
    const Result *before = result_from("fixed", "w");
    const Result *after = result_from("fixed", "w");
    ((Observation *)before->seen)->rerun = ((Observation *)after->seen)->rerun = "reduce/int8";
    ck_assert_int_eq(change_between(before, after)->direction, DIRECTION_SAME);
    ((Observation *)after->seen)->rerun = "broadcast/half";
    ck_assert_int_eq(change_between(before, after)->direction, DIRECTION_WORSE);
}

START_TEST(what_neither_run_tried_is_left_out) {
    ck_assert_ptr_null(change_of("fault", "", ""));
    ck_assert_ptr_null(change_of("fault", NULL, ""));
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_rule_holds, 0, G_N_ELEMENTS(RULES));
    tcase_add_loop_test(tests, a_variant_is_the_same_as_itself, 0, G_N_ELEMENTS(RULES));
    tcase_add_test(tests, outcomes_have_the_contracts_order);
    tcase_add_test(tests, the_worst_changes_weigh_most);
    tcase_add_test(tests, chance_between_two_failures_on_file_is_only_different);
    tcase_add_test(tests, a_known_race_that_strikes_is_only_different);
    tcase_add_test(tests, a_job_that_still_fails_is_no_better_for_a_rank_unseen);
    tcase_add_test(tests, a_check_that_fails_at_another_call_is_worse);
    tcase_add_test(tests, what_neither_run_tried_is_left_out);
}
