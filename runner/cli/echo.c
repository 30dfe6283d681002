#include "cli/echo.h"

#include "base/process.h"
#include "base/text.h"

#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_LINE = 16384, LAST_CHANCE_MS = 500 };

struct Echo {
    FILE *out;
    int interruptions;
    GPtrArray *lines; // a GString for each rank
};

Echo *echo_new(Pool *pool, FILE *out, int ranks) {
    Echo *echo = POOL_NEW(pool, Echo);
    *echo = (Echo){out, process_interruptions(), pool_list(pool)};
    for (int rank = 0; rank < ranks; rank++)
        g_ptr_array_add(echo->lines, pool_string(pool));
    return echo;
}

// A reader that has stopped reading must not keep a signal from ending the job, so it is given up.
static void await_reader(const Echo *echo) {
    struct pollfd waits[] = {{fileno(echo->out), POLLOUT, 0}, {echo->interruptions, POLLIN, 0}};
    poll(waits, G_N_ELEMENTS(waits), -1);
    int null = waits[0].revents || poll(waits, 1, LAST_CHANCE_MS) > 0
                   ? -1
                   : open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (null >= 0) {
        dup2(null, waits[0].fd);
        close(null);
    }
}

static void show(const Echo *echo, const GString *text) {
    for (size_t at = 0; at < text->len; at += PIPE_BUF) {
        await_reader(echo);
        fwrite(text->str + at, 1, MIN(text->len - at, PIPE_BUF), echo->out);
        fflush(echo->out);
    }
}

static void end_line(Pool *pool, GString *shown, int rank, GString *line) {
    g_string_append_printf(shown, "[%d] %s\n", rank, text_printable(pool, line->str));
    g_string_truncate(line, 0);
}

void echo_output(int rank, const char *text, size_t size, void *echo) {
    g_autoptr(Pool) pool = pool_new();
    GString *shown = pool_string(pool);
    GString *line = ((const Echo *)echo)->lines->pdata[rank];
    for (size_t i = 0; i < size; i++) {
        bool ends = text[i] == '\n' || text[i] == '\r';
        if (!ends)
            g_string_append_c(line, text[i] ? text[i] : ' ');
        if ((ends && line->len) || line->len == LONGEST_LINE)
            end_line(pool, shown, rank, line);
    }
    show(echo, shown);
}

void echo_finish(Echo *echo) {
    for (guint rank = 0; rank < echo->lines->len; rank++)
        echo_output((int)rank, "\n", 1, echo);
}
