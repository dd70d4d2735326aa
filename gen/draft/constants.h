// Finds out what llc does with each constant of a call, by comparing the call
// with those that differ from it in that constant alone.
#ifndef PTXSPEC_DRAFT_CONSTANTS_H
#define PTXSPEC_DRAFT_CONSTANTS_H

#include "draft/sketch.h"

typedef struct ConstantUse {
  ValueRole role;
  // For ROLE_OPERAND: the token where the number starts, and the values that it
  // may have, or NULL for any.
  uint32_t token;
  const IntegerSet *values;
  bool is_undecided; // It chooses the spelling, but not every value was tried.
} ConstantUse;

// The sketches need only their calls and their instructions.
ConstantUse constant_use(Arena *arena, Sketches all, const Sketch *sketch,
                         uint32_t parameter);

#endif
