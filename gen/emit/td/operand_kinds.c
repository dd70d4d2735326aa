// Chooses register classes, and writes the leaves that test constants.
#include "emit/td/operand_kinds.h"

#include "base/text.h"
#include "emit/td/layout.h"

#include <inttypes.h>

// Each choice doubles the number of instructions, so any further constants are
// loaded into registers.
enum { MAX_CONSTANT_CHOICES = 4 };
enum { SHORT_ADDRESS_BITS = 32 };

bool operand_is_address(const Variant *variant, const Operand *operand) {
  return shape_has_address(&variant->shape, operand) &&
         !operand->type.address_bits && !operand_is_output(operand);
}

// LLVM can print integer, f32 and f64 constants. The constant must have the
// operand's own type, or ptxas would read it as a different number.
static bool can_be_constant(const Binding *binding, const Operand *operand) {
  const Type *type = &operand->type;
  int index =
      operand_selects_constant(operand) ? parameter_of(binding, operand) : -1;
  if (index < 0 || !binding->arguments[index].type.scalar)
    return false;
  // LLVM moves the constant of a commutative operation to the right, and
  // rejects a pattern that expects it on the left.
  if (index == 0 &&
      properties_have(binding->intrinsic->properties, PROPERTY_COMMUTATIVE, 0))
    return false;
  const char *value_type = type->scalar->value_type;
  return text_equal(value_type,
                    binding->arguments[index].type.scalar->value_type) &&
         (type->scalar->is_integer || text_equal(value_type, "f32") ||
          text_equal(value_type, "f64"));
}

// llc has an option for short pointers, which applies to the spaces that a
// generic pointer can reach.
static bool has_either_width(const Type *type) {
  return type->kind == TYPE_POINTER && !type->address_bits && type->space &&
         type->space->cvta;
}

OperandKinds operand_kinds_of(Arena *arena, const Binding *binding,
                              Matchers matchers) {
  OperandKinds kinds = {arena, binding, matchers, .way = EVERY_WAY};
  uint32_t constants = 0;
  VEC_EACH_REF(const Operand *, operand, binding->variant->operands) {
    int result = result_of(binding, operand);
    if ((result >= 0 && has_either_width(&binding->results[result].type)) ||
        (can_be_constant(binding, operand) &&
         ++constants <= MAX_CONSTANT_CHOICES))
      VEC_PUSH(arena, &kinds.choices, operand);
  }
  return kinds;
}

static int choice_of(const OperandKinds *kinds, const Operand *operand) {
  VEC_EACH(const Operand *, choice, kinds->choices) {
    if (choice == operand)
      return (int)choice_index;
  }
  return -1;
}

bool kinds_have_choice(const OperandKinds *kinds, const Operand *operand) {
  return choice_of(kinds, operand) >= 0;
}

static const char *choice_variable(Arena *arena, const Operand *operand) {
  return text_concat(arena, operand->name,
                     operand_is_output(operand) ? "_is_short" : "_is_imm");
}

Strings choice_loops(const OperandKinds *kinds) {
  Arena *arena = kinds->arena;
  Strings loops = {0};
  VEC_EACH(const Operand *, operand, kinds->choices) {
    VEC_PUSH(arena, &loops,
             text_concat(arena, choice_variable(arena, operand),
                         " = [false, true]"));
  }
  return loops;
}

static const char *choose(const OperandKinds *kinds, int choice,
                          const char *yes, const char *no) {
  if (kinds->way != EVERY_WAY)
    return (unsigned)kinds->way & (1U << choice) ? yes : no;
  return text_format(
      kinds->arena, "!if(" ALIGN "%s" COMMA "%s" COMMA "%s" CLOSE ")",
      choice_variable(kinds->arena, kinds->choices.items[choice]), yes, no);
}

const char *way_suffix(const OperandKinds *kinds) {
  if (kinds->way == ANY_WAY)
    return "";
  bool is_pasted = kinds->way == EVERY_WAY;
  Buffer suffix = {.arena = kinds->arena};
  VEC_EACH(const Operand *, operand, kinds->choices) {
    const char *quote = is_pasted ? "\"" : "";
    const char *gap = operand_index == 0 ? "_" : "";
    bool is_pointer = operand_is_output(operand);
    buffer_puts(&suffix, is_pasted ? " #" BREAK : "");
    buffer_puts(&suffix,
                choose(kinds, (int)operand_index,
                       text_format(kinds->arena, "%s%s%c%s", quote, gap,
                                   is_pointer ? 's' : 'i', quote),
                       text_format(kinds->arena, "%s%s%c%s", quote, gap,
                                   is_pointer ? 'l' : 'r', quote)));
  }
  return buffer_text(&suffix);
}

