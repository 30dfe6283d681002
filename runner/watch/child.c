#include "watch/child.h"

#include "base/process.h"
#include "watch/proc.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    GRACE_SECONDS = 3,
    KILLING_SECONDS = 60, // a process that is stuck in the kernel is given up after this
    PAUSE_US = 10000,
};

static sigset_t only(int signal) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, signal);
    return set;
}

void child_prepare(Child *child) {
    static const int FAULTS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    sigset_t taken;
    sigfillset(&taken);
    for (size_t i = 0; i < G_N_ELEMENTS(FAULTS); i++)
        sigdelset(&taken, FAULTS[i]);
    *child =
        (Child){.reaper = {.signals = signalfd(-1, &taken, SFD_CLOEXEC | SFD_NONBLOCK), .line = -1},
                .quiet_at = seconds_now()};
    sigprocmask(SIG_BLOCK, &taken, &child->reaper.inheritance.mask);
    child->reaper.inheritance.on_child = signal(SIGCHLD, SIG_DFL);
}

static bool start_reaper(Child *child) {
    int ends[2];
    if (child->reaper.signals < 0 ||
        socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    child->reaper_pid = fork();
    child->reaper.line = ends[child->reaper_pid == 0];
    close(ends[child->reaper_pid != 0]);
    if (child->reaper_pid == 0)
        reaper_run(&child->reaper);
    return child->reaper_pid > 0;
}

bool child_start(Child *child, const GPtrArray *command, const GPtrArray *settings,
                 GError **error) {
    child->reaper.command = command;
    child->reaper.settings = settings;
    prctl(PR_SET_CHILD_SUBREAPER, 1); // in case the reaper is killed
    fflush(NULL);
    News first = {.pid = -1, .wait_status = ESRCH};
    if (!start_reaper(child) || recv(child->reaper.line, &first, sizeof first, 0) < 0)
        first.wait_status = errno;
    child->pid = first.pid;
    return child->pid > 0 || FAIL(error, "%s", g_strerror(first.wait_status));
}

// A failed write raises a signal in this process's own name.
static bool is_for_watch(const Child *child, const struct signalfd_siginfo *info) {
    pid_t sender = (pid_t)info->ssi_pid;
    return info->ssi_signo == SIGCHLD || sender == getpid() ||
           (sender && sender == child->reaper_pid) ||
           (info->ssi_signo == SIGXCPU && info->ssi_code == SI_KERNEL);
}

Relay child_next_signal(Child *child) {
    struct signalfd_siginfo info;
    while (read(child->reaper.signals, &info, sizeof info) == sizeof info) {
        if (info.ssi_signo == SIGCONT)
            child->resumed_at = seconds_now();
        if (!is_for_watch(child, &info))
            return (Relay){(int)info.ssi_signo, child->quiet_at};
    }
    child->quiet_at = seconds_now();
    return (Relay){0};
}

bool child_signal_interrupts(const Child *child, int signal) {
    struct sigaction action;
    sigaction(signal, NULL, &action);
    return (signal == SIGINT || signal == SIGTERM || signal == SIGHUP || signal == SIGQUIT) &&
           action.sa_handler != SIG_IGN && !sigismember(&child->reaper.inheritance.mask, signal);
}

void child_pass_on(const Child *child, Relay relay) {
    if (child->reaper_pid)
        send(child->reaper.line, &relay, sizeof relay, MSG_NOSIGNAL | MSG_DONTWAIT);
    else if (!child->ended)
        kill(child->pid, relay.signal);
}

static bool has_left_our_group(const Child *child) {
    return getpgrp() == getpid() && getpgid(child->pid) == child->pid;
}

// Without watch, a command that makes a group of its own would have led the foreground group.
static bool lend_terminal(const Child *child) {
    int terminal = has_left_our_group(child) ? open("/dev/tty", O_RDWR | O_CLOEXEC) : -1;
    if (terminal < 0)
        return false;
    bool lent = tcgetpgrp(terminal) == getpgrp() && tcsetpgrp(terminal, child->pid) == 0;
    close(terminal);
    return lent && kill(-child->pid, SIGCONT) == 0;
}

void child_mind_terminal(const Child *child, const GPtrArray *processes) {
    for (guint i = 0; i < processes->len && has_left_our_group(child); i++) {
        pid_t pid = GPOINTER_TO_INT(processes->pdata[i]);
        if (getpgid(pid) == child->pid && proc_wants_terminal(pid))
            lend_terminal(child);
    }
}

// The shell must see its job stop. The signal is raised before the command is looked at, because
// the reaper's SIGCONT then cancels it. SIGSTOP cannot be held back so.
static void stop_too(const Child *child, int signal) {
    if ((signal == SIGTTIN || signal == SIGTTOU) && lend_terminal(child))
        return;
    signal = signal == SIGSTOP ? SIGTSTP : signal;
    sigset_t stop = only(signal);
    kill(getpid(), signal);
    if (!proc_is_stopped(child->pid))
        sigtimedwait(&stop, NULL, &(struct timespec){0});
    sigprocmask(SIG_UNBLOCK, &stop, NULL);
    sigprocmask(SIG_BLOCK, &stop, NULL);
}

// This process's own children are the reaper, and those that it inherited.
static bool next_news(Child *child, News *news) {
    if (recv(child->reaper.line, news, sizeof *news, MSG_DONTWAIT) == sizeof *news)
        return true;
    while ((news->pid = waitpid(-1, &news->wait_status, WNOHANG)) > 0) {
        if (news->pid == child->pid && !child->ended)
            return true;
        child->reaper_pid = news->pid == child->reaper_pid ? 0 : child->reaper_pid;
    }
    return false;
}

pid_t child_reap(Child *child, int *wait_status) {
    for (News news; next_news(child, &news);) {
        int status = news.wait_status;
        bool ended = WIFEXITED(status) || WIFSIGNALED(status);
        if (news.pid == child->pid && !child->ended) {
            child->ended = ended;
            child->stopped = WIFSTOPPED(status);
            child->wait_status = ended ? status : 0;
            if (child->stopped)
                stop_too(child, WSTOPSIG(status));
            child->resumed_at = ended ? child->resumed_at : seconds_now();
        }
        *wait_status = status;
        if (ended)
            return news.pid;
    }
    return 0;
}

void child_poll_entries(const Child *child, struct pollfd entries[CHILD_POLL_ENTRIES]) {
    entries[0] = (struct pollfd){child->reaper.signals, POLLIN, 0};
    entries[1] = (struct pollfd){child->reaper_pid ? child->reaper.line : -1, POLLIN, 0};
}

static void reap_all(Child *child) {
    for (int status = 0; child_reap(child, &status);) {
    }
}

GPtrArray *child_processes(Pool *pool, const Child *child) {
    bool listed = proc_is_ours();
    if (listed && child->reaper_pid)
        return process_descendants(pool, child->reaper_pid);
    GPtrArray *processes =
        listed && !child->ended ? process_descendants(pool, child->pid) : pool_list(pool);
    if (!child->ended)
        g_ptr_array_insert(processes, 0, GINT_TO_POINTER(child->pid));
    return processes;
}

static bool kill_processes(const Child *child) {
    g_autoptr(Pool) pool = pool_new();
    const GPtrArray *processes = child_processes(pool, child);
    bool killed = false;
    EACH(void, pid, processes)
        killed |= kill(GPOINTER_TO_INT(pid), SIGKILL) == 0;
    return killed;
}

// The launcher goes first, since only it can end the ranks on other nodes.
void child_end_job(Child *child) {
    reap_all(child);
    if (!child->ended)
        kill(child->pid, SIGTERM);
    for (double until = seconds_now() + GRACE_SECONDS; !child->ended && seconds_now() < until;
         reap_all(child))
        g_usleep(PAUSE_US);
    for (double until = seconds_now() + KILLING_SECONDS;
         kill_processes(child) && seconds_now() < until; reap_all(child))
        g_usleep(PAUSE_US);
    child->ended = true;
}

void child_see_out(Child *child) {
    while (!child->ended) {
        struct pollfd entries[CHILD_POLL_ENTRIES];
        child_poll_entries(child, entries);
        poll(entries, CHILD_POLL_ENTRIES, -1);
        for (Relay relay; (relay = child_next_signal(child)).signal;)
            child_pass_on(child, relay);
        reap_all(child);
    }
    if (child->reaper_pid && kill(child->reaper_pid, SIGKILL) == 0)
        waitpid(child->reaper_pid, NULL, 0);
    child->reaper_pid = 0;
    reap_all(child); // what the reaper had told of, and not yet reaped
}

// A shell leaves its loop at Ctrl-C only if its child dies of SIGINT. One that came after the job
// had ended does that as well.
int child_follow_suit(const Child *child) {
    int death = WIFSIGNALED(child->wait_status) ? WTERMSIG(child->wait_status) : 0;
    sigset_t fatal = only(SIGINT);
    if (death == SIGINT) {
        signal(SIGINT, SIG_DFL);
        raise(SIGINT);
    }
    if (death == SIGINT || child_signal_interrupts(child, SIGINT))
        sigprocmask(SIG_UNBLOCK, &fatal, NULL);
    return death ? 128 + death : WEXITSTATUS(child->wait_status);
}
