// LLVM's inline asm differs from GCC's: outputs are results, a clobber is a
// constraint, and there is no "+". A read-write operand is an output and a
// further input that is tied to it. Those come last, which keeps the numbering.
#include "query/list_asm.h"

#include "base/text.h"
#include "lower/inline_asm.h"
#include "lower/ir.h"

// The type that a constraint's register holds.
static const char *asm_type(const AsmOperand *bound) {
  const Type *type = &bound->piece.operand->type;
  switch (bound->constraint[strspn(bound->constraint, "=+&")]) {
  case 'h':
    return "i16";
  case 'f':
    return "float";
  case 'd':
    return "double";
  case 'l':
    return type->kind == TYPE_POINTER && !type->space ? "ptr" : "i64";
  case 'n': // llc would sign-extend a narrower type, and print `true` as -1.
    return type->scalar->bits > 32 ? "i64" : "i32";
  default:
    return "i32";
  }
}

static json_t *options_offset(const Variant *variant,
                              const InlineAsm *statement) {
  return variant->options ? json_integer((json_int_t)statement->options_offset)
                          : NULL;
}

json_t *list_asm_json(Arena *arena, const Variant *variant) {
  if (!variant->has_wrapper)
    return json_null();
  InlineAsm statement = inline_asm_of(arena, variant, '$');
  Strings constraints = {0}, results = {0}, parameters = {0};
  Strings result_names = {0}, parameter_names = {0};
  VEC_EACH_REF(const AsmOperand *, bound, statement.operands) {
    VEC_PUSH(arena, &constraints,
             text_replace(arena, bound->constraint, "+", "="));
    const Operand *operand = bound->piece.operand;
    bool is_result = operand_is_output(operand);
    VEC_PUSH(arena, is_result ? &results : &parameters, asm_type(bound));
    VEC_PUSH(arena, is_result ? &result_names : &parameter_names,
             operand->name);
  }
  VEC_EACH_REF(const AsmOperand *, bound, statement.operands) {
    if (bound->piece.operand->access != ACCESS_INOUT)
      continue;
    VEC_PUSH(arena, &constraints, text_format(arena, "%u", bound_index));
    VEC_PUSH(arena, &parameters, asm_type(bound));
    VEC_PUSH(arena, &parameter_names, bound->piece.operand->name);
  }
  if (statement.clobbers_memory)
    VEC_PUSH(arena, &constraints, "~{memory}");
  // clang-format off
  return json_pack("{ss ss ss so sb sb so so so*}",
      "template", statement.text,
      "constraints", text_join(arena, constraints, ","),
      "result", ir_return_type(arena, results),
      "parameters", json_of_strings(parameters),
      "side_effects", statement.has_side_effects,
      "convergent", (variant->effects & EFFECT_CONVERGENT) != 0,
      "result_operands", json_of_strings(result_names),
      "parameter_operands", json_of_strings(parameter_names),
      "options_offset", options_offset(variant, &statement));
  // clang-format on
}
