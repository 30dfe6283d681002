#include "launch/frames.h"

#include "base/process.h"

#include <string.h>
#include <unistd.h>
#include <zlib.h>

static const char MAGIC[] = "\036nr1";

// After the magic, little-endian.
typedef struct {
    guint32 checksum; // of all that follows it
    guint32 rank;
    guint32 sequence;
    guint32 kind;
    guint32 size;
} Header;

enum { MAGIC_BYTES = sizeof MAGIC - 1, CHECKED_FROM = MAGIC_BYTES + sizeof(guint32) };
G_STATIC_ASSERT(MAGIC_BYTES + sizeof(Header) == FRAME_HEADER_BYTES);

static guint32 checksum(const char *bytes) {
    return GUINT32_TO_LE(
        (guint32)crc32(0, (const Bytef *)bytes + CHECKED_FROM, FRAME_BYTES - CHECKED_FROM));
}

// Open MPI 5 queues every line by itself, and stops forwarding under a flood of short ones. So line
// breaks trade places with a byte that UTF-8 never uses.
static void copy_trading_breaks(char *to, const char *from, size_t size) {
    for (size_t i = 0; i < size; i++)
        to[i] = (char)(from[i] == '\n' ? '\xff' : from[i] == '\xff' ? '\n' : from[i]);
}

void frame_encode(const Frame *frame, char bytes[FRAME_BYTES]) {
    Header header = {0, GUINT32_TO_LE(frame->rank), GUINT32_TO_LE(frame->sequence),
                     GUINT32_TO_LE(frame->kind), GUINT32_TO_LE(frame->size)};
    memset(bytes, ' ', FRAME_BYTES);
    memcpy(bytes, MAGIC, MAGIC_BYTES);
    memcpy(bytes + MAGIC_BYTES, &header, sizeof header);
    copy_trading_breaks(bytes + FRAME_HEADER_BYTES, frame->payload, frame->size);
    bytes[FRAME_BYTES - 1] = '\n';
    header.checksum = checksum(bytes);
    memcpy(bytes + MAGIC_BYTES, &header, sizeof header);
}

static void send_one(FrameSender *sender, FrameKind kind, const char *data, size_t size) {
    char bytes[FRAME_BYTES];
    frame_encode(&(Frame){sender->rank, sender->sent++, kind, data, MIN(size, FRAME_PAYLOAD_BYTES)},
                 bytes);
    sender->unheard = sender->unheard || !write_all(STDERR_FILENO, bytes, sizeof bytes);
}

void frames_send(FrameSender *sender, FrameKind kind, const char *data, size_t size) {
    for (size_t at = 0; at < size; at += FRAME_PAYLOAD_BYTES)
        send_one(sender, kind, data + at, size - at);
}

void frame_send_text(FrameSender *sender, FrameKind kind, const char *text) {
    send_one(sender, kind, text, strlen(text));
}

static bool decode(const char *bytes, Frame *frame, char payload[FRAME_PAYLOAD_BYTES]) {
    Header header;
    memcpy(&header, bytes + MAGIC_BYTES, sizeof header);
    *frame =
        (Frame){(int)(GUINT32_FROM_LE(header.rank) & G_MAXINT), GUINT32_FROM_LE(header.sequence),
                (FrameKind)GUINT32_FROM_LE(header.kind), payload, GUINT32_FROM_LE(header.size)};
    copy_trading_breaks(payload, bytes + FRAME_HEADER_BYTES, FRAME_PAYLOAD_BYTES);
    return header.checksum == checksum(bytes) && frame->size <= FRAME_PAYLOAD_BYTES;
}

void frames_drain(GString *pending, const FrameSink *sink) {
    size_t at = 0;
    while (at < pending->len) {
        const char *bytes = pending->str + at;
        size_t left = pending->len - at;
        bool starts_frame = memcmp(bytes, MAGIC, MIN(left, MAGIC_BYTES)) == 0;
        if (starts_frame && left < FRAME_BYTES)
            break;
        Frame frame;
        char payload[FRAME_PAYLOAD_BYTES];
        if (starts_frame && decode(bytes, &frame, payload)) {
            sink->on_frame(&frame, sink->context);
            at += FRAME_BYTES;
            continue;
        }
        const char *next = memchr(bytes + 1, MAGIC[0], left - 1);
        size_t size = next ? (size_t)(next - bytes) : left;
        sink->on_other(bytes, size, sink->context);
        at += size;
    }
    g_string_erase(pending, 0, (gssize)at);
}
