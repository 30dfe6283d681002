#include "compare/comparison.h"

#include "compare/parts.h"
#include "compare/variant.h"

// What needs a decision comes before good news.
static int urgency(const Change *change) {
    static const int PLACES[] = {[DIRECTION_DIFFERENT] = 4,
                                 [DIRECTION_BETTER] = 5,
                                 [DIRECTION_WORDING] = 6,
                                 [DIRECTION_NOT_COMPARED] = 7,
                                 [DIRECTION_SAME] = 8};
    if (change->accepted)
        return 3;
    if (change->direction == DIRECTION_WORSE)
        return change_is_of_correct_program(change) ? 0 : 1;
    return change->lost_coverage ? 2 : PLACES[change->direction];
}

static int worst_first(const void *a, const void *b) {
    const Change *left = *(Change *const *)a;
    const Change *right = *(Change *const *)b;
    if (urgency(left) != urgency(right))
        return urgency(left) - urgency(right);
    if (left->gravity != right->gravity)
        return right->gravity - left->gravity;
    return g_strcmp0(left->entry->case_name, right->entry->case_name);
}

static void add_variant(Pool *pool, Comparison *comparison, Change *variant) {
    if (!variant)
        return;
    defects_compare(pool, variant, comparison->before->nccl, comparison->after->nccl,
                    comparison->defects);
    GPtrArray *changes = pool_list(pool);
    g_ptr_array_add(changes, variant);
    if (variant->before.usable->len && variant->after.usable->len) {
        parts_compare(pool, variant, comparison->before->nccl, changes);
        measures_compare(pool, variant, comparison->before, comparison->after,
                         &comparison->measures, changes);
    }
    Direction direction = variant->direction;
    bool lost = false;
    EACH(Change, change, changes) {
        direction = change->lost_coverage ? direction : MIN(direction, change->direction);
        lost |= change->lost_coverage;
        g_ptr_array_add(comparison->changes, change);
    }
    comparison->counts[direction]++;
    comparison->compared += direction != DIRECTION_NOT_COMPARED;
    comparison->without_logs += change_lacks_logs(variant);
    comparison->lost += lost;
}

static void accept_changes(Pool *pool, Comparison *comparison, const GPtrArray *acceptances) {
    EACH(Change, change, comparison->changes) {
        accept_apply(pool, acceptances, change);
        comparison->accepted += change->accepted;
    }
    EACH(Acceptance, acceptance, acceptances)
        if (!acceptance->used)
            g_ptr_array_add(comparison->unmatched, acceptance);
}

Comparison *compare_runs(Pool *pool, const Catalog *catalog, const Judgement *before,
                         const Judgement *after, const GPtrArray *acceptances) {
    const Normalizer *normalizer = normalizer_new(pool, before->run, after->run);
    Comparison *comparison = POOL_NEW(pool, Comparison);
    *comparison = (Comparison){.catalog = catalog,
                               .before = before,
                               .after = after,
                               .differences = machines_compare(pool, normalizer, before, after),
                               .changes = pool_list(pool),
                               .defects = pool_list(pool),
                               .unmatched = pool_list(pool),
                               .measures = measure_tally_new(pool)};
    GHashTable *unpaired = pool_table(pool, g_str_hash, g_str_equal);
    EACH(Result, result, after->results)
        g_hash_table_insert(unpaired, (char *)entry_name(pool, result->entry), result);
    EACH(const Result, result, before->results) {
        const char *name = entry_name(pool, result->entry);
        add_variant(pool, comparison,
                    variant_compare(pool, normalizer, result, g_hash_table_lookup(unpaired, name)));
        g_hash_table_remove(unpaired, name);
    }
    EACH(const Result, result, after->results)
        if (g_hash_table_contains(unpaired, entry_name(pool, result->entry)))
            add_variant(pool, comparison, variant_compare(pool, normalizer, NULL, result));
    accept_changes(pool, comparison, acceptances);
    g_ptr_array_sort(comparison->changes, worst_first);
    return comparison;
}

ExitStatus comparison_status(const Comparison *comparison) {
    const Change *worst = comparison->changes->len ? comparison->changes->pdata[0] : NULL;
    if (worst && change_fails(worst))
        return worst->lost_coverage ? STATUS_BROKEN : STATUS_CHANGED;
    return comparison->compared ? STATUS_OK : STATUS_NOTHING_JUDGED;
}
