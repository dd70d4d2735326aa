// Reads what llc printed for one call as an instruction whose operands are the
// call's values.
#ifndef PTXSPEC_DRAFT_SKETCH_H
#define PTXSPEC_DRAFT_SKETCH_H

#include "draft/sheet.h"

// In a sketch's layout, it stands before the index of an operand, and after it.
#define OPERAND_MARK '\3'

typedef struct Sketch {
  const Call *call;
  Printed printed;
  const PtxInstruction *instruction; // NULL if llc printed none.
  const char *obstacle; // Why it is no single instruction, or NULL.

  VEC(Operand) operands; // They have no names yet.
  const char *layout;
  Strings literals;
  ValueUse *uses;
} Sketch;

typedef VEC(Sketch) Sketches;

// One for each call that llc compiled. They are read together, since only two
// calls that differ in a constant show what llc does with it.
Sketches sketch_calls(Arena *arena, const Isa *isa, const Callee *callee);

#endif
