// The printer's inverse: finds the variants that a PTX instruction is, first by
// its mnemonic and then by its operands. For one model, the time is linear in
// the instruction's length.
#ifndef PTXSPEC_PTX_MATCH_H
#define PTXSPEC_PTX_MATCH_H

#include "model/model.h"
#include "ptx/tokens.h"

typedef struct MnemonicMatch {
  // Those that were written with options are copies from variant_with_options.
  Variants variants;
  bool is_reordered; // They have the modifiers in another order.
  // If there are none because two options exclude each other, this says so.
  const char *conflict;
} MnemonicMatch;

// If no variant has this very mnemonic, the modifiers may be in another order,
// except those that get their meaning from it, such as types and state spaces.
MnemonicMatch ptx_match_mnemonic(Arena *arena, const Model *model,
                                 const char *mnemonic);

// From the worst to the best.
typedef enum Fit {
  FIT_WRONG_SHAPE, // An operand is missing, surplus, or of another kind.
  FIT_WRONG_VALUE, // Only a vector's length or a constant is wrong.
  FIT_FULL,
} Fit;

typedef struct OperandMatch {
  Fit fit;
  Variants variants;  // Those that fit best.
  const char *reason; // Why the first of them does not fit, or NULL.
} OperandMatch;

// An operand may also be written as its own name, as in Variant.syntax. The
// types of registers are not checked, since the text does not give them.
OperandMatch ptx_match_operands(Arena *arena, Variants candidates,
                                PtxTokens operands);

#endif
