#include "outcome/log_names.h"
#include "base/text.h"
#include "unit.h"

// In the forms of NCCL's source, from 2.18 to 2.30.
static const struct {
    const char *message;
    const char *plugins;
} LINES[] = {
    {"NET/Plugin: Loaded net plugin AWS Libfabric (v6)", "AWS Libfabric"},
    {"Using network AWS Libfabric", "AWS Libfabric"},
    {"NET/Plugin: Loaded net plugin NCCL RDMA Plugin v8 (v8)", "NCCL RDMA Plugin v8"},
    {"NET/Plugin: Loaded coll plugin SHARP (v6)", "SHARP"},
    {"NET/Plugin: Loaded collnet plugin SHARP (v8)", "SHARP"},
    {"Using tuner plugin: 'Site tuner'", "Site tuner"},
    {"TUNER/Plugin: Using tuner plugin Site tuner", "Site tuner"},
    {"TUNER/Plugin: Using Site tuner (v5)", "Site tuner"},
    {"ENV/Plugin: Using Site (v1)", "Site"},
    {"GIN/Plugin: Loaded gin plugin Site (v13)", "Site"},
    {"PROFILER/Plugin: Closing profiler plugin Site", "PROFILER"},
    {"PROFILER/Plugin: loaded ncclProfiler_v2.", "PROFILER"},
    {"PROFILER/Plugin: loaded Site", "PROFILER"},
    {"PROFILER/Plugin: Loaded Site (v5)", "PROFILER"},
    {"PROFILER/Plugin: Could not find: libnccl-profiler.so.", ""},
    {"NET/Plugin: Using internal network plugin.", ""},
    {"TUNER/Plugin: Using internal tuner plugin.", ""},
    {"Using network Socket", ""},
    {"Using network IB", ""},
};

START_TEST(a_plugin_has_one_name_on_every_release) {
    const char *log = pool_printf(pool, "box:7:7 [0] NCCL INFO %s\n", LINES[_i].message);
    GPtrArray *found = pool_list(pool);
    log_add_plugins(pool, log, strlen(log), found);
    ck_assert_str_eq(text_join(pool, found, ","), LINES[_i].plugins);
}

START_TEST(a_transport_is_named_once_and_without_its_device) {
    const char *log = "Channel 00/0 : 0[0] -> 1[0] [send] via NET/IB/0/GDRDMA\n"
                      "Channel 01/0 : 0[0] -> 1[0] [send] via NET/IB/1\n"
                      "Channel 00/0 : 0[0] -> 2[1] via P2P/CUMEM\n";
    GPtrArray *found = pool_list(pool);
    log_add_transports(pool, log, strlen(log), found);
    ck_assert_str_eq(text_join(pool, found, ","), "NET/IB,P2P");
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_plugin_has_one_name_on_every_release, 0, G_N_ELEMENTS(LINES));
    tcase_add_test(tests, a_transport_is_named_once_and_without_its_device);
}
