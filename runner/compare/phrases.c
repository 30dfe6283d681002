#include "compare/phrases.h"

#include "base/text.h"
#include "compare/severity.h"
#include "diagnosis/clue.h"

typedef enum { PAST, IT_NOW, THEY_NOW } Tense;

static const char *const VERBS[][THEY_NOW + 1] = {
    [OUTCOME_OK] = {"succeeded", "succeeds", "succeed"},
    [OUTCOME_ERROR] = {"got", "gets", "get"},
    [OUTCOME_WRONG_DATA] = {"got wrong data", "gets wrong data", "get wrong data"},
    [OUTCOME_CRASH] = {"crashed with", "crashes with", "crash with"},
    [OUTCOME_HANG] = {"hung", "hangs", "hang"},
    [OUTCOME_LEFT] = {"left as planned", "leaves as planned", "leave as planned"},
    [OUTCOME_EXIT] = {"exited with status", "exits with status", "exit with status"},
    [OUTCOME_RUNNING] = {"did not finish", "does not finish", "do not finish"},
};
static const char *const LEAKS[] = {"leaked", "leaks", "leak"};

static const char *predicate(Pool *pool, const Occurrence *occurrence, Tense tense,
                             bool with_call) {
    const RankOutcome *outcome = occurrence->outcome;
    bool leak = g_strcmp0(outcome->code, LEAK_CODE) == 0;
    GString *text =
        g_string_append(pool_string(pool), (leak ? LEAKS : VERBS[outcome->outcome])[tense]);
    if (!leak && (outcome->code || outcome->signal))
        g_string_append_printf(text, " %s", text_or(outcome->code, outcome->signal));
    if (outcome->outcome == OUTCOME_EXIT)
        g_string_append_printf(text, " %d", outcome->status);
    if (outcome->call && with_call)
        g_string_append_printf(text, " %s %s", outcome->code && !leak ? "from" : "in",
                               outcome->call);
    if (occurrence->times < occurrence->attempts)
        g_string_append_printf(text, " (%u of %u runs)", occurrence->times, occurrence->attempts);
    return text->str;
}

static bool saw_a_death(const Observation *seen) {
    return clues_show(seen->clues, CLUE_BIT(CLUE_DEAD_PEER));
}

// Whether these are all the ranks that stayed, after the case killed the others.
static bool are_survivors(const Move *move) {
    guint stayed = 0;
    EACH(const RankOutcome, rank, move->to.seen->ranks)
        stayed += rank->outcome != OUTCOME_LEFT;
    return stayed == move->ranks->len && move->to.outcome->outcome != OUTCOME_LEFT &&
           (saw_a_death(move->from.seen) || saw_a_death(move->to.seen));
}

const char *move_text(Pool *pool, const Move *move) {
    guint count = move->ranks->len;
    bool everyone = count > 1 && count == move->to.seen->ranks->len;
    const char *who = "the worst rank";
    if (everyone)
        who = "all ranks";
    else if (count > 0 && count < move->to.seen->ranks->len && are_survivors(move))
        who = pool_printf(pool, "the survivor%s", text_plural(count));
    else if (count > 0)
        who = text_ranks(pool, move->ranks);
    const RankOutcome *from = move->from.outcome;
    if (move->direction == DIRECTION_WORDING)
        return pool_printf(pool, "%s still %s %s, with another message", who,
                           count > 1 ? "get" : "gets", from->code);
    // An error's call is told only where the call is what changed.
    const RankOutcome *to = move->to.outcome;
    bool with_call = !from->code || (to->code && g_strcmp0(from->call, to->call) != 0);
    return pool_printf(pool, "%s %s; now %s %s", who, predicate(pool, &move->from, PAST, with_call),
                       count > 1 ? "they" : "it",
                       predicate(pool, &move->to, count > 1 ? THEY_NOW : IT_NOW, true));
}

const char *worst_rank_text(Pool *pool, const Observation *seen) {
    Occurrence worst = {.outcome = outcomes_worst(seen->ranks), .seen = seen};
    return pool_printf(pool, "rank %d %s", worst.outcome->rank,
                       predicate(pool, &worst, IT_NOW, true));
}
