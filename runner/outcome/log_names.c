#include "outcome/log_names.h"

#include "base/text.h"

enum { MOST_NAMES = 16 };

static void collect(Pool *pool, const char *pattern, const char *log, size_t size,
                    GPtrArray *found) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(regex, log, (gssize)size, 0, 0, &match, NULL);
    for (; g_match_info_matches(match) && found->len < MOST_NAMES; g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        if (!text_listed(found, name))
            g_ptr_array_add(found, pool_copy(pool, name));
    }
}

void log_add_versions(Pool *pool, const char *log, size_t size, GPtrArray *found) {
    collect(pool, "NCCL version (\\d+\\.\\d+\\.\\d+)", log, size, found);
}

void log_add_transports(Pool *pool, const char *log, size_t size, GPtrArray *found) {
    collect(pool, " via (P2P|SHM|COLLNET|NET/[A-Za-z][\\w ]{0,40})(?=/|$)", log, size, found);
}

void log_add_plugins(Pool *pool, const char *log, size_t size, GPtrArray *found) {
    collect(pool,
            "(?:/Plugin ?: (?:Loaded \\w+ plugin |Using (?:tuner plugin )?+)"
            "|INFO Using (?:network |tuner plugin: '))"
            "(?!internal|Socket$|IB$)([\\w .-]{1,60}?)(?= \\(v\\d+\\)|'?$)",
            log, size, found);
    // Before 2.26, a profiler is not named when it is loaded, and 2.23 logs only its closing.
    collect(pool, "(PROFILER)/Plugin: (?:[Ll]oaded|Closing) ", log, size, found);
}
