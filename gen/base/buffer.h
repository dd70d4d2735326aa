// Text that grows in an arena. Start one as `Buffer out = {.arena = arena};`.
#ifndef PTXSPEC_BASE_BUFFER_H
#define PTXSPEC_BASE_BUFFER_H

#include "base/vec.h"

#include <stdarg.h>
#include <string.h>

enum { LINE_WIDTH = 80 };

typedef struct Buffer {
  Arena *arena;
  char *data;
  size_t size, capacity;
} Buffer;

// Makes room for `size` more bytes and a terminator, and returns where they go.
char *buffer_reserve(Buffer *out, size_t size);

// This is inline because emitters write a few bytes at a time.
static inline void buffer_append(Buffer *out, const char *bytes, size_t size) {
  char *end = out->data && out->size + size < out->capacity
                  ? out->data + out->size
                  : buffer_reserve(out, size);
  memcpy(end, bytes, size);
  end[size] = '\0';
  out->size += size;
}

static inline void buffer_puts(Buffer *out, const char *text) {
  buffer_append(out, text, strlen(text));
}

static inline void buffer_putc(Buffer *out, char c) {
  buffer_append(out, &c, 1);
}

// Writes any number of texts. It is several times faster than buffer_printf.
#define buffer_concat(out, ...) buffer_concat_all((out), TEXTS(__VA_ARGS__))
static inline void buffer_concat_all(Buffer *out, const char *const *texts) {
  for (; *texts; texts++)
    buffer_puts(out, *texts);
}

void buffer_repeat(Buffer *out, char c, size_t count);
PRINTF_LIKE(2, 3) void buffer_printf(Buffer *out, const char *format, ...);
PRINTF_LIKE(2, 0)
void buffer_vprintf(Buffer *out, const char *format, va_list arguments);
// Like buffer_printf, followed by a newline.
PRINTF_LIKE(2, 3) void buffer_line(Buffer *out, const char *format, ...);

// Cuts the text back to `size` bytes.
void buffer_truncate(Buffer *out, size_t size);
// Returns the text so far, which is valid until the next write.
const char *buffer_text(const Buffer *out);
// The bytes written since the last newline.
size_t buffer_column(const Buffer *out);

// Writes `item`, `item`, ... then `closer`. An item that would pass the line's
// width starts a new line, indented by `indent`.
void buffer_list(Buffer *out, Strings items, const char *closer, size_t indent);
// The same for lines of another width.
void buffer_list_within(Buffer *out, Strings items, const char *closer,
                        size_t indent, size_t width);

// Word-wraps `text` into complete lines, the first starting with `first_prefix`
// and the others with `prefix`. A blank line ends a paragraph.
void buffer_wrap(Buffer *out, const char *first_prefix, const char *prefix,
                 const char *text);

#endif
