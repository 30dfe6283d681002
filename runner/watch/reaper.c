#include "watch/reaper.h"

#include "base/process.h"

#include <errno.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// A sender that goes through processes one by one may reach this one later than watch, or earlier.
enum { COPY_WAIT_MS = 100, SPREAD_SECONDS = 1, FORGET_SECONDS = 10 };

// The wait status of a process that has continued.
enum { STATUS_RUNNING = 0xffff };

// Of one signal, those that came here and that watch has not yet asked about.
typedef struct {
    int count;
    double latest_at;
} Copies;

typedef struct {
    const Reaper *reaper;
    pid_t watch;
    pid_t command; // 0 once it has ended
    bool stopped;
    Copies had[NSIG];
} Family;

void reaper_become_command(const Reaper *reaper) {
    signal(SIGCHLD, reaper->inheritance.on_child);
    sigprocmask(SIG_SETMASK, &reaper->inheritance.mask, NULL);
    process_set_environment(reaper->settings);
    process_exec(reaper->command);
}

static void tell(const Reaper *reaper, News news) {
    send(reaper->line, &news, sizeof news, MSG_NOSIGNAL);
}

static void hear_signals(Family *family) {
    struct signalfd_siginfo info;
    while (read(family->reaper->signals, &info, sizeof info) == sizeof info) {
        Copies *had = &family->had[info.ssi_signo];
        double now = seconds_now();
        *had = (Copies){now - had->latest_at < FORGET_SECONDS ? had->count + 1 : 1, now};
    }
}

// The kernel does not tell a signal to one process from a signal to its group, or to all of a
// Slurm step. A second copy matters: to mpirun and srun, two interrupts mean more than one.
static bool group_had(Family *family, Relay relay) {
    Copies *had = &family->had[relay.signal];
    double until = seconds_now() + COPY_WAIT_MS / 1000.0;
    for (hear_signals(family);
         had->count == 0 || had->latest_at < relay.came_after - SPREAD_SECONDS;
         hear_signals(family)) {
        if (seconds_now() >= until)
            return false;
        poll(&(struct pollfd){family->reaper->signals, POLLIN, 0}, 1, COPY_WAIT_MS);
    }
    had->count--;
    return true;
}

static void pass_on(Family *family, Relay relay) {
    pid_t group = getpgid(family->command);
    if (!group_had(family, relay))
        kill(family->command, relay.signal);
    else if (group != getpgrp()) // as `timeout` arranges
        kill(group == family->command ? -group : family->command, relay.signal);
}

static int wait_status_of(const siginfo_t *change) {
    switch (change->si_code) {
    case CLD_EXITED:
        return W_EXITCODE(change->si_status, 0);
    case CLD_KILLED:
    case CLD_DUMPED:
        return W_EXITCODE(0, change->si_status);
    case CLD_CONTINUED:
        return STATUS_RUNNING;
    default:
        return W_STOPCODE(change->si_status);
    }
}

static void pass_news(Family *family, const siginfo_t *change) {
    int status = wait_status_of(change);
    if (change->si_pid == family->command) {
        if (family->stopped && !WIFSTOPPED(status) && getppid() == family->watch)
            kill(family->watch, SIGCONT); // it stops whenever the command does
        family->stopped = WIFSTOPPED(status);
        family->command = WIFEXITED(status) || WIFSIGNALED(status) ? 0 : family->command;
    }
    tell(family->reaper, (News){change->si_pid, status});
}

static bool has_changed(idtype_t kind, pid_t pid, int options, siginfo_t *change) {
    return waitid(kind, (id_t)pid, change, options | WNOHANG) == 0 && change->si_pid;
}

// An end is told before it is reaped, so that watch inherits it if this process is killed between.
static void reap(Family *family) {
    siginfo_t change;
    while (family->command && has_changed(P_PID, family->command, WSTOPPED | WCONTINUED, &change))
        pass_news(family, &change);
    while (has_changed(P_ALL, 0, WEXITED | WNOWAIT, &change)) {
        pass_news(family, &change);
        waitpid(change.si_pid, NULL, WNOHANG);
    }
}

// A signal that is sent by watch's name or command line must not seem to have gone to the group.
static void change_name(void) {
    static const char NAME[] = "watch-reaper";
    prctl(PR_SET_NAME, NAME);
    g_autofree char *words = NULL;
    size_t size = 0;
    if (g_file_get_contents("/proc/self/cmdline", &words, &size, NULL) &&
        g_str_equal(words, program_invocation_name))
        strncpy(program_invocation_name, NAME, size - 1);
}

void reaper_run(const Reaper *reaper) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    Family family = {.reaper = reaper, .watch = getppid(), .command = fork()};
    // Both tell, since either may be killed, and watch runs a command itself if it hears of none.
    if (family.command == 0) {
        tell(reaper, (News){getpid(), STATUS_RUNNING});
        reaper_become_command(reaper);
    }
    tell(reaper, (News){family.command, family.command < 0 ? errno : STATUS_RUNNING});
    change_name();
    process_close_all_but((const int[]){reaper->signals, reaper->line, -1});
    for (int fd = 0; fd <= STDERR_FILENO; fd++)
        close(fd);
    struct pollfd fds[] = {{reaper->signals, POLLIN, 0}, {reaper->line, POLLIN, 0}};
    while (family.command > 0 || fds[1].fd >= 0) {
        poll(fds, G_N_ELEMENTS(fds), -1);
        Relay relay;
        if (fds[1].revents && recv(reaper->line, &relay, sizeof relay, 0) != sizeof relay)
            fds[1].fd = -1;
        else if (fds[1].revents && family.command > 0)
            pass_on(&family, relay);
        hear_signals(&family);
        reap(&family);
    }
    _exit(0);
}
