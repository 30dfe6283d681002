#include "compare/measure_changes.h"

#include "base/text.h"
#include "compare/likeness.h"
#include "compare/noise.h"

MeasureTally measure_tally_new(Pool *pool) {
    return (MeasureTally){
        .untimed = groups_new(pool), .unjudged = groups_new(pool), .noisy = pool_list(pool)};
}

static const char *move_sentence(Pool *pool, const Measure *was, const Measure *is) {
    const char *from = amount_text(pool, was->value, was->unit);
    if (unit_quantity(was->unit) == QUANTITY_COUNT)
        from = pool_printf(pool, "%g", was->value);
    const char *to = amount_text(pool, is->value, is->unit);
    if (!measure_is_timing(was))
        return pool_printf(pool, "%s %s from %s to %s", was->name,
                           is->value > was->value ? "grew" : "fell", from, to);
    double factor = measure_factor(was, is);
    return pool_printf(pool, "%s is %.1f times %s, from %s to %s", was->name,
                       factor > 1 ? factor : 1 / factor, factor > 1 ? "slower" : "faster", from,
                       to);
}

static Change *moved(Pool *pool, const Change *variant, Direction direction, const Measure *was,
                     const Measure *is, double host) {
    Change *change = change_within(pool, variant, direction, move_sentence(pool, was, is));
    if (measure_may_follow_host(was, is, host))
        g_ptr_array_add(change->details,
                        pool_printf(pool,
                                    "the host was %.1f times %s too, which may explain %s; "
                                    "repeat both runs on one machine",
                                    MAX(host, 1 / host), host > 1 ? "slower" : "faster",
                                    was->name));
    change->before.measure = was;
    change->after.measure = is;
    return change;
}

static Change *lost(Pool *pool, const Change *variant, const Measure *was, const Measure *is) {
    Change *change = change_within(
        pool, variant, DIRECTION_NOT_COMPARED,
        is ? pool_printf(pool, "%s was in %s, and is now in %s", was->name, was->unit, is->unit)
           : pool_printf(pool, "the new run lacks the measure %s", was->name));
    change->before.measure = was;
    change->lost_coverage = true;
    return change;
}

static const char *obstacle(Pool *pool, const Measure *measure, Likeness likeness) {
    if (unit_quantity(measure->unit) == QUANTITY_UNKNOWN)
        return pool_printf(pool, "the unit '%s' is unknown", measure->unit);
    return likeness_obstacle(likeness, measure);
}

void measures_compare(Pool *pool, const Change *variant, const Judgement *before,
                      const Judgement *after, MeasureTally *tally, GPtrArray *changes) {
    const GPtrArray *measures = variant->before.result->measures.list;
    if (!measures->len)
        return;
    Likeness likeness =
        likeness_of(pool, before, variant->before.result, after, variant->after.result);
    EACH(const Measure, was, measures) {
        if (g_str_equal(was->name, OTHER_LOAD))
            continue;
        const Measure *is = measures_find(&variant->after.result->measures, was->name);
        if (!is || !g_str_equal(is->unit, was->unit)) {
            g_ptr_array_add(changes, lost(pool, variant, was, is));
            continue;
        }
        char *name = pool_printf(pool, "%s %s", entry_name(pool, variant->entry), was->name);
        const char *why = obstacle(pool, was, likeness);
        if (why) {
            groups_add(pool, measure_is_timing(was) ? &tally->untimed : &tally->unjudged, why,
                       name);
            continue;
        }
        tally->judged++;
        tally->timings += measure_is_timing(was);
        Direction direction = measure_direction(was, is, likeness.host);
        if (direction != DIRECTION_SAME)
            g_ptr_array_add(changes, moved(pool, variant, direction, was, is, likeness.host));
        else if (measure_is_too_noisy(was, is, likeness.host))
            g_ptr_array_add(tally->noisy, name);
    }
}
