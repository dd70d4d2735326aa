// The inverse of lower/printer.h. It finds the variants that match a PTX
// instruction, first by its mnemonic and then by its operands. For one model,
// the time is linear in the instruction's length.
#ifndef PTXSPEC_PTX_MATCH_H
#define PTXSPEC_PTX_MATCH_H

#include "base/diagnostics.h"
#include "model/model.h"
#include "ptx/scope.h"

typedef enum MatchStyle {
  MATCH_STRICT, // As near to ptxas as the specs allow.
  // For `explain`. An operand may be written as its own name, any input may be
  // any constant, and the parts of an opcode may change places.
  MATCH_SKETCH,
} MatchStyle;

// An index of a model's variants.
typedef struct PtxMatcher {
  Arena *arena;
  const Model *model;
  MatchStyle style;
  Map opcodes; // Each name's Opcode.
  Strings opcode_names;
  Map special_registers; // By name, the Variants that read it.
  Map matches;           // A cache of each mnemonic's MnemonicMatch.
} PtxMatcher;

PtxMatcher *ptx_matcher(Arena *arena, const Model *model, MatchStyle style);
// Whether some variant's mnemonic has the same first word.
bool ptx_knows_opcode(const PtxMatcher *matcher, const char *mnemonic);

typedef struct MnemonicMatch {
  // NULL if the caller chose the variants itself. Their operands are then
  // matched in the style MATCH_SKETCH.
  const PtxMatcher *matcher;
  const char *mnemonic; // As it was written.
  // If the mnemonic has options, these are copies from variant_with_options.
  Variants variants;
  bool is_reordered; // `variants` have the modifiers in another order.
  // If `variants` match exactly, these are any more that match in another
  // order. They are tried only if the operands fit none of `variants`.
  Variants in_other_orders;
  // If `variants` is empty because two options conflict, this is the message.
  const char *conflict;
  OperandRule rule;
  // The widths of the .b and .f types in the mnemonic, as a bitwise or of 32
  // and 64. A .b operand of another width is an integer, such as a mask, that
  // the spec leaves untyped.
  int float_widths;
} MnemonicMatch;

// The modifiers may be in another order than a variant's, except those that get
// their meaning from it, such as types and state spaces.
const MnemonicMatch *ptx_match_mnemonic(PtxMatcher *matcher,
                                        const char *mnemonic);
// Returns the few legal mnemonics that are nearest to an illegal one, best
// first. It compares each variant of the opcode, so it is slow.
Strings ptx_nearest_mnemonics(Arena *arena, const PtxMatcher *matcher,
                              const char *mnemonic);

// From the worst to the best.
typedef enum Fit {
  FIT_WRONG_SHAPE, // An operand is missing, surplus, or of another kind.
  FIT_WRONG_VALUE, // Only a vector's length, a constant or a type is wrong.
  FIT_FULL,
} Fit;

// What the instruction does with an operand of inline asm.
typedef struct PlaceholderUse {
  PtxToken placeholder;
  const Operand *operand;
} PlaceholderUse;

typedef VEC(PlaceholderUse) PlaceholderUses;

typedef struct OperandMatch {
  Fit fit;
  Variants variants;  // Those that fit best.
  const char *reason; // Why the first of them does not fit, or NULL.
  // The index of the token that `reason` is about. If an operand is missing at
  // the end, it is the number of tokens.
  uint32_t fault_at;
  // The remaining fields are for FIT_FULL. This is where some variant is legal,
  // together with the special registers that the instruction reads.
  const Availability *availability;
  bool is_undecided;    // An unknown constant would choose among the variants.
  PlaceholderUses uses; // As the first variant uses them.
} OperandMatch;

// A name that the scope lacks may be any register. `scope` may be NULL.
OperandMatch ptx_match_operands(Arena *arena, const MnemonicMatch *by_mnemonic,
                                const PtxScope *scope, PtxTokens operands);
// Adds notes that show what the instruction may have been meant to be.
void ptx_list_syntaxes(Diagnostic *error, Variants variants);
// Returns why the guard is illegal, or NULL.
const char *ptx_guard_fault(Arena *arena, const PtxScope *scope,
                            PtxTokens guard);

#endif
