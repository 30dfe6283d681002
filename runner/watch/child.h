// The user's command, started as the shell would have started it, and the signals meant for it.
#pragma once

#include "base/error.h"
#include "watch/reaper.h"

#include <poll.h>

typedef struct {
    pid_t pid;
    pid_t reaper_pid; // 0 if somebody has killed it
    Reaper reaper;    // with watch's end of the line.
    double quiet_at;  // when no signal was last found waiting
    bool stopped;
    double resumed_at; // when the command last continued after a stop
    bool ended;
    int wait_status;
} Child;

// From now on signals wait for the command, and no failed write ends this process.
void child_prepare(Child *child);

// `settings` are "NAME=VALUE" strings for the command's environment. After a failure, the command
// has not run and never will.
bool child_start(Child *child, const GPtrArray *command, const GPtrArray *settings, GError **error);

// For poll(), which then returns when a signal has come or a process has ended.
enum { CHILD_POLL_ENTRIES = 2 };
void child_poll_entries(const Child *child, struct pollfd entries[CHILD_POLL_ENTRIES]);

// The next signal that has come for the command. Its number is 0 if there is none.
Relay child_next_signal(Child *child);

// Whether the signal asks the job to end, as opposed to telling it something.
bool child_signal_interrupts(const Child *child, int signal);

// Passes a signal on, unless the command has had it too.
void child_pass_on(const Child *child, Relay relay);

// The id of one more of the job's processes that has ended, or 0. If the command has stopped, this
// process stops until it continues.
pid_t child_reap(Child *child, int *wait_status);

// The ids of the job's processes, parents first, as GINT_TO_POINTER values.
GPtrArray *child_processes(Pool *pool, const Child *child);

// Puts the command's own process group in the foreground, if one of the job's processes needs that.
void child_mind_terminal(const Child *child, const GPtrArray *processes);

// Ends the command and all that it started, politely at first.
void child_end_job(Child *child);

// Stays, and passes signals on, until the command has ended.
void child_see_out(Child *child);

// Returns the command's exit status, which is 128+N for signal N, or dies of SIGINT as it did.
int child_follow_suit(const Child *child);
