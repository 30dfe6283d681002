#include "compare/noise.h"
#include "unit.h"

enum { KIB = 1024, MIB = 1024 * KIB };

static const struct {
    const char *name;
    const char *unit;
    double before[3]; // the lower quartile, the median and the upper
    double after[3];
    double host;
    bool worse;
} MOVES[] = {
#define EXACT(value)                                                                               \
    { value, value, value }
    {"held-by-x/dev-shm", "B", EXACT(34e6), EXACT(73e6), NO_CONTROL, true},
    {"held-by-x/dev-shm", "MiB", EXACT(0), EXACT(4), NO_CONTROL, true},
    {"held-by-x/heap", "B", EXACT(400 * MIB), EXACT(430 * MIB), NO_CONTROL, false},
    {"held-by-x/heap", "B", EXACT(MIB), EXACT(3 * MIB), NO_CONTROL, false},
    {"held-by-x/threads", "threads", EXACT(30), EXACT(31), NO_CONTROL, true},
    {"held-by-x/threads", "threads", {2, 2, 3}, EXACT(3), NO_CONTROL, false},
    {"workspace", "B", EXACT(4096), EXACT(8192), NO_CONTROL, true},
    {"lost-per-communicator/descriptors", "descriptors", EXACT(0), EXACT(0.25), NO_CONTROL, true},
    {"lost-per-communicator/gpu-memory", "B", EXACT(0), EXACT(512 * KIB), NO_CONTROL, true},
    {"lost-per-communicator/host-memory", "B", EXACT(3072), EXACT(250880), NO_CONTROL, false},
    {"lost-per-operation/host-memory", "B", EXACT(0), EXACT(398), NO_CONTROL, false},
    {"lost-per-operation/heap", "B", EXACT(156), EXACT(188), NO_CONTROL, true},
    {"bandwidth/a", "GB/s", {2.97, 3, 3.03}, {1.98, 2, 2.02}, NO_CONTROL, true},
    {"bandwidth/a", "GB/s", {2.97, 3, 3.03}, {1.98, 2, 2.02}, 3, true},
    {"bandwidth/a", "GB/s", {2.8, 3, 3.3}, {1.9, 2, 2.2}, 1, true},
    {"bandwidth/a", "GB/s", {2.8, 3, 3.3}, {1.9, 2, 2.2}, 1.6, false},
    {"bandwidth/a", "GB/s", {2, 3, 4}, {1.5, 2, 2.5}, 1, false},
    {"bandwidth/a", "MB/s", EXACT(900), EXACT(0), NO_CONTROL, true},
    {"call-time/a", "us", {10, 12.7, 13.8}, {24, 25, 27}, NO_CONTROL, false},
    {"call-time/a", "us", {10, 12.7, 13.8}, {24, 25, 27}, 1.6, false},
    {"call-time/a", "us", {10, 12.7, 13.8}, {24, 25, 27}, 1, false},
    {"call-time/a", "us", {4, 5, 6}, {24, 25, 27}, 1, true},
    {"call-time/a", "us", {4, 5, 6}, {53, 55, 58}, 1.6, true},
    {"call-time/init", "ms", {6, 6.1, 6.4}, {9.3, 9.4, 9.6}, 1, false},
    {"step", "s", EXACT(1), EXACT(2.5), NO_CONTROL, true},
    {CONTROL_TIMING, "us", EXACT(8), EXACT(20), 2.5, false},
    {CONTROL_TIMING, "us", EXACT(8), EXACT(80), 10, true},
    {"score", "points", EXACT(1), EXACT(100), NO_CONTROL, false},
};

static Measure measure_of(int move, const double *values) {
    return (Measure){MOVES[move].name, MOVES[move].unit, values[1], values[0], values[2], 1};
}

START_TEST(a_move_is_worse_only_beyond_its_noise) {
    Measure old = measure_of(_i, MOVES[_i].before);
    Measure new = measure_of(_i, MOVES[_i].after);
    double host = MOVES[_i].host;
    ck_assert_int_eq(measure_direction(&old, &new, host),
                     MOVES[_i].worse ? DIRECTION_WORSE : DIRECTION_SAME);
    ck_assert_int_eq(measure_direction(&new, &old, host == NO_CONTROL ? host : 1 / host),
                     MOVES[_i].worse ? DIRECTION_BETTER : DIRECTION_SAME);
    ck_assert_int_eq(measure_direction(&new, &new, 1), DIRECTION_SAME);
}

START_TEST(repeats_show_a_smaller_slowdown) {
    Measure old = {"latency/a", "us", 20, 19, 21, 1};
    Measure new = {"latency/a", "us", 30, 29, 32, 1};
    ck_assert_int_eq(measure_direction(&old, &new, 1), DIRECTION_SAME);
    old.repeats = new.repeats = 3;
    ck_assert_int_eq(measure_direction(&old, &new, 1), DIRECTION_WORSE);
}

START_TEST(a_scattered_bandwidth_is_known_to_be_blind) {
    Measure steady = {"bandwidth/a", "GB/s", 3, 2.97, 3.03, 1};
    Measure scattered = {"bandwidth/a", "GB/s", 3, 2, 4, 1};
    ck_assert(!measure_is_too_noisy(&steady, &steady, 1.6));
    ck_assert(measure_is_too_noisy(&steady, &scattered, 1));
}

// Sends over sockets on two hosts, whose control timings were 7.6 and 16.9 us.
START_TEST(a_move_that_the_host_explains_is_in_doubt) {
    Measure fast = {"bandwidth/a", "GB/s", 1.791, 1.775, 1.844, 1};
    Measure slow = {"bandwidth/a", "GB/s", 1.13, 1.111, 1.134, 1};
    Measure slowest = {"bandwidth/a", "GB/s", 0.6, 0.59, 0.61, 1};
    ck_assert_int_eq(measure_direction(&fast, &slow, 2.2), DIRECTION_WORSE);
    ck_assert(measure_may_follow_host(&fast, &slow, 2.2));
    ck_assert(measure_may_follow_host(&slow, &fast, 1 / 2.2));
    ck_assert(!measure_may_follow_host(&fast, &slow, 1));
    ck_assert(!measure_may_follow_host(&fast, &slow, 1 / 2.2));
    ck_assert(!measure_may_follow_host(&slow, &fast, NO_CONTROL));
    ck_assert(!measure_may_follow_host(&fast, &slowest, 2.2));
    ck_assert(!measure_may_follow_host(&fast, &fast, 2.2));
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_move_is_worse_only_beyond_its_noise, 0, G_N_ELEMENTS(MOVES));
    tcase_add_test(tests, repeats_show_a_smaller_slowdown);
    tcase_add_test(tests, a_scattered_bandwidth_is_known_to_be_blind);
    tcase_add_test(tests, a_move_that_the_host_explains_is_in_doubt);
}
