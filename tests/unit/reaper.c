// The reaper can be killed at any moment. These tests kill it on each side of each message.
#include "unit.h"
#include "watch/child.h"

#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// The reaper tells of the command's start and of its end.
enum { MOMENTS = 4, NEVER = MOMENTS, PATIENCE_SECONDS = 30 };

static pid_t watch;
static int fatal_moment;

static void pass_a_moment(void) {
    static int moment;
    int adopts_orphans = 0;
    prctl(PR_GET_CHILD_SUBREAPER, &adopts_orphans);
    if (adopts_orphans && getpid() != watch && moment++ == fatal_moment)
        raise(SIGKILL);
}

// The linker puts this in the place of send.
ssize_t fatal_send(int fd, const void *data, size_t size, int flags) __asm__("__wrap_send");
ssize_t fatal_send(int fd, const void *data, size_t size, int flags) {
    pass_a_moment();
    ssize_t sent = sendto(fd, data, size, flags, NULL, 0);
    pass_a_moment();
    return sent;
}

static int watch_script(const char *script, int moment) {
    watch = getpid();
    fatal_moment = moment;
    GPtrArray *command = pool_list(pool);
    g_ptr_array_add(command, "sh");
    g_ptr_array_add(command, "-c");
    g_ptr_array_add(command, pool_copy(pool, script));
    Child child;
    child_prepare(&child);
    ck_assert_msg(child_start(&child, command, pool_list(pool), NULL),
                  "watch would start the command a second time");
    child_see_out(&child);
    ck_assert_msg(waitpid(-1, NULL, WNOHANG) < 0, "a process was left unreaped");
    return child_follow_suit(&child);
}

START_TEST(the_commands_start_and_status_outlive_the_reaper) {
    ck_assert_int_eq(watch_script("exit 4", _i), 4);
}

START_TEST(the_commands_fatal_signal_outlives_the_reaper) {
    ck_assert_int_eq(watch_script("kill -TERM $$", _i), 128 + SIGTERM);
}

void add_tests(TCase *tests) {
    tcase_set_timeout(tests, PATIENCE_SECONDS);
    tcase_add_loop_test(tests, the_commands_start_and_status_outlive_the_reaper, 0, NEVER + 1);
    tcase_add_loop_test(tests, the_commands_fatal_signal_outlives_the_reaper, 0, NEVER + 1);
}
