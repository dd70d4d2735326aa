// How an instruction holds each operand: in a register, as an address or as a
// constant. Where there is a choice, a binding has an instruction for each way.
#ifndef PTXSPEC_EMIT_TD_HOLDERS_H
#define PTXSPEC_EMIT_TD_HOLDERS_H

#include "emit/td/values.h"

// The records that the fragment has defined so far for its patterns, or NULL.
typedef struct Matchers {
  const char *space;       // Of an overloaded pointer.
  const char *byte;        // A constant whose type is a byte.
  const char *zero_extend; // Makes a constant print without a sign.
  Map *leaves; // The names of those that test constants, by their definitions.
} Matchers;

// The choices of a binding are numbered, and a way has a bit for each.
// EVERY_WAY leaves them to the variables of loops, and ANY_WAY to `reg_or_imm`.
enum { EVERY_WAY = -1, ANY_WAY = -2 };

typedef struct Holding {
  Arena *arena;
  const Binding *binding;
  Matchers matchers;
  // Registers that may be constants, and results that may be short pointers.
  VEC(const Operand *) choices;
  int way;
} Holding;

Holding holding_of(Arena *arena, const Binding *binding, Matchers matchers);
// Whether the instruction has the operand as a register or as a constant.
bool holding_has_choice(const Holding *holding, const Operand *operand);
// Whether every choice is between a register and any constant of its type.
bool holding_takes_any_constant(const Holding *holding);
// `id_is_imm = [false, true]`, for each choice.
Strings choice_loops(const Holding *holding);
// What follows the name of the way's instruction: "_ri", or `# ...` for it.
const char *way_suffix(const Holding *holding);

typedef struct Holder {
  const char *class; // As the instruction lists the operand,
  const char *leaf;  // and as the pattern does.
  const char *type;  // The value type, if the leaf does not say it; else NULL.
} Holder;

// `type` is what the call has for the operand, which is not fixed.
Holder holder_of(const Holding *holding, const Operand *operand,
                 const Type *type);
// The definition of the leaf that tests or widens the operand's constant, after
// the colon; NULL if it needs none. Matchers.leaves must name it for holder_of.
const char *constant_leaf(const Holding *holding, const Operand *operand);
// Whether a holder of the binding needs Matchers.zero_extend.
bool holding_needs_zero_extend(const Holding *holding);

// Whether the operand is held as a base and an offset.
bool operand_is_address(const Variant *variant, const Operand *operand);

#endif
