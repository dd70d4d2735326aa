// Small operations on strings. Results live in the arena.
#ifndef PTXSPEC_BASE_TEXT_H
#define PTXSPEC_BASE_TEXT_H

#include "base/vec.h"

#include <stdbool.h>
#include <string.h>

// Most texts that are compared differ in their first byte.
static inline bool text_equal(const char *a, const char *b) {
  return *a == *b && strcmp(a, b) == 0;
}
// Like text_equal, but either may be NULL.
bool text_same(const char *a, const char *b);
static inline bool text_starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}
bool text_ends_with(const char *text, const char *suffix);
// An ASCII letter, digit or underscore.
static inline bool is_word_char(char c) {
  return (unsigned char)((c | ' ') - 'a') < 26 ||
         (unsigned char)(c - '0') < 10 || c == '_';
}
// Returns how many word characters `text` starts with.
static inline size_t word_chars_at(const char *text) {
  size_t size = 0;
  while (is_word_char(text[size]))
    size++;
  return size;
}

// If `text` starts with a ratio such as `2:4`, returns the length of `2:`.
// Otherwise returns 0.
size_t ratio_prefix_size(const char *text);

char *text_copy(Arena *arena, const char *text, size_t size);
PRINTF_LIKE(2, 3) char *text_format(Arena *arena, const char *format, ...);
// Joins any number of texts. It is several times faster than text_format.
#define text_concat(arena, ...) text_concat_all((arena), TEXTS(__VA_ARGS__))
char *text_concat_all(Arena *arena, const char *const *texts);
char *text_replace(Arena *arena, const char *text, const char *from,
                   const char *to);
char *text_upper(Arena *arena, const char *text);
// Replaces each `::`, and every other non-word character, with one `_`.
char *text_identifier(Arena *arena, const char *text);
// Empty pieces are kept, but not one after a last separator: splitting at '\n'
// gives a file's lines.
Strings text_split(Arena *arena, const char *text, char separator);
char *text_join(Arena *arena, Strings items, const char *separator);
// "a", "a or b", "a, b or c", with `conjunction` as "or".
char *text_series(Arena *arena, Strings items, const char *conjunction);
// Returns "" if `count` is 1, and "s" otherwise.
const char *plural(size_t count);

bool strings_contain(Strings items, const char *text);
// Pushes `text` unless it is there already.
void strings_add(Arena *arena, Strings *items, const char *text);
void strings_sort(Strings items);

// Returns the number of edits (insert, delete, replace, swap) that turn one
// text into the other.
size_t text_distance(const char *a, const char *b);
// Returns the candidate that `typed` is most likely a typo of, or NULL.
const char *text_nearest(const char *typed, Strings candidates);

#endif
