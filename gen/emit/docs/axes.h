// Says in a few words which variants of a form something holds for.
#ifndef PTXSPEC_EMIT_DOCS_AXES_H
#define PTXSPEC_EMIT_DOCS_AXES_H

#include "model/cover.h"

// Returns the first axis whose values equal `values`, or NULL. `values` has one
// entry per variant: "" means absent, and NULL matches anything.
const Axis *axis_with_values(const Axes *axes, const char *const *values);

// Each returns prose. `chosen` has a flag for each of the axis's values.

// "`.cta`, `.gpu` or absent", "`0..15`". NULL chooses all.
const char *axis_values_text(Arena *arena, const Axis *axis,
                             const bool *chosen);
// As a part of a condition: "`.cta` or no `scope`", "`code` = `13..15`".
const char *axis_term(Arena *arena, const Axis *axis, const bool *chosen);
// Joins terms that all hold.
const char *terms_text(Arena *arena, Strings terms);

// The variants that have one outcome.
typedef struct Case {
  const char *outcome;
  // The condition, worded to follow "with". It holds for these variants and for
  // none with another outcome. NULL if there is no other outcome, or no short
  // condition.
  const char *condition;
} Case;

typedef VEC(Case) Cases;

// Groups the variants by outcome. `outcomes` has one entry per variant, which
// is NULL for a variant to ignore. Either every case has a condition or none
// has.
Cases cases_of(const Axes *axes, const char *const *outcomes);

#endif
