// Reads what llc printed for one call as an instruction whose operands are the
// call's values.
#ifndef PTXSPEC_DRAFT_SKETCH_H
#define PTXSPEC_DRAFT_SKETCH_H

#include "draft/steps.h"

// In a sketch's layout, an operand's index is enclosed in two of these marks.
#define OPERAND_MARK '\3'

typedef struct Sketch {
  const Call *call;
  Printed printed;
  const PtxInstruction *instruction; // NULL if llc printed none.
  const char *obstacle; // Why the call is not a single instruction, or NULL.

  VEC(Operand) operands; // They have no names yet.
  const char *layout;
  Strings literals;
  ValueUse *uses;
} Sketch;

typedef VEC(Sketch) Sketches;

// Returns a sketch for each call that llc compiled. The calls are read
// together, since it takes two calls that differ in a constant to show what llc
// does with that constant.
Sketches sketch_calls(Arena *arena, const Isa *isa, const Callee *callee);

#endif
