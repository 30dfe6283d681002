#include "compare/parts.h"

#include "base/text.h"
#include "base/version.h"

#include <string.h>

// From "PART (REASON)". The reason may name the release.
static const char *part_of(Pool *pool, const char *mark) {
    const char *reason = strstr(mark, " (");
    return text_printable(pool,
                          reason ? pool_printf(pool, "%.*s", (int)(reason - mark), mark) : mark);
}

// The old run need not have said so, if the part lies within another that it left out.
static bool is_newer_than(Pool *pool, const char *mark, int nccl) {
    static const char NEEDS[] = " (needs NCCL ";
    const char *reason = strstr(mark, NEEDS);
    if (!reason || nccl == VERSION_UNKNOWN)
        return false;
    const char *release = reason + strlen(NEEDS);
    return version_parse(pool_take(pool, g_strndup(release, strcspn(release, ")")))) > nccl;
}

void parts_compare(Pool *pool, const Change *variant, int old_nccl, GPtrArray *changes) {
    GPtrArray *known = pool_list(pool);
    // A known defect may have stopped the old run before a part that a better run reaches.
    bool finished =
        variant->before.result->verdict == VERDICT_PASS && variant->direction != DIRECTION_BETTER;
    EACH(const Observation, seen, variant->before.usable) {
        finished |= observation_all_ok(seen);
        EACH(const char, mark, seen->skipped_parts)
            g_ptr_array_add(known, (char *)part_of(pool, mark));
    }
    if (!finished) // it may not have come as far
        return;
    EACH(const Observation, seen, variant->after.usable)
        EACH(const char, mark, seen->skipped_parts) {
            const char *part = part_of(pool, mark);
            if (text_listed(known, part) || is_newer_than(pool, mark, old_nccl))
                continue;
            g_ptr_array_add(known, (char *)part);
            Change *change = change_within(pool, variant, DIRECTION_NOT_COMPARED,
                                           pool_printf(pool, "it now leaves out %s", mark));
            change->part = part;
            change->lost_coverage = true;
            g_ptr_array_add(changes, change);
        }
}
