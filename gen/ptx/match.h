// The printer's inverse: finds the variants that a PTX instruction is, first by
// its mnemonic and then by its operands. For one model, the time is linear in
// the instruction's length.
#ifndef PTXSPEC_PTX_MATCH_H
#define PTXSPEC_PTX_MATCH_H

#include "base/diagnostics.h"
#include "model/model.h"
#include "ptx/scope.h"

typedef enum MatchStyle {
  MATCH_STRICT, // As near to ptxas as the specs allow.
  // For a look-up. An operand may be written as its own name, any input may be
  // any constant, and the parts of an opcode may change places.
  MATCH_SKETCH,
} MatchStyle;

// An index of a model's variants, which remembers each mnemonic that it saw.
typedef struct PtxMatcher {
  Arena *arena;
  const Model *model;
  MatchStyle style;
  Map opcodes;
  Strings opcode_names;
  Map special_registers; // By name, the Variants that read it.
  Map matches;
} PtxMatcher;

PtxMatcher *ptx_matcher(Arena *arena, const Model *model, MatchStyle style);
// Whether some variant's mnemonic has the same first word.
bool ptx_knows_opcode(const PtxMatcher *matcher, const char *mnemonic);

typedef struct MnemonicMatch {
  const PtxMatcher *matcher; // NULL stands for one with MATCH_SKETCH.
  const char *mnemonic;      // As it was written.
  // Those that were written with options are copies from variant_with_options.
  Variants variants;
  bool is_reordered; // They have the modifiers in another order.
  // If they have not, these are the variants that have. They count only if the
  // operands fit none of the first.
  Variants in_other_orders;
  // If there are none because two options exclude each other, this says so.
  const char *conflict;
  OperandRule rule;
  // The widths, 32 and 64, of which it names a .b or a .f type. A .b operand of
  // another width is an integer, such as a mask, that the spec leaves untyped.
  int float_widths;
} MnemonicMatch;

// The modifiers may be in another order than a variant's, except those that get
// their meaning from it, such as types and state spaces.
const MnemonicMatch *ptx_match_mnemonic(PtxMatcher *matcher,
                                        const char *mnemonic);
// The few legal mnemonics that are nearest to one that is not, best first. It
// compares each variant of the opcode, so it is slow.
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
  uint32_t fault_at;  // The token that `reason` is about; it may be the count.
  // The rest is for FIT_FULL. Where one of the variants is legal, with any
  // special register that the instruction reads:
  const Availability *availability;
  bool is_undecided;    // A constant that is not known would choose among them.
  PlaceholderUses uses; // By the first of them.
} OperandMatch;

// A name that the scope lacks may be any register. `scope` may be NULL.
OperandMatch ptx_match_operands(Arena *arena, const MnemonicMatch *named,
                                const PtxScope *scope, PtxTokens operands);
// Adds notes that show what the instruction may have been meant to be.
void ptx_list_syntaxes(Diagnostic *error, Variants variants);
// Why the guard is illegal, or NULL.
const char *ptx_guard_fault(Arena *arena, const PtxScope *scope,
                            PtxTokens guard);

#endif
