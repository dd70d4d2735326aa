// Sets of integers: ranges with a step, and lists.
#ifndef PTXSPEC_MODEL_INTEGER_SET_H
#define PTXSPEC_MODEL_INTEGER_SET_H

#include "base/vec.h"

#include <stdbool.h>

// The legal values of an immediate or a constant; never empty.
typedef struct IntegerSet {
  int64_t low, high;   // Both are members.
  int64_t step;        // 0 if the members are not evenly spaced.
  VEC(int64_t) listed; // The members in order, if the step is 0.
} IntegerSet;

// Takes the values in any order, with repeats, and sorts them in place.
const IntegerSet *integer_set_of(Arena *arena, int64_t *values, size_t count);
bool integer_set_contains(const IntegerSet *set, int64_t value);
bool integer_set_has_holes(const IntegerSet *set);
// Either may be NULL.
bool integer_set_equal(const IntegerSet *a, const IntegerSet *b);
// NULL means any integer, so the result is NULL if either set is. For two
// different large sets, the result is the whole range from the lowest member to
// the highest.
const IntegerSet *integer_set_union(Arena *arena, const IntegerSet *a,
                                    const IntegerSet *b);
// As a spec writes it: "{128}", "0..15", "24..256 step 8".
const char *integer_set_text(Arena *arena, const IntegerSet *set);

#endif
