// Finds a short condition, in the spec language, that distinguishes some
// variants of a form from others.
#ifndef PTXSPEC_VERIFY_CONDITION_H
#define PTXSPEC_VERIFY_CONDITION_H

#include "model/cover.h"

typedef struct Condition {
  const char *text;
  // The tests of `where` statements that exclude exactly the variants for which
  // it holds.
  Strings exclusions;
  bool is_short; // It is short enough to quote in a message.
  Map taken;     // The form's variants that it holds for, by C name.
} Condition;

// The condition holds for all of `chosen` and for none of `others`, and may go
// either way for the rest of the form. Neither list is empty.
const Condition *condition_between(Arena *arena, Variants chosen,
                                   Variants others);
bool condition_takes(const Condition *condition, const Variant *variant);
// " if " and that condition, or nothing if there are no others.
const char *condition_suffix(Arena *arena, Variants chosen, Variants others);

// The text as a spec writes a string.
const char *string_literal(Arena *arena, const char *text);

#endif
