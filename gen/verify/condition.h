// Finds a short condition, in the language of specs, that tells some variants
// of a form from others.
#ifndef PTXSPEC_VERIFY_CONDITION_H
#define PTXSPEC_VERIFY_CONDITION_H

#include "model/cover.h"

typedef struct Condition {
  const char *text;
  Map taken; // The form's variants that it holds for, by C name.
} Condition;

// The condition holds for all of `chosen` and for none of `others`, and may go
// either way for the rest of the form. Neither list is empty. Returns NULL if
// it would be too long to be of use.
const Condition *condition_between(Arena *arena, Variants chosen,
                                   Variants others);
bool condition_takes(const Condition *condition, const Variant *variant);

#endif
