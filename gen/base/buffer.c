#include "base/buffer.h"

#include "base/utf8.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

char *buffer_reserve(Buffer *out, size_t size) {
  if (!out->data || out->size + size >= out->capacity) {
    size_t capacity = out->capacity ? out->capacity * 2 : 64;
    if (capacity <= out->size + size)
      capacity = out->size + size + 1;
    out->data = arena_grow(out->arena, out->data, out->capacity, capacity);
    out->capacity = capacity;
  }
  return out->data + out->size;
}

void buffer_truncate(Buffer *out, size_t size) {
  out->size = size;
  if (out->data)
    out->data[size] = '\0';
}

void buffer_repeat(Buffer *out, char c, size_t count) {
  memset(buffer_reserve(out, count), c, count);
  buffer_truncate(out, out->size + count);
}

void buffer_vprintf(Buffer *out, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  char *end = buffer_reserve(out, 0);
  size_t room = out->capacity - out->size;
  size_t size = (size_t)vsnprintf(end, room, format, arguments);
  if (size >= room)
    vsnprintf(buffer_reserve(out, size), size + 1, format, again);
  va_end(again);
  out->size += size;
}

void buffer_printf(Buffer *out, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  buffer_vprintf(out, format, arguments);
  va_end(arguments);
}

void buffer_line(Buffer *out, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  buffer_vprintf(out, format, arguments);
  va_end(arguments);
  buffer_putc(out, '\n');
}

const char *buffer_text(const Buffer *out) {
  return out->data ? out->data : "";
}

size_t buffer_column(const Buffer *out) {
  size_t start = out->size;
  while (start > 0 && out->data[start - 1] != '\n')
    start--;
  return out->size - start;
}

void buffer_list_within(Buffer *out, Strings items, const char *closer,
                        size_t indent, size_t width) {
  size_t column = buffer_column(out);
  VEC_EACH(const char *, item, items) {
    bool is_last = item_index + 1 == items.count;
    size_t size = strlen(item);
    if (item_index > 0 &&
        column + 1 + size + (is_last ? strlen(closer) : 1) > width) {
      buffer_putc(out, '\n');
      buffer_repeat(out, ' ', indent);
      column = indent;
    } else if (item_index > 0) {
      buffer_putc(out, ' ');
      column++;
    }
    buffer_append(out, item, size);
    if (!is_last)
      buffer_putc(out, ',');
    column = memchr(item, '\n', size) ? buffer_column(out) : column + size + 1;
  }
  buffer_puts(out, closer);
}

void buffer_list(Buffer *out, Strings items, const char *closer,
                 size_t indent) {
  buffer_list_within(out, items, closer, indent, LINE_WIDTH);
}

static void write_blank_line(Buffer *out, const char *prefix) {
  size_t size = strlen(prefix);
  while (size > 0 && prefix[size - 1] == ' ')
    size--;
  buffer_append(out, prefix, size);
  buffer_putc(out, '\n');
}

void buffer_wrap(Buffer *out, const char *first_prefix, const char *prefix,
                 const char *text) {
  static const char blanks[] = " \t\n";
  text += strspn(text, blanks);
  if (!*text)
    return;
  buffer_puts(out, first_prefix);
  size_t column = buffer_column(out);
  for (size_t words = 0, newlines = 0; *text; words++) {
    size_t size = strcspn(text, blanks);
    size_t width = utf8_width(text, size);
    if (words > 0 && (newlines > 1 || column + 1 + width > LINE_WIDTH)) {
      buffer_putc(out, '\n');
      if (newlines > 1)
        write_blank_line(out, prefix);
      buffer_puts(out, prefix);
      column = strlen(prefix);
    } else if (words > 0) {
      buffer_putc(out, ' ');
      column++;
    }
    buffer_append(out, text, size);
    column += width;
    for (text += size, newlines = 0; *text && strchr(blanks, *text); text++)
      newlines += *text == '\n';
  }
  buffer_putc(out, '\n');
}
