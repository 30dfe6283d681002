// The command's parent, which adopts the job's orphans. So its descendants are the job, without the
// children that watch inherited through exec. It shares watch's process group, and can therefore
// tell whether a signal went to all of it.
#pragma once

#include "base/pool.h"

#include <signal.h>

// The signal state that watch was started with, and that the command gets.
typedef struct {
    sigset_t mask;
    void (*on_child)(int);
} Inheritance;

typedef struct {
    const GPtrArray *command;
    const GPtrArray *settings; // "NAME=VALUE"
    Inheritance inheritance;
    int signals; // a signalfd
    int line;    // watch sends Relay, and gets News
} Reaper;

// A signal that came to watch, not before `came_after`.
typedef struct {
    int signal;
    double came_after;
} Relay;

// The first has the command's id, or -1 and an errno. The rest are as from waitpid: a process has
// ended, or the command has stopped or runs.
typedef struct {
    pid_t pid;
    int wait_status;
} News;

// Replaces this process with the command.
G_NORETURN void reaper_become_command(const Reaper *reaper);

// Starts the command, and stays until both it and watch have ended.
G_NORETURN void reaper_run(const Reaper *reaper);
