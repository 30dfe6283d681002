#include "compare/noise.h"

#include <math.h>

enum { KIB = 1024, MIB = 1024 * KIB, ENOUGH_REPEATS = 3, MOST_HOST_CHANGE = 3 };

// A cost has grown if its median exceeds the old one by `ratio` and by `amount`, and its lower
// quartile exceeds the old upper quartile by `gap`.
typedef struct {
    double ratio;
    double amount; // in B or us
    double gap;
} Noise;

// The first pattern that fits a size's name gives its noise. Resident memory moves by pages, and
// the heap by what malloc caches for each thread.
static const struct {
    const char *pattern;
    Noise noise;
} SIZE_NOISE[] = {
    {"held-by-*", {1.1, 3 * MIB, 1}},      {"lost-per-operation/host-memory", {1.5, 1.5 * KIB, 1}},
    {"lost-per-operation/*", {1.1, 8, 1}}, {"lost-per-*/host-memory", {1.5, MIB, 1}},
    {"lost-per-*", {1.1, 8 * KIB, 1}},     {"*", {1.1, 0, 1}},
};

static Noise size_noise(const char *name) {
    size_t i = 0;
    while (!g_pattern_match_simple(SIZE_NOISE[i].pattern, name))
        i++;
    return SIZE_NOISE[i].noise;
}

// A virtual machine's cores change speed by 1.6 times from one minute to the next, and all times
// on the host with them. One run's quartiles do not show that, but the control does.
static Noise time_noise(const Measure *before, const Measure *after, double host) {
    if (g_str_equal(before->name, CONTROL_TIMING))
        return (Noise){MOST_HOST_CHANGE, 10, 2};
    if (host == NO_CONTROL)
        return (Noise){2, 30, 1.6};
    double slower = CLAMP(host, 1, MOST_HOST_CHANGE);
    if (MIN(before->repeats, after->repeats) >= ENOUGH_REPEATS)
        return (Noise){1.4 * slower, 5, 1.25 * slower};
    // A call that wakes another thread varies by some microseconds on top of that.
    double ratio = 1.75 * slower;
    return (Noise){ratio, (ratio - 1) * before->value * unit_scale(before->unit) + 12,
                   1.4 * slower};
}

static bool is_steady(const Measure *measure) {
    return measure->high <= measure->low * 1.04;
}

// A bandwidth can depend on the host in part.
static double bandwidth_allowance(double host) {
    return sqrt(CLAMP(host, 1, MOST_HOST_CHANGE));
}

static double steady_ratio(double host) {
    return 1.3 * bandwidth_allowance(host);
}

// A steady one must show a slowdown of 1.5 times on any host.
static Noise bandwidth_noise(const Measure *before, const Measure *after, double host) {
    double ratio = is_steady(before) && is_steady(after) ? fmin(steady_ratio(host), 1.44)
                                                         : 1.4 * bandwidth_allowance(host);
    return (Noise){ratio, 0, 1.15};
}

static Noise noise_of(const Measure *before, const Measure *after, double host) {
    switch (unit_quantity(before->unit)) {
    case QUANTITY_SIZE:
        return size_noise(before->name);
    case QUANTITY_TIME:
        return time_noise(before, after, host);
    case QUANTITY_BANDWIDTH:
        return bandwidth_noise(before, after, host);
    default:
        return (Noise){1, 0, 1};
    }
}

// Of a cost, less is better. A bandwidth's is the time for one byte.
static Measure cost_of(const Measure *measure) {
    double scale = unit_scale(measure->unit);
    if (unit_quantity(measure->unit) == QUANTITY_BANDWIDTH)
        return (Measure){.value = 1 / fabs(measure->value),
                         .low = 1 / fabs(measure->high),
                         .high = 1 / fabs(measure->low)};
    return (Measure){.value = measure->value * scale,
                     .low = measure->low * scale,
                     .high = measure->high * scale};
}

static bool has_worsened(const Measure *before, const Measure *after, double host) {
    Noise noise = noise_of(before, after, host);
    Measure from = cost_of(before);
    Measure to = cost_of(after);
    return to.value > from.value * noise.ratio && to.value > from.value + noise.amount &&
           to.low > from.high * noise.gap;
}

Direction measure_direction(const Measure *before, const Measure *after, double host) {
    if (unit_quantity(before->unit) == QUANTITY_UNKNOWN)
        return DIRECTION_SAME;
    if (has_worsened(before, after, host))
        return DIRECTION_WORSE;
    // NOLINTNEXTLINE(readability-suspicious-call-argument): better is worse, seen from the new run
    return has_worsened(after, before, host == NO_CONTROL ? host : 1 / host) ? DIRECTION_BETTER
                                                                             : DIRECTION_SAME;
}

double measure_factor(const Measure *before, const Measure *after) {
    return before->value == after->value ? 1 : cost_of(after).value / cost_of(before).value;
}

bool measure_may_follow_host(const Measure *before, const Measure *after, double host) {
    if (unit_quantity(before->unit) != QUANTITY_BANDWIDTH || host == NO_CONTROL ||
        measure_direction(before, after, host) == DIRECTION_SAME)
        return false;
    double factor = measure_factor(before, after);
    return factor > 1 ? factor <= steady_ratio(host) : 1 / factor <= steady_ratio(1 / host);
}

bool measure_is_leak(const Measure *measure) {
    return g_str_has_prefix(measure->name, "lost-per-");
}

bool measure_is_too_noisy(const Measure *before, const Measure *after, double host) {
    if (unit_quantity(before->unit) != QUANTITY_BANDWIDTH || after->value == 0)
        return false;
    double scale = before->value / 1.5 / after->value;
    Measure slowed = *after;
    slowed.value *= scale;
    slowed.low *= scale;
    slowed.high *= scale;
    return !has_worsened(before, &slowed, host);
}
