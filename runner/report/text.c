#include "report/text.h"

#include "base/text.h"
#include "report/defects_met.h"
#include "report/measure_wording.h"
#include "report/wording.h"

enum { VERDICT_WIDTH = 8, DETAIL_INDENT = 10 };

// More variants than this that skip for one reason are only counted, in the summary.
enum { MOST_LISTED_SKIPS = 10 };

Colour verdict_colour(Verdict verdict) {
    static const Colour COLOURS[] = {
        [VERDICT_BROKEN] = COLOUR_MAGENTA, [VERDICT_CHANGED] = COLOUR_RED,
        [VERDICT_NEW] = COLOUR_YELLOW,     [VERDICT_PASS] = COLOUR_GREEN,
        [VERDICT_SKIPPED] = COLOUR_DIM,
    };
    return COLOURS[verdict];
}

static void print_result(FILE *out, const Judgement *judgement, const Result *result,
                         int name_width) {
    g_autoptr(Pool) pool = pool_new();
    const Observation *seen = result->seen;
    if (result->entry->case_name) {
        terminal_print(out, verdict_colour(result->verdict), VERDICT_WIDTH,
                       VERDICT_NAMES[result->verdict]);
        fprintf(out, "%-*s %7s  ", name_width, entry_name(pool, result->entry),
                seen ? pool_printf(pool, "%.1f s", seen->seconds) : "");
    }
    fputs(text_printable(pool, wording_headline(pool, result)), out);
    if (seen && seen->ending == ENDING_HUNG && !result->reason)
        fprintf(out, " (no advance for %.1f s)", seen->window);
    fputc('\n', out);
    GPtrArray *details = wording_details(pool, judgement, result);
    g_ptr_array_extend(details, wording_measures_briefly(pool, &result->measures), NULL, NULL);
    // Not folded, so that a message can be found with grep.
    EACH(const char, line, details)
        fprintf(out, "%*s%s\n", result->entry->case_name ? DETAIL_INDENT : 2, "",
                text_printable(pool, line));
}

static int skips_for(const Judgement *judgement, const char *reason) {
    int count = 0;
    EACH(const Result, result, judgement->results)
        count += result->verdict == VERDICT_SKIPPED && g_str_equal(result->reason, reason);
    return count;
}

static void print_skips(FILE *out, Pool *pool, const Judgement *judgement) {
    GPtrArray *reasons = pool_list(pool);
    EACH(const Result, result, judgement->results)
        if (result->verdict == VERDICT_SKIPPED && !text_listed(reasons, result->reason))
            g_ptr_array_add(reasons, (char *)result->reason);
    list_sort_names(reasons);
    if (reasons->len)
        fprintf(out, "%d of %u did not run, and show nothing about this machine:\n",
                judgement->counts[VERDICT_SKIPPED], judgement->results->len);
    EACH(const char, reason, reasons)
        fprintf(out, "%5d  %s\n", skips_for(judgement, reason), text_printable(pool, reason));
}

static void print_caveats(FILE *out, Pool *pool, const Judgement *judgement) {
    const Run *run = judgement->run;
    GPtrArray *edited = pool_list(pool);
    EACH(const Result, result, judgement->results)
        if (result->source_changed && !text_listed(edited, result->entry->case_name))
            g_ptr_array_add(edited, (char *)result->entry->case_name);
    if (edited->len)
        text_print_wrapped(out, 0,
                           pool_printf(pool,
                                       "The source of these cases has changed since this run: %s.",
                                       text_join(pool, edited, ", ")));
    const char *skipped_parts = wording_skipped_parts(pool, judgement);
    if (skipped_parts)
        text_print_wrapped(out, 0, text_printable(pool, skipped_parts));
    const char *missing_logs = wording_missing_logs(pool, judgement);
    if (missing_logs)
        fprintf(out, "%s\n", missing_logs);
    if (run->placement == PLACEMENT_EMULATED && run_machine(run)->conf->len)
        fputs("This machine's nccl.conf was hidden from the ranks.\n", out);
    const GPtrArray *differences = wording_host_differences(pool, run);
    EACH(const char, sentence, differences)
        fprintf(out, "%s\n", text_printable(pool, sentence));
    if (run->stopped)
        fprintf(out, "The run stopped early: %s.\n", text_printable(pool, run->stopped));
}

static void print_summary(FILE *out, Pool *pool, const Judgement *judgement) {
    const Run *run = judgement->run;
    guint total = judgement->results->len;
    fprintf(out, "\n%u variant%s", total, text_plural(total));
    if (run->repeat > 1 && run->parts->len <= 1)
        fprintf(out, ", %d runs of each", run->repeat);
    if (run->seconds > 0 && run->parts->len == 0) // a recording is cut from longer runs
        fprintf(out, " in %.1f s", run->seconds);
    fprintf(out, ": %s.\n", wording_counts(pool, judgement));
    print_skips(out, pool, judgement);
    passages_print(out, DEFECTS_MET_TITLE, defects_passages(pool, defects_in_run(pool, judgement)));
}

void report_text(FILE *out, const Judgement *judgement) {
    g_autoptr(Pool) pool = pool_new();
    GPtrArray *listed = pool_list(pool);
    EACH(const Result, result, judgement->results)
        if (result->verdict != VERDICT_SKIPPED ||
            skips_for(judgement, result->reason) <= MOST_LISTED_SKIPS)
            g_ptr_array_add(listed, (Result *)result);
    int name_width = 0;
    EACH(const Result, result, listed) {
        int width = (int)strlen(entry_name(pool, result->entry));
        name_width = MAX(name_width, width);
    }
    fprintf(out, "%s\n%s", text_printable(pool, wording_machine(pool, judgement)),
            listed->len ? "\n" : "");
    EACH(const Result, result, listed)
        print_result(out, judgement, result, name_width);
    if (judgement->run->kind == RUN_CATALOG)
        print_summary(out, pool, judgement);
    print_caveats(out, pool, judgement);
}
