#include "base/text.h"

#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

bool text_same(const char *a, const char *b) {
  return a && b ? text_equal(a, b) : a == b;
}

bool text_ends_with(const char *text, const char *suffix) {
  size_t size = strlen(text);
  size_t suffix_size = strlen(suffix);
  return size >= suffix_size && text_equal(text + size - suffix_size, suffix);
}

char *text_copy(Arena *arena, const char *text, size_t size) {
  return memcpy(arena_alloc(arena, size + 1), text, size);
}

char *text_format(Arena *arena, const char *format, ...) {
  char small[256];
  va_list arguments;
  va_start(arguments, format);
  size_t size = (size_t)vsnprintf(small, sizeof small, format, arguments);
  va_end(arguments);
  if (size < sizeof small)
    return text_copy(arena, small, size);
  char *text = arena_alloc(arena, size + 1);
  va_start(arguments, format);
  vsnprintf(text, size + 1, format, arguments);
  va_end(arguments);
  return text;
}

char *text_concat_all(Arena *arena, const char *const *texts) {
  size_t size = 0;
  for (const char *const *text = texts; *text; text++)
    size += strlen(*text);
  char *all = arena_alloc(arena, size + 1);
  for (char *end = all; *texts; texts++)
    end = stpcpy(end, *texts);
  return all;
}

char *text_replace(Arena *arena, const char *text, const char *from,
                   const char *to) {
  size_t size = strlen(text);
  for (const char *at = text; (at = strstr(at, from)); at += strlen(from))
    size = size + strlen(to) - strlen(from);
  char *replaced = arena_alloc(arena, size + 1);
  char *out = replaced;
  for (const char *at; (at = strstr(text, from)); text = at + strlen(from))
    out = stpcpy(stpncpy(out, text, (size_t)(at - text)), to);
  stpcpy(out, text);
  return replaced;
}

char *text_upper(Arena *arena, const char *text) {
  size_t size = strlen(text);
  char *upper = text_copy(arena, text, size);
  for (size_t i = 0; i < size; i++)
    upper[i] = (char)(upper[i] -
                      ((unsigned char)(upper[i] - 'a') < 26 ? 'a' - 'A' : 0));
  return upper;
}

size_t ratio_prefix_size(const char *text) {
  static const char digits[] = "0123456789";
  size_t size = strspn(text, digits);
  bool is_ratio =
      size > 0 && text[size] == ':' && strspn(text + size + 1, digits) > 0;
  return is_ratio ? size + 1 : 0;
}

char *text_identifier(Arena *arena, const char *text) {
  char *identifier = arena_alloc(arena, strlen(text) + 1);
  for (char *out = identifier; *text; text++) {
    *out++ = (char)(is_word_char(*text) ? *text : '_');
    text += text[0] == ':' && text[1] == ':';
  }
  return identifier;
}

Strings text_split(Arena *arena, const char *text, char separator) {
  Strings pieces = {0};
  while (*text) {
    const char *end = strchr(text, separator);
    size_t size = end ? (size_t)(end - text) : strlen(text);
    VEC_PUSH(arena, &pieces, text_copy(arena, text, size));
    text += size + (end != NULL);
  }
  return pieces;
}

static char *join(Arena *arena, Strings items, const char *separator,
                  const char *last_separator) {
  Buffer out = {.arena = arena};
  buffer_puts(&out, "");
  VEC_EACH(const char *, item, items) {
    if (item_index > 0)
      buffer_puts(&out,
                  item_index + 1 < items.count ? separator : last_separator);
    buffer_puts(&out, item);
  }
  return out.data;
}

char *text_join(Arena *arena, Strings items, const char *separator) {
  return join(arena, items, separator, separator);
}

char *text_series(Arena *arena, Strings items, const char *conjunction) {
  return join(arena, items, ", ", text_format(arena, " %s ", conjunction));
}

const char *plural(size_t count) { return count == 1 ? "" : "s"; }

bool strings_contain(Strings items, const char *text) {
  VEC_EACH(const char *, item, items) {
    if (text_equal(item, text))
      return true;
  }
  return false;
}

void strings_add(Arena *arena, Strings *items, const char *text) {
  if (!strings_contain(*items, text))
    VEC_PUSH(arena, items, text);
}

static int compare_strings(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void strings_sort(Strings items) {
  if (items.count > 1)
    qsort((void *)items.items, items.count, sizeof(*items.items),
          compare_strings);
}

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

size_t text_distance(const char *a, const char *b) {
  enum { LONGEST = 255 };
  size_t a_size = strlen(a);
  size_t b_size = strlen(b);
  if (a_size > LONGEST || b_size > LONGEST)
    return text_equal(a, b) ? 0 : a_size + b_size;
  // A swap looks two rows back, so three rows are kept in turn.
  size_t rows[3][LONGEST + 1];
  for (size_t j = 0; j <= b_size; j++)
    rows[0][j] = j;
  for (size_t i = 1; i <= a_size; i++) {
    size_t *row = rows[i % 3];
    const size_t *above = rows[(i - 1) % 3];
    row[0] = i;
    for (size_t j = 1; j <= b_size; j++) {
      row[j] = smaller(smaller(above[j], row[j - 1]) + 1,
                       above[j - 1] + (a[i - 1] != b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = smaller(row[j], rows[(i - 2) % 3][j - 2] + 1);
    }
  }
  return rows[a_size % 3][b_size];
}

const char *text_nearest(const char *typed, Strings candidates) {
  const char *nearest = NULL;
  size_t size = strlen(typed);
  size_t limit = (size + 2) / 3;
  VEC_EACH(const char *, candidate, candidates) {
    if (strcasecmp(typed, candidate) == 0)
      return candidate;
    size_t other_size = strlen(candidate);
    if (limit == 0 || size > other_size + limit || other_size > size + limit)
      continue;
    size_t distance = text_distance(typed, candidate);
    if (distance <= limit && distance < size) {
      nearest = candidate;
      limit = distance - 1;
    }
  }
  return nearest;
}
