// What the patterns of a binding must have. This comes from the model alone,
// and shares no code with the emitter, whose output it judges.
#ifndef PTXSPEC_VERIFY_LLVM_SELECTION_EXPECT_H
#define PTXSPEC_VERIFY_LLVM_SELECTION_EXPECT_H

#include "model/model.h"

enum { WIDEST_REGISTER_BITS = 64 };

// What one leaf of a pattern stands for.
typedef struct ExpectedLeaf {
  const Parameter *parameter;
  uint32_t index; // The parameter's, or the result's.
  const Argument *argument;
  const char *label; // The spec's name for the value, "a" or "b[1]"; or NULL.
  // The value type of its register; NULL for a pointer of either width.
  const char *type;
  // Its bit in a way (see emit/td/operand_kinds.h), if the binding needs one
  // pattern with a register here and one with a constant, or one for each
  // pointer width. Otherwise 0.
  uint32_t choice;
} ExpectedLeaf;

typedef VEC(ExpectedLeaf) ExpectedLeaves;

typedef struct ExpectedPattern {
  const Binding *binding;
  ExpectedLeaves results, arguments;
  bool is_node, has_chain;
  int addrspace; // The one that it must require, or ANY_ADDRSPACE.
  uint32_t way_count;
} ExpectedPattern;

ExpectedPattern expect_pattern(Arena *arena, const Binding *binding);

// The registers that hold a value of the type.
uint32_t registers_of(const Type *type);
// The label of one of the operand's registers.
const char *register_label(Arena *arena, const Operand *operand, uint32_t part);

// Returns the value's low bits, sign-extended.
int64_t with_sign(const ScalarType *type, int64_t value);

#endif
