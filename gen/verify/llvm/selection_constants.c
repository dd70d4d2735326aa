#include "verify/llvm/selection_constants.h"

#include "base/text.h"
#include "llvm/expression.h"

#include <inttypes.h>

// An operand that may have several values, and what restricts it in LLVM.
typedef struct ConstantCheck {
  Arena *arena;
  const Operand *operand;
  const ScalarType *type;
  const Leaf *leaf;
  const IntegerSet *legal;
  // The set whose bounds the Range property enforces, or NULL.
  const IntegerSet *verified;
  const char *fault; // The first.
} ConstantCheck;

static int64_t without_sign(const ScalarType *type, int64_t value) {
  value = with_sign(type, value);
  return value >= 0 || type->bits >= WIDEST_REGISTER_BITS
             ? value
             : value + (INT64_C(1) << type->bits);
}

// A number outside the range of its type has the same bits as one inside it,
// which may be legal.
static bool wraps_to_member(const ConstantCheck *check, int64_t value) {
  return integer_set_contains(check->legal, with_sign(check->type, value)) ||
         integer_set_contains(check->legal, without_sign(check->type, value));
}

// If an instruction accepts both negative and positive numbers, only their bits
// matter.
static void try_printing(ConstantCheck *check, int64_t value) {
  bool has_both_signs = check->legal && check->legal->low < 0 &&
                        value != with_sign(check->type, value);
  int64_t printed = check->leaf->is_unsigned ? without_sign(check->type, value)
                                             : with_sign(check->type, value);
  if (!check->fault && printed != value && !has_both_signs)
    check->fault =
        text_format(check->arena, "prints %" PRId64 " as %" PRId64 ", for '%s'",
                    value, printed, check->operand->name);
}

static void try_value(ConstantCheck *check, int64_t value) {
  const IntegerSet *verified = check->verified;
  const char *test = check->leaf->test;
  bool is_legal = integer_set_contains(check->legal, value);
  if (check->fault || (!is_legal && wraps_to_member(check, value)))
    return;
  bool passes =
      (!verified || (value >= verified->low && value <= verified->high)) &&
      (!*test ||
       immediate_passes(test, with_sign(check->type, value)) == VERDICT_TRUE);
  if (passes != is_legal)
    check->fault =
        text_format(check->arena, "%s %" PRId64 " for '%s', which is %s",
                    passes ? "takes" : "refuses", value, check->operand->name,
                    integer_set_text(check->arena, check->legal));
  else if (is_legal)
    try_printing(check, value);
}

static void try_around(ConstantCheck *check, int64_t middle, int64_t reach) {
  for (int64_t offset = -reach; offset <= reach; offset++)
    try_value(check, (int64_t)((uint64_t)middle + (uint64_t)offset));
}

// Tries the numbers near the set's ends, and near any listed members.
static void try_set(ConstantCheck *check) {
  enum { REACH = 64 };
  try_around(check, check->legal->low, REACH);
  try_around(check, check->legal->high, REACH);
  VEC_EACH(int64_t, value, check->legal->listed) {
    try_around(check, value, 1);
  }
}

// With no set of values, an immediate may be any number of its type. A constant
// in place of a register is printed as signed, as llc does, unless it is a
// predicate.
static void try_whole_type(ConstantCheck *check) {
  const ScalarType *type = check->type;
  bool is_unsigned =
      type->bits == 1 ||
      (check->operand->type.kind == TYPE_IMMEDIATE && !type->is_signed);
  if (*check->leaf->test)
    check->fault =
        text_format(check->arena, "tests '%s', which may have any value",
                    check->operand->name);
  try_printing(check, is_unsigned ? without_sign(type, -1) : -1);
}

static const char *kind_fault(Arena *arena, const Operand *operand,
                              bool is_argument, LeafKind kind) {
  if (!operand->type.scalar->is_integer)
    return kind == LEAF_FPIMM
               ? NULL
               : text_format(arena, "must match '%s' with `fpimm`",
                             operand->name);
  if (kind == (is_argument ? LEAF_TIMM : LEAF_IMM))
    return NULL;
  return text_format(arena, "must match '%s' with `%s`, since it is %s ImmArg",
                     operand->name, is_argument ? "timm" : "imm",
                     is_argument ? "an" : "no");
}

const char *constant_fault(Arena *arena, const Intrinsic *intrinsic,
                           const ExpectedLeaf *expected, const Leaf *leaf) {
  const Operand *operand = expected->argument->operand;
  const Type *type = &operand->type;
  if (type_is_fixed(type))
    return leaf->kind == LEAF_CONSTANT &&
                   leaf->constant == with_sign(type->scalar, type->values->low)
               ? NULL
               : text_format(arena, "does not ask that '%s' is %" PRId64,
                             operand->name, type->values->low);
  bool is_argument =
      properties_have(intrinsic->properties, PROPERTY_IMM_ARG, expected->index);
  ConstantCheck check = {
      .arena = arena,
      .operand = operand,
      .type = type->scalar,
      .leaf = leaf,
      .legal = operand->takes_constant ? operand->constants : type->values,
      .fault = kind_fault(arena, operand, is_argument, leaf->kind)};
  if (is_argument &&
      properties_have(intrinsic->properties, PROPERTY_RANGE, expected->index))
    check.verified = expected->parameter->type.values;
  if (check.fault || !type->scalar->is_integer)
    return check.fault;
  if (check.legal)
    try_set(&check);
  else
    try_whole_type(&check);
  return check.fault;
}