// `Imm` is sign-extended, so it must be masked to equal a value that has the
// type's top bit.
static const char *immediate_like(Arena *arena, const ScalarType *type,
                                  int64_t value) {
  if (sign_extended(type, value) == value)
    return "Imm";
  return text_format(arena, "(Imm & 0x%" PRIx64 ")",
                     (UINT64_C(1) << type->bits) - 1);
}

static const char *range_test(Arena *arena, const char *imm,
                              const IntegerSet *values) {
  const char *bounds = text_format(arena, "%s <= %" PRId64, imm, values->high);
  // A masked value is never negative, so a lower bound of 0 needs no test.
  if (values->low != 0 || text_equal(imm, "Imm"))
    bounds =
        text_format(arena, "%s >= %" PRId64 " && %s", imm, values->low, bounds);
  if (values->step == 1)
    return bounds;
  if (values->low % values->step != 0)
    imm = text_format(
        arena, "(%s %c %" PRIu64 ")", imm, values->low < 0 ? '+' : '-',
        values->low < 0 ? 0 - (uint64_t)values->low : (uint64_t)values->low);
  return text_format(arena, "%s && %s %% %" PRId64 " == 0", bounds, imm,
                     values->step);
}

static const char *equality_test(Arena *arena, const ScalarType *type,
                                 int64_t value) {
  return text_format(arena, "%s == %" PRId64,
                     immediate_like(arena, type, value), value);
}

// C++ that tests `Imm` for the values.
static const char *immediate_test(Arena *arena, const ScalarType *type,
                                  const IntegerSet *values) {
  Strings tests = {0};
  VEC_EACH(int64_t, value, values->listed) {
    VEC_PUSH(arena, &tests, equality_test(arena, type, value));
  }
  if (values->step == 0)
    return text_join(arena, tests, " || ");
  if ((uint64_t)values->high - (uint64_t)values->low == (uint64_t)values->step)
    return text_format(arena, "%s || %s",
                       equality_test(arena, type, values->low),
                       equality_test(arena, type, values->high));
  const char *imm = immediate_like(arena, type, values->high);
  if (values->low >= 0 || text_equal(imm, "Imm"))
    return range_test(arena, imm, values);
  return text_format(arena, "(%s) || (%s)", range_test(arena, "Imm", values),
                     range_test(arena, imm, values));
}

// LLVM prints constants as signed, and ptxas rejects -32768 where it wants
// 32768. In place of a register it accepts either, which llc relies on.
static bool prints_unsigned(const Operand *operand) {
  const ScalarType *type = operand->type.scalar;
  bool is_immediate = operand->type.kind == TYPE_IMMEDIATE;
  const IntegerSet *values =
      is_immediate ? operand->type.values : operand->constants;
  if (!type->is_integer || type->bits >= HALF_BITS)
    return false;
  if (!values)
    return type->bits == 1 || (is_immediate && !type->is_signed);
  return values->low >= 0 && sign_extended(type, values->high) != values->high;
}

// Whether some instruction of the binding prints the operand as a constant.
static bool may_print_constant(const OperandKinds *kinds,
                               const Operand *operand) {
  return operand->type.kind == TYPE_IMMEDIATE
             ? !type_is_fixed(&operand->type)
             : operand_selects_constant(operand) &&
                   kinds_have_choice(kinds, operand);
}

bool kinds_need_zero_extend(const OperandKinds *kinds) {
  VEC_EACH_REF(const Operand *, operand, kinds->binding->variant->operands) {
    if (may_print_constant(kinds, operand) && prints_unsigned(operand))
      return true;
  }
  return false;
}

bool kinds_take_any_constant(const OperandKinds *kinds) {
  VEC_EACH(const Operand *, operand, kinds->choices) {
    if (operand_is_output(operand) || operand->constants)
      return false;
  }
  return kinds->choices.count > 0 && !kinds_need_zero_extend(kinds);
}

// Whether a Range property makes LLVM's verifier reject every value that the
// immediate does not allow.
static bool is_verified(const Binding *binding, const Operand *operand,
                        uint32_t index) {
  const Intrinsic *intrinsic = binding->intrinsic;
  const IntegerSet *values = operand->type.values;
  return properties_have(intrinsic->properties, PROPERTY_RANGE, index) &&
         !integer_set_has_holes(values) &&
         integer_set_equal(values,
                           intrinsic->parameters.items[index].type.values);
}

static bool is_imm_arg(const Binding *binding, const Operand *operand) {
  return properties_have(binding->intrinsic->properties, PROPERTY_IMM_ARG,
                         (uint32_t)parameter_of(binding, operand));
}

