#include "model/suffixes.h"

#include "base/buffer.h"
#include "base/text.h"

// The characters that may stand at one place in a suffix.
typedef struct CharRange {
  char low, high;
} CharRange;

static bool starts_digit_range(const char *at) {
  return at[0] == '[' && at[1] >= '0' && at[1] <= '9' && at[2] == '-' &&
         at[3] >= at[1] && at[3] <= '9' && at[4] == ']';
}

static CharRange take_range(const char **pattern) {
  const char *at = *pattern;
  if (starts_digit_range(at)) {
    *pattern += strlen("[0-7]");
    return (CharRange){at[1], at[3]};
  }
  *pattern += 1;
  return (CharRange){*at, *at};
}

bool is_suffix_pattern(const char *text) {
  if (text[0] != '.' || !text[1])
    return false;
  for (text++; *text;)
    if (!is_word_char(take_range(&text).low))
      return false;
  return true;
}

const char *suffix_at_end(Arena *arena, const char *pattern, RangeEnd end) {
  Buffer suffix = {.arena = arena};
  while (*pattern) {
    CharRange range = take_range(&pattern);
    buffer_append(&suffix, end == RANGE_LOWEST ? &range.low : &range.high, 1);
  }
  return buffer_text(&suffix);
}

static bool pattern_fits(const char *pattern, const char *suffix) {
  for (; *pattern; suffix++) {
    CharRange range = take_range(&pattern);
    if (*suffix < range.low || *suffix > range.high)
      return false;
  }
  return !*suffix;
}

bool operand_takes_suffix(const Operand *operand, const char *suffix) {
  if (!operand->suffixes)
    return false;
  VEC_EACH(const char *, pattern, *operand->suffixes) {
    if (pattern_fits(pattern, suffix))
      return true;
  }
  return false;
}
