// Counts and types the registers behind an intrinsic's parameters and results.
#include "emit/td/values.h"

#include "base/text.h"
#include "lower/ir.h"

#include <limits.h>

bool type_is_byte(const Type *type) {
  return type->scalar && type->scalar->bits == CHAR_BIT;
}

static bool needs_lowering(const Parameter *parameters, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    const Type *type = &parameters[i].type;
    if (type->length > 0 || type_is_halved(type))
      return true;
  }
  return false;
}

bool intrinsic_needs_node(const Intrinsic *intrinsic) {
  return needs_lowering(intrinsic->results.items, intrinsic->results.count) ||
         needs_lowering(intrinsic->parameters.items,
                        intrinsic->parameters.count);
}

const char *node_record(Arena *arena, const Intrinsic *intrinsic) {
  return text_format(arena, "%s_node", intrinsic_enumerator(intrinsic));
}

uint32_t count_pattern_values(const Parameter *parameters, uint32_t count) {
  uint32_t total = 0;
  for (uint32_t i = 0; i < count; i++)
    total += count_registers(&parameters[i].type);
  return total;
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

int overloaded_addrspace(const Binding *binding) {
  VEC_EACH_REF(const Parameter *, parameter, binding->intrinsic->parameters) {
    const Operand *operand = binding->arguments[parameter_index].operand;
    if (parameter->is_overloaded && operand)
      return type_addrspace(&operand->type);
  }
  return -1;
}

const char *register_value_type(const Type *type) {
  return type_is_halved(type) ? "i64" : type->scalar->value_type;
}
