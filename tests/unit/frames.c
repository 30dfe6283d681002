#include "launch/frames.h"
#include "unit.h"

typedef struct {
    GString *pending;
    GString *frames; // each as "rank sequence kind payload;"
    GString *other;
} Received;

static void describe(GString *text, const Frame *frame) {
    g_string_append_printf(text, "%d %u %c ", frame->rank, frame->sequence, frame->kind);
    g_string_append_len(text, frame->payload, (gssize)frame->size);
    g_string_append_c(text, ';');
}

static void on_frame(const Frame *frame, void *received) {
    describe(((Received *)received)->frames, frame);
}

static void on_other(const char *text, size_t size, void *received) {
    g_string_append_len(((Received *)received)->other, text, (gssize)size);
}

static Received nothing_received(void) {
    return (Received){pool_string(pool), pool_string(pool), pool_string(pool)};
}

static void receive(Received *received, const char *bytes, size_t size) {
    g_string_append_len(received->pending, bytes, (gssize)size);
    frames_drain(received->pending, &(FrameSink){on_frame, on_other, received});
}

START_TEST(frames_and_messages_are_told_apart_however_the_stream_is_cut) {
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    Received sent = nothing_received();
    for (guint32 sequence = 0; sequence < 100; sequence++) {
        const char *message =
            (const char *[]){"", "mpirun says\n", "\036nr", "\036nr1"}[sequence % 4];
        g_string_append(sent.pending, message);
        g_string_append(sent.other, message);
        char payload[FRAME_PAYLOAD_BYTES];
        for (size_t i = 0; i < sizeof payload; i++)
            payload[i] = (char)g_rand_int(random);
        Frame frame = {g_rand_int_range(random, 0, 5000), sequence, FRAME_OUTPUT, payload,
                       (size_t)g_rand_int_range(random, 0, FRAME_PAYLOAD_BYTES + 1)};
        char bytes[FRAME_BYTES];
        frame_encode(&frame, bytes);
        g_string_append_len(sent.pending, bytes, sizeof bytes);
        describe(sent.frames, &frame);
    }
    Received received = nothing_received();
    for (size_t at = 0; at < sent.pending->len;) {
        size_t size = (size_t)g_rand_int_range(random, 1, 2 << _i);
        size = MIN(size, sent.pending->len - at);
        receive(&received, sent.pending->str + at, size);
        at += size;
    }
    ck_assert(g_string_equal(received.frames, sent.frames));
    ck_assert(g_string_equal(received.other, sent.other));
    ck_assert_uint_eq(received.pending->len, 0);
}

START_TEST(a_damaged_frame_is_dropped_and_the_next_is_read) {
    for (size_t damaged = 0; damaged < FRAME_BYTES; damaged++) {
        char bytes[2 * FRAME_BYTES];
        frame_encode(&(Frame){1, 0, FRAME_OUTPUT, "first", 5}, bytes);
        frame_encode(&(Frame){1, 1, FRAME_OUTPUT, "second", 6}, bytes + FRAME_BYTES);
        bytes[damaged] ^= 1;
        Received received = nothing_received();
        receive(&received, bytes, sizeof bytes);
        ck_assert_str_eq(received.frames->str, "1 1 O second;");
    }
}

START_TEST(a_payload_of_short_lines_travels_as_one_line) {
    static const char LINES[] = "y\ny\n\n";
    char bytes[FRAME_BYTES];
    frame_encode(&(Frame){0, 0, FRAME_OUTPUT, LINES, strlen(LINES)}, bytes);
    ck_assert_ptr_null(memchr(bytes + FRAME_HEADER_BYTES, '\n', FRAME_PAYLOAD_BYTES));
}

START_TEST(even_a_full_frame_ends_a_line) {
    char payload[FRAME_PAYLOAD_BYTES] = {0};
    char bytes[FRAME_BYTES];
    frame_encode(&(Frame){0, 0, FRAME_OUTPUT, payload, sizeof payload}, bytes);
    ck_assert_int_eq(bytes[FRAME_BYTES - 1], '\n');
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, even_a_full_frame_ends_a_line);
    tcase_add_test(tests, a_payload_of_short_lines_travels_as_one_line);
    tcase_add_loop_test(tests, frames_and_messages_are_told_apart_however_the_stream_is_cut, 0, 12);
    tcase_add_test(tests, a_damaged_frame_is_dropped_and_the_next_is_read);
}
