// Most of a form's modifiers change neither its operands nor its effects. So
// those are expanded once for each combination of the variables that do, and
// the variants share them.
#ifndef PTXSPEC_EXPAND_SHARED_OPERANDS_H
#define PTXSPEC_EXPAND_SHARED_OPERANDS_H

#include "expand/walk.h"

typedef struct SharedOperands {
  Plan *plan;
  const Walk *walk;
  VEC(uint32_t) dimensions; // Those that the operands or effects depend on.
  Map by_positions;
} SharedOperands;

SharedOperands start_sharing(Plan *plan, const Walk *walk);

// Gives the walk's current variant its operands, shape and effects, and with
// them its syntax and its default C name. It must have its mnemonic already.
void share_operands(SharedOperands *shared, Variant *variant);

#endif
