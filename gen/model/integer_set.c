#include "model/integer_set.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

static int compare_integers(const void *a, const void *b) {
  int64_t left = *(const int64_t *)a;
  int64_t right = *(const int64_t *)b;
  return (left > right) - (left < right);
}

// The result is unsigned, since the distance between two int64_t values may not
// fit in one.
static uint64_t gap(int64_t low, int64_t high) {
  return (uint64_t)high - (uint64_t)low;
}

const IntegerSet *integer_set_of(Arena *arena, int64_t *values, size_t count) {
  qsort(values, count, sizeof *values, compare_integers);
  IntegerSet *set = NEW(arena, IntegerSet);
  set->low = values[0];
  set->high = values[count - 1];
  uint64_t step = 1;
  bool is_even = true;
  for (size_t i = 0; i < count; i++) {
    if (i > 0 && values[i] == values[i - 1])
      continue;
    if (set->listed.count == 1)
      step = gap(values[i - 1], values[i]);
    else if (i > 0)
      is_even &= gap(values[i - 1], values[i]) == step;
    VEC_PUSH(arena, &set->listed, values[i]);
  }
  if (is_even && step <= INT64_MAX) {
    set->step = (int64_t)step;
    set->listed.count = 0;
  }
  return set;
}

bool integer_set_contains(const IntegerSet *set, int64_t value) {
  if (value < set->low || value > set->high)
    return false;
  if (set->step)
    return gap(set->low, value) % (uint64_t)set->step == 0;
  return bsearch(&value, set->listed.items, set->listed.count, sizeof value,
                 compare_integers) != NULL;
}

bool integer_set_has_holes(const IntegerSet *set) {
  return set->step != 1 && set->low != set->high;
}

bool integer_set_equal(const IntegerSet *a, const IntegerSet *b) {
  if (!a || !b)
    return a == b;
  return a->low == b->low && a->high == b->high && a->step == b->step &&
         a->listed.count == b->listed.count &&
         (a->step || memcmp(a->listed.items, b->listed.items,
                            a->listed.count * sizeof(int64_t)) == 0);
}

enum { MOST_MERGED = 256 };

// Returns how many members it wrote, or 0 if there are more than MOST_MERGED.
static size_t write_members(const IntegerSet *set, int64_t *members) {
  uint64_t step = (uint64_t)set->step;
  uint64_t last =
      step ? gap(set->low, set->high) / step : set->listed.count - 1;
  if (last >= MOST_MERGED)
    return 0;
  for (uint64_t i = 0; i <= last; i++)
    members[i] = step ? (int64_t)((uint64_t)set->low + (i * step))
                      : set->listed.items[i];
  return last + 1;
}

const IntegerSet *integer_set_union(Arena *arena, const IntegerSet *a,
                                    const IntegerSet *b) {
  if (!a || !b)
    return NULL;
  if (integer_set_equal(a, b))
    return a;
  int64_t members[2 * MOST_MERGED];
  size_t of_a = write_members(a, members);
  size_t count = write_members(b, members + of_a);
  bool are_few = of_a > 0 && count > 0;
  bool adds_nothing = are_few;
  for (size_t i = 0; adds_nothing && i < count; i++)
    adds_nothing = integer_set_contains(a, members[of_a + i]);
  if (are_few)
    return adds_nothing ? a : integer_set_of(arena, members, of_a + count);
  IntegerSet *both = NEW(arena, IntegerSet);
  *both = (IntegerSet){.low = a->low < b->low ? a->low : b->low,
                       .high = a->high > b->high ? a->high : b->high,
                       .step = 1};
  return both;
}

const char *integer_set_text(Arena *arena, const IntegerSet *set) {
  if (set->low == set->high)
    return text_format(arena, "{%" PRId64 "}", set->low);
  if (set->step == 1)
    return text_format(arena, "%" PRId64 "..%" PRId64, set->low, set->high);
  if (set->step && gap(set->low, set->high) == (uint64_t)set->step)
    return text_format(arena, "{%" PRId64 ", %" PRId64 "}", set->low,
                       set->high);
  if (set->step)
    return text_format(arena, "%" PRId64 "..%" PRId64 " step %" PRId64,
                       set->low, set->high, set->step);
  Strings members = {0};
  VEC_EACH(int64_t, value, set->listed) {
    VEC_PUSH(arena, &members, text_format(arena, "%" PRId64, value));
  }
  return text_format(arena, "{%s}", text_join(arena, members, ", "));
}
