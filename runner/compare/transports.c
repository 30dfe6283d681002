#include "compare/transports.h"

#include "base/text.h"

#include <string.h>

typedef enum { MEANS_TRANSPORT, MEANS_PLUGIN } Means;

static const GPtrArray *means_of(const Observation *seen, Means means) {
    return means == MEANS_TRANSPORT ? seen->transports : seen->plugins;
}

// Some plugins end their name with the version of the interface that NCCL chose, as in IBext_v8.
static size_t length_without_interface(const char *name) {
    size_t end = strlen(name);
    while (end > 0 && g_ascii_isdigit(name[end - 1]))
        end--;
    bool versioned = name[end] && end > 2 && name[end - 1] == 'v' && strchr("_ ", name[end - 2]);
    return versioned ? end - 2 : strlen(name);
}

static bool uses(const Observation *seen, Means means, const char *name) {
    size_t length = length_without_interface(name);
    EACH(const char, used, means_of(seen, means))
        if (length_without_interface(used) == length && strncmp(used, name, length) == 0)
            return true;
    return false;
}

static bool ever_used(const Side *side, Means means, const char *name) {
    EACH(const Observation, seen, side->usable)
        if (uses(seen, means, name))
            return true;
    return false;
}

// Whether the attempt came far enough to show what it does without. NCCL loads plugins when it
// starts, but connects on first use, so a job that fails may never reach some of its transports.
static bool shows_absence(const Observation *seen, Means means, const Side *other) {
    if (means == MEANS_PLUGIN)
        return seen->transports->len || (seen->saw_nccl && observation_all_ok(seen));
    EACH(const char, name, seen->transports)
        if (observation_all_ok(seen) || !ever_used(other, means, name))
            return true;
    return false;
}

// What `has` used in every attempt that could tell, and some attempt of `lacks` did without.
static GPtrArray *missing(Pool *pool, const Side *has, const Side *lacks, Means means) {
    GPtrArray *names = pool_list(pool);
    EACH(const Observation, seen, has->usable)
        EACH(char, name, means_of(seen, means))
            if (!text_listed(names, name))
                g_ptr_array_add(names, name);
    GPtrArray *found = pool_list(pool);
    EACH(char, name, names) {
        bool always = true;
        bool absent = false;
        EACH(const Observation, seen, has->usable)
            always &= uses(seen, means, name) || !shows_absence(seen, means, has);
        EACH(const Observation, seen, lacks->usable)
            absent |= !uses(seen, means, name) && shows_absence(seen, means, has);
        if (always && absent)
            g_ptr_array_add(found, name);
    }
    return found;
}

// NCCL falls back on sockets, and from P2P on SHM. To need the fallback no more is not a loss.
static bool only_fallbacks(const GPtrArray *lost, const GPtrArray *gained) {
    EACH(const char, name, lost)
        if (!(g_str_equal(name, "NET/Socket") && gained->len) &&
            !(g_str_equal(name, "SHM") && text_listed(gained, "P2P")))
            return false;
    return true;
}

static void compare_means(Pool *pool, Change *change, Means means, const char *noun) {
    const GPtrArray *lost = missing(pool, &change->before, &change->after, means);
    const GPtrArray *gained = missing(pool, &change->after, &change->before, means);
    if (!lost->len && !gained->len)
        return;
    GString *text = pool_string(pool);
    if (lost->len)
        g_string_printf(text, "it lost the %s%s %s", noun, text_plural(lost->len),
                        text_join(pool, lost, ", "));
    if (gained->len)
        g_string_append_printf(text, "%s the %s%s %s", lost->len ? ", and now uses" : "it now uses",
                               noun, text_plural(gained->len), text_join(pool, gained, ", "));
    bool worse = !only_fallbacks(lost, gained);
    change_add(change, worse ? DIRECTION_WORSE : DIRECTION_DIFFERENT, text->str);
    if (worse)
        change->lost_transports =
            pool_printf(pool, "%s%s%s", text_or(change->lost_transports, ""),
                        change->lost_transports ? ", " : "", text_join(pool, lost, ", "));
}

void transports_compare(Pool *pool, Change *change) {
    compare_means(pool, change, MEANS_TRANSPORT, "transport");
    compare_means(pool, change, MEANS_PLUGIN, "plugin");
}
