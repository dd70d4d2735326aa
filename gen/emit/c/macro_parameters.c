#include "emit/c/macro_parameters.h"

#include "base/text.h"
#include "emit/c/assembly.h"
#include "emit/c/support.h"

#include <inttypes.h>

#define AS_IT_IS "0"

// "BITS" if any value of the right size may stand for an element, "PACKED" if
// C holds only the bits of its floats, and else "ARRAY".
static const char *array_kind(const ScalarType *scalar) {
  if (!text_starts_with(scalar->c_type, "uint"))
    return "ARRAY";
  if (!scalar->is_integer)
    return "PACKED";
  return scalar->name[0] == 'b' ? "BITS" : "ARRAY";
}

const char *type_in_body(Arena *arena, const CParameter *parameter) {
  const ScalarType *scalar = parameter->operand->type.scalar;
  if (parameter->length == 0 || text_equal(array_kind(scalar), "ARRAY"))
    return parameter->type;
  return text_format(arena, "ptxspec_bits%d", scalar->bits);
}

static const char *kind_of(Arena *arena, const CParameter *parameter) {
  const Operand *operand = parameter->operand;
  if (parameter->length > 0)
    return text_format(arena, "PTXSPEC_%s(%u)",
                       array_kind(operand->type.scalar), parameter->length);
  bool is_shared = is_shared_space(operand->type.space) ||
                   is_shared_space(operand->type.points_to);
  return is_shared && !operand_is_output(operand) ? "PTXSPEC_SHARED" : AS_IT_IS;
}

Strings parameter_kinds(Arena *arena, const Signature *signature) {
  Strings kinds = {0};
  bool adapts_any = false;
  VEC_EACH_REF(const CParameter *, parameter, signature->parameters) {
    VEC_PUSH(arena, &kinds, kind_of(arena, parameter));
    adapts_any |= !text_equal(VEC_LAST(kinds), AS_IT_IS);
  }
  return adapts_any ? kinds : (Strings){0};
}

static const char *integer_literal(Arena *arena, int64_t value) {
  // INT64_MIN cannot be a negated literal, since its magnitude fits no signed
  // type.
  return value == INT64_MIN ? "(-9223372036854775807 - 1)"
                            : text_format(arena, "%" PRId64, value);
}

// "low, high, step".
static const char *range_text(Arena *arena, const IntegerSet *values) {
  return text_format(arena, "%s, %s, %" PRId64,
                     integer_literal(arena, values->low),
                     integer_literal(arena, values->high), values->step);
}

static const char *membership_test(Arena *arena, const char *variable,
                                   const IntegerSet *values) {
  if (values->step != 0)
    return text_format(arena, "PTXSPEC_IN(%s, %s)", variable,
                       range_text(arena, values));
  Strings tests = {0};
  VEC_EACH(int64_t, value, values->listed) {
    VEC_PUSH(arena, &tests,
             text_format(arena, "%s == %s", variable,
                         integer_literal(arena, value)));
  }
  return text_join(arena, tests, " ||\n       ");
}

static const char *complaint(Arena *arena, const Operand *operand,
                             const IntegerSet *values) {
  return text_concat(arena, "\"", operand->name, " must be in ",
                     integer_set_text(arena, values), "\"");
}

static const char *immediate_parameter(Arena *arena, const Operand *operand,
                                       const char *variable, uint32_t index) {
  IntegerSet values = immediate_values(&operand->type);
  if (values.low == INT64_MIN && values.high == INT64_MAX && values.step == 1)
    return text_format(arena, "PTXSPEC_ANY_IMM(%u, %s)", index, variable);
  bool is_range = values.step != 0;
  return text_format(arena, "PTXSPEC_%s(%u, %s, %s, %s)",
                     is_range ? "IMM" : "IMM_IF", index, variable,
                     is_range ? range_text(arena, &values)
                              : membership_test(arena, variable, &values),
                     complaint(arena, operand, &values));
}

static const char *register_parameter(Arena *arena, const Variant *variant,
                                      const CParameter *parameter,
                                      const char *variable) {
  const Operand *operand = parameter->operand;
  const char *type = type_in_body(arena, parameter);
  if (operand_keeps_constant(variant, operand))
    return text_concat(
        arena, "PTXSPEC_EITHER(", type, ", ", variable, ",\n       ",
        membership_test(arena, text_concat(arena, variable, "constant"),
                        operand->constants),
        ",\n       ", complaint(arena, operand, operand->constants), ")");
  if (operand_is_output(operand))
    type = c_declaration(arena, type, "*");
  else if (parameter->length > 0)
    type = text_concat(arena, "const ", type, " *");
  const char *kind = kind_of(arena, parameter);
  return text_equal(kind, AS_IT_IS)
             ? text_concat(arena, "PTXSPEC_ARG(", type, ", ", variable, ")")
             : text_concat(arena, "PTXSPEC_ARG_AS(", kind, ", ", type, ", ",
                           variable, ")");
}

static bool is_immediate(const Signature *signature, uint32_t index) {
  return signature->parameters.items[index].operand->type.kind ==
         TYPE_IMMEDIATE;
}

Strings macro_parameters(Arena *arena, const Signature *signature) {
  Strings parameters = {0};
  if (signature->takes_options)
    VEC_PUSH(arena, &parameters, "PTXSPEC_OPTIONS");
  uint32_t immediates = 0;
  VEC_EACH_REF(const CParameter *, parameter, signature->parameters) {
    const char *variable = body_variable(arena, signature, parameter->name);
    VEC_PUSH(arena, &parameters,
             is_immediate(signature, parameter_index)
                 ? immediate_parameter(arena, parameter->operand, variable,
                                       immediates++)
                 : register_parameter(arena, signature->variant, parameter,
                                      variable));
  }
  return parameters;
}

// The preprocessor also splits at the commas of a template's arguments. So the
// last run of immediates is taken as all that lies between its neighbours.
Strings immediate_arguments(Arena *arena, const Signature *signature) {
  uint32_t count = signature->parameters.count, end = count;
  while (end > 0 && !is_immediate(signature, end - 1))
    end--;
  uint32_t start = end;
  // PTXSPEC_BUT_LAST handles only lists of up to LONGEST_LIST arguments.
  while (start > 0 && is_immediate(signature, start - 1) &&
         (end == count || count - start < LONGEST_LIST))
    start--;

  Strings picks = {0};
  uint32_t shift = signature->takes_options;
  for (uint32_t i = 0; i < start; i++)
    if (is_immediate(signature, i))
      VEC_PUSH(arena, &picks,
               text_format(arena, "PTXSPEC_AT_%u(__VA_ARGS__, ~)", i + shift));
  if (start == end)
    return picks;
  const char *run =
      start + shift == 0
          ? "__VA_ARGS__"
          : text_format(arena, "PTXSPEC_DROP_%u(__VA_ARGS__)", start + shift);
  for (uint32_t i = end; i < count; i++)
    run = text_format(arena, "PTXSPEC_BUT_LAST(%s)", run);
  VEC_PUSH(arena, &picks, run);
  return picks;
}
