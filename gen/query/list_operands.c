#include "query/list_operands.h"
#include "base/json.h"

static const char *values_text(Arena *arena, const IntegerSet *values) {
  return values ? integer_set_text(arena, values) : NULL;
}

static json_t *set_json(const IntegerSet *set) {
  if (!set)
    return NULL;
  json_t *json = json_pack("{sI sI}", "low", (json_int_t)set->low, "high",
                           (json_int_t)set->high);
  if (set->step != 0) {
    json_object_set_new(json, "step", json_integer(set->step));
    return json;
  }
  json_t *listed = json_array();
  VEC_EACH(int64_t, value, set->listed) {
    json_array_append_new(listed, json_integer(value));
  }
  json_object_set_new(json, "list", listed);
  return json;
}

// The parts of the `type` string.
static json_t *type_json(const Type *type) {
  switch (type->kind) {
  case TYPE_POINTER:
    return json_pack("{ss ss? si si}", "kind", "pointer", "space",
                     type->space ? type->space->name : NULL, "addrspace",
                     type_addrspace(type), "bits", type_address_bits(type));
  case TYPE_SYMBOL:
    return json_pack("{ss}", "kind", "symbol");
  case TYPE_IMMEDIATE:
  case TYPE_REGISTER:
    break;
  }
  // clang-format off
  return json_pack("{ss ss si ss so*}",
      "kind", type->kind == TYPE_IMMEDIATE ? "immediate" : "register",
      "scalar", type->scalar->name,
      "bits", type->scalar->bits,
      "ir_type", type->scalar->ir_type,
      "length", type->length ? json_integer(type->length) : NULL);
  // clang-format on
}

static json_t *operand_json(Arena *arena, const Operand *operand) {
  static const char *const accesses[] = {
      [ACCESS_IN] = "in", [ACCESS_OUT] = "out", [ACCESS_INOUT] = "inout"};
  const Type *type = &operand->type;
  const char *constants = values_text(arena, operand->constants);
  const char negation[] = {operand->negation, '\0'};
  // clang-format off
  json_t *json = json_pack("{ss ss sb ss* ss* ss ss* ss* so* so* so* so* so*}",
      "name", operand->name,
      "type", type_name(arena, type),
      "result", operand_is_output(operand),
      "points_to", type->points_to ? type->points_to->name : NULL,
      "values", values_text(arena, type->values),
      "access", accesses[operand->access],
      "constants", operand->takes_constant && !constants ? "any" : constants,
      "negation", *negation ? negation : NULL,
      "address_bits", type->address_bits ? json_integer(type->address_bits)
                                         : NULL,
      "handle", type->is_handle ? json_true() : NULL,
      "sink", operand->takes_sink ? json_true() : NULL,
      "value_set", set_json(type->values),
      "constant_set", set_json(operand->constants));
  // clang-format on
  if (operand->suffixes)
    json_object_set_new(json, "suffixes", json_of_strings(*operand->suffixes));
  json_object_update_new(json, type_json(type));
  return json;
}

json_t *list_operands_json(Arena *arena, const Variant *variant) {
  json_t *operands = json_array();
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    json_array_append_new(operands, operand_json(arena, operand));
  }
  return operands;
}

json_t *list_effects_json(const Variant *variant) {
  json_t *reads = json_array(), *writes = json_array();
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    if (operand->is_read)
      json_array_append_new(reads, json_string(operand->name));
    if (operand->is_written)
      json_array_append_new(writes, json_string(operand->name));
  }
  unsigned effects = variant->effects;
  // clang-format off
  return json_pack("{sb sb so so sb sb sb sb sb}",
      "pure", effects_are_pure(effects),
      "fence", (effects & EFFECT_FENCE) != 0,
      "reads", reads,
      "writes", writes,
      "state", (effects & EFFECT_STATE) != 0,
      "convergent", (effects & EFFECT_CONVERGENT) != 0,
      "noreturn", (effects & EFFECT_NORETURN) != 0,
      "reads_carry", (effects & EFFECT_READS_CARRY) != 0,
      "writes_carry", (effects & EFFECT_WRITES_CARRY) != 0);
  // clang-format on
}
