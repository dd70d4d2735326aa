// Decides how an instruction holds each operand: in a register, as an address
// or as a constant. If an operand can be held in two ways, that is called a
// choice. A binding has one instruction for each combination of its choices,
// which is called a way.
#ifndef PTXSPEC_EMIT_TD_OPERAND_KINDS_H
#define PTXSPEC_EMIT_TD_OPERAND_KINDS_H

#include "emit/td/values.h"

// The names of the helper records that the fragment has defined so far for its
// patterns. Each is NULL until it is defined.
typedef struct Matchers {
  const char *space;       // Tests an overloaded pointer's address space.
  const char *byte;        // Matches an i8 constant.
  const char *zero_extend; // Makes a constant print without a sign.
  // The names of the leaves that test constants, keyed by their definitions.
  Map *leaves;
} Matchers;

// The choices of a binding are numbered, and a way has one bit for each. With
// EVERY_WAY, the variables of `foreach` loops make the choices. With ANY_WAY,
// `reg_or_imm` makes them.
enum { EVERY_WAY = -1, ANY_WAY = -2 };

typedef struct OperandKinds {
  Arena *arena;
  const Binding *binding;
  Matchers matchers;
  // Registers that may be constants, and results that may be short pointers.
  VEC(const Operand *) choices;
  int way;
} OperandKinds;

OperandKinds operand_kinds_of(Arena *arena, const Binding *binding,
                              Matchers matchers);
// Whether the instruction has the operand as a register or as a constant.
bool kinds_have_choice(const OperandKinds *kinds, const Operand *operand);
// Whether every choice is between a register and any constant of its type.
bool kinds_take_any_constant(const OperandKinds *kinds);
// Returns a loop such as `id_is_imm = [false, true]` for each choice.
Strings choice_loops(const OperandKinds *kinds);
// Returns the suffix of the instruction's name for this way, such as "_ri". For
// EVERY_WAY it is a `# ...` expression that gives the suffix.
const char *way_suffix(const OperandKinds *kinds);

typedef struct DagOperand {
  const char *class; // The operand in the instruction's operand list.
  const char *leaf;  // The operand in the pattern.
  const char *type;  // The value type, if the leaf does not say it; else NULL.
} DagOperand;

// `type` is the type that the call uses for the operand. The operand must not
// have a fixed value.
DagOperand dag_operand_of(const OperandKinds *kinds, const Operand *operand,
                          const Type *type);
// Returns the definition, after the colon, of the leaf that tests or widens the
// operand's constant, or NULL if it needs none. Matchers.leaves must give that
// leaf a name before dag_operand_of is called.
const char *constant_leaf(const OperandKinds *kinds, const Operand *operand);
// Whether an operand of the binding needs Matchers.zero_extend.
bool kinds_need_zero_extend(const OperandKinds *kinds);

// Whether the operand is held as a base and an offset.
bool operand_is_address(const Variant *variant, const Operand *operand);

#endif