// The values that the pattern must test the constant for, or NULL.
static const IntegerSet *tested_values(const Binding *binding,
                                       const Operand *operand) {
  const Type *type = &operand->type;
  const IntegerSet *values = operand->constants;
  if (type->kind == TYPE_IMMEDIATE && type->values &&
      !is_verified(binding, operand, (uint32_t)parameter_of(binding, operand)))
    values = type->values;
  bool is_any_bit = values && type->scalar->bits == 1 && values->low == 0 &&
                    values->high == 1;
  return is_any_bit ? NULL : values;
}

const char *constant_leaf(const OperandKinds *kinds, const Operand *operand) {
  Arena *arena = kinds->arena;
  const ScalarType *scalar = operand->type.scalar;
  if (!may_print_constant(kinds, operand) || !scalar->is_integer)
    return NULL;
  bool is_argument = is_imm_arg(kinds->binding, operand);
  const IntegerSet *tested = tested_values(kinds->binding, operand);
  const char *transform =
      prints_unsigned(operand)
          ? text_concat(arena, COMMA, kinds->matchers.zero_extend)
          : "";
  if (tested)
    return text_format(arena, HANG "%s<%s" COMMA "\"return %s;\"%s" CLOSE ">",
                       is_argument ? "TImmLeaf" : "ImmLeaf", scalar->value_type,
                       immediate_test(arena, scalar, tested), transform);
  return *transform
             ? text_format(arena, HANG "PatLeaf<(%s %s), \"\"%s" CLOSE ">",
                           scalar->value_type, is_argument ? "timm" : "imm",
                           transform)
             : NULL;
}

static DagOperand constant_operand(const OperandKinds *kinds,
                                   const Operand *operand) {
  const ScalarType *scalar = operand->type.scalar;
  const char *class = text_concat(kinds->arena, scalar->value_type, "imm");
  const char *leaf = constant_leaf(kinds, operand);
  if (leaf)
    return (DagOperand){class, map_get(kinds->matchers.leaves, leaf), NULL};
  if (!scalar->is_integer)
    return (DagOperand){class, "fpimm", scalar->value_type};
  return (DagOperand){class,
                      is_imm_arg(kinds->binding, operand) ? "timm" : "imm",
                      scalar->value_type};
}

// Returns the operand class that holds either a register of the type or a
// constant.
static const char *either_class(Arena *arena, const ScalarType *scalar) {
  enum { WORD_BITS = 32 };
  return scalar->bits == WORD_BITS
             ? "B32Op"
             : text_format(arena, "%sRT.RegOrImm",
                           text_upper(arena, scalar->value_type));
}

static DagOperand integer_register(Arena *arena, int bits) {
  return (DagOperand){text_format(arena, "B%d", bits),
                      text_format(arena, "i%d", bits), NULL};
}

static DagOperand pointer_operand(const OperandKinds *kinds,
                                  const Operand *operand, const Type *type) {
  if (operand_is_address(kinds->binding->variant, operand))
    return (DagOperand){"ADDR", "addr", NULL};
  if (!has_either_width(type))
    return integer_register(kinds->arena, type_address_bits(type));
  // A result needs a register class, so its width is a choice.
  return choice_of(kinds, operand) >= 0
             ? integer_register(kinds->arena, GENERIC_ADDRESS_BITS)
             : (DagOperand){"Operand<pAny>", "iPTR", NULL};
}

static DagOperand usual_operand(const OperandKinds *kinds,
                                const Operand *operand, const Type *type) {
  switch (type->kind) {
  case TYPE_POINTER:
    return pointer_operand(kinds, operand, type);
  case TYPE_IMMEDIATE:
    return constant_operand(kinds, operand);
  case TYPE_REGISTER:
  case TYPE_SYMBOL: // No intrinsic takes one.
    break;
  }
  int bits = type_is_halved(type) ? HALF_BITS : type->scalar->bits;
  return (DagOperand){text_format(kinds->arena, "B%d", bits),
                      register_value_type(type), NULL};
}

DagOperand dag_operand_of(const OperandKinds *kinds, const Operand *operand,
                          const Type *type) {
  DagOperand usual = usual_operand(kinds, operand, type);
  int choice = choice_of(kinds, operand);
  if (choice < 0)
    return usual;
  if (kinds->way == ANY_WAY)
    return (DagOperand){either_class(kinds->arena, type->scalar), usual.leaf,
                        NULL};
  DagOperand other = type->kind == TYPE_POINTER
                         ? integer_register(kinds->arena, SHORT_ADDRESS_BITS)
                         : constant_operand(kinds, operand);
  return (DagOperand){choose(kinds, choice, other.class, usual.class),
                      choose(kinds, choice, other.leaf, usual.leaf),
                      other.type};
}
