#include "emit/tests/constants.h"

#include "base/text.h"
#include "emit/tests/draft.h"
#include "lower/ir.h"

#include <inttypes.h>

// No algebraic simplification applies to these values, so llc keeps the
// instruction.
enum { SAMPLE_INTEGER = 6 };
// It is below 1, since an instruction may take only a fraction.
#define SAMPLE_FLOAT "0.75"
#define SAMPLE_FLOAT_BITS INT64_C(0x3F400000)
#define SAMPLE_DOUBLE_BITS INT64_C(0x3FE8000000000000)

static uint32_t count_variable_inputs(const Variant *variant) {
  uint32_t count = 0;
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    count += operand_is_input(operand) && operand->type.kind != TYPE_IMMEDIATE;
  }
  return count;
}

// llc folds operations that it knows when all inputs are constant, rewrites
// plain arithmetic with a constant, and moves a constant to the right in a
// commutative operation.
static bool llc_may_rewrite(TestCase test, const Operand *operand) {
  bool is_pure = effects_are_pure(test.variant->effects);
  if (!test.binding)
    return is_pure;
  if (properties_have(test.binding->intrinsic->properties, PROPERTY_COMMUTATIVE,
                      0) &&
      test.binding->arguments[0].operand == operand)
    return true;
  return is_pure && !test_is_exact(test) &&
         count_variable_inputs(test.variant) == 1;
}

// PTX has no syntax for constants of half-precision or packed types.
static bool has_constants(const ScalarType *type) {
  return type->is_integer || (type->bits >= 32 && type->ir_type[0] != '<');
}

static int64_t sample_bits(const Operand *operand, bool is_float) {
  int bits = operand->type.scalar->bits;
  if (is_float)
    return bits == 32 ? SAMPLE_FLOAT_BITS : SAMPLE_DOUBLE_BITS;
  if (operand->constants)
    return operand->constants->high;
  return bits == 1 ? 1 : SAMPLE_INTEGER;
}

TestConstant test_constant(Arena *arena, TestCase test, const Operand *operand,
                           const Type *type) {
  const ScalarType *own = operand->type.scalar, *passed = type->scalar;
  if (!operand_selects_constant(operand) || !passed || !has_constants(own) ||
      !has_constants(passed) || (operand->constants && !passed->is_integer) ||
      llc_may_rewrite(test, operand))
    return (TestConstant){0};
  bool is_float = !own->is_integer || !passed->is_integer;
  int64_t value = sample_bits(operand, is_float);
  Strings choices = {0};
  if (is_float)
    VEC_PUSH(arena, &choices,
             text_format(arena, "0%c%" PRIX64, own->bits == 32 ? 'f' : 'd',
                         (uint64_t)value));
  if (own->is_integer || passed->is_integer || !test.binding)
    VEC_PUSH(arena, &choices, integer_pattern(arena, own, value));
  // LLVM's hand-written patterns may print the constant in hexadecimal, or load
  // it into a register.
  if (!test_is_exact(test) && !is_float)
    VEC_PUSH(arena, &choices,
             text_format(arena, "0x%" PRIX64 "U", (uint64_t)value));
  if (!test_is_exact(test))
    VEC_PUSH(arena, &choices, "%[a-z]+[0-9]+");
  return (TestConstant){passed->is_integer ? ir_integer(arena, passed, value)
                                           : SAMPLE_FLOAT,
                        as_check_text(arena, text_join(arena, choices, "|"))};
}
