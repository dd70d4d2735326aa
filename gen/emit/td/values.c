// Counts and types the registers behind an intrinsic's parameters and results.
#include "emit/td/values.h"

#include "base/text.h"
#include "lower/ir.h"

#include <limits.h>

bool type_is_byte(const Type *type) {
  return type->kind == TYPE_IMMEDIATE && type->scalar->bits == CHAR_BIT;
}

static bool needs_lowering(const Argument *arguments, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (type_is_split(&arguments[i].type))
      return true;
  return false;
}

bool binding_needs_node(const Binding *binding) {
  const Intrinsic *intrinsic = binding->intrinsic;
  return needs_lowering(binding->results, intrinsic->results.count) ||
         needs_lowering(binding->arguments, intrinsic->parameters.count);
}

const char *node_record(Arena *arena, const Intrinsic *intrinsic) {
  return text_format(arena, "%s_node", intrinsic_enumerator(intrinsic));
}

const char *node_opcode(Arena *arena, const Intrinsic *intrinsic) {
  return text_format(arena, "NVPTXISD::%s",
                     text_upper(arena, intrinsic_enumerator(intrinsic)));
}

static uint32_t count_values(const Argument *arguments, uint32_t count) {
  uint32_t total = 0;
  for (uint32_t i = 0; i < count; i++)
    total += count_registers(&arguments[i].type);
  return total;
}

uint32_t count_pattern_operands(const Binding *binding) {
  return count_values(binding->arguments, binding->intrinsic->parameters.count);
}

uint32_t count_pattern_results(const Binding *binding) {
  return count_values(binding->results, binding->intrinsic->results.count);
}

static int find_operand(const Argument *arguments, uint32_t count,
                        const Operand *operand) {
  for (uint32_t i = 0; i < count; i++)
    if (arguments[i].operand == operand)
      return (int)i;
  return -1;
}

int parameter_of(const Binding *binding, const Operand *operand) {
  return find_operand(binding->arguments, binding->intrinsic->parameters.count,
                      operand);
}

int result_of(const Binding *binding, const Operand *operand) {
  return find_operand(binding->results, binding->intrinsic->results.count,
                      operand);
}

int64_t sign_extended(const ScalarType *type, int64_t value) {
  if (type->bits >= HALF_BITS)
    return value;
  uint64_t sign = UINT64_C(1) << (type->bits - 1);
  return (int64_t)((((uint64_t)value & (2 * sign - 1)) ^ sign) - sign);
}

bool binding_is_convergent(const Binding *binding) {
  return (binding->variant->effects & EFFECT_CONVERGENT) ||
         properties_have(binding->intrinsic->properties, PROPERTY_CONVERGENT,
                         0);
}

bool intrinsic_has_chain(const Intrinsic *intrinsic) {
  return !properties_have(intrinsic->properties, PROPERTY_NO_MEM, 0) ||
         properties_have(intrinsic->properties, PROPERTY_HAS_SIDE_EFFECTS, 0);
}

int tested_pointer(const Intrinsic *intrinsic) {
  VEC_EACH_REF(const Parameter *, parameter, intrinsic->parameters) {
    if (parameter->type.kind == TYPE_POINTER &&
        (parameter->is_overloaded || parameter->is_matched))
      return intrinsic_has_chain(intrinsic) ? (int)parameter_index : -1;
  }
  return -1;
}

int tested_addrspace(const Binding *binding) {
  int index = tested_pointer(binding->intrinsic);
  return index < 0 ? -1 : type_addrspace(&binding->arguments[index].type);
}

const char *register_value_type(const Type *type) {
  return type_is_halved(type) ? "i64" : type->scalar->value_type;
}
