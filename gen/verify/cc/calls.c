#include "verify/cc/calls.h"

#include "base/text.h"
#include "model/spellings.h"

// Whether C holds the operand as a generic pointer.
static bool is_generic_in_c(const Operand *operand) {
  const Type *type = &operand->type;
  return type->kind == TYPE_POINTER && (!type->space || type->space->cvta);
}

static const char *documented_type(Arena *arena, const Operand *operand) {
  const Type *type = &operand->type;
  if (type->scalar)
    return type->scalar->c_type;
  if (!is_generic_in_c(operand))
    return text_format(arena, "uint%d_t", type_address_bits(type));
  bool is_const = operand->access == ACCESS_IN && !operand->is_written;
  return is_const ? "const void *" : "void *";
}

static void add_values(Arena *arena, Wrapper *wrapper, const Operand *operand) {
  CValue value = {operand, documented_type(arena, operand)};
  VEC_PUSH(arena, &wrapper->values, value);
  if (is_wide(operand))
    VEC_PUSH(arena, &wrapper->values, value);
}

static Wrapper *plain_wrapper(Arena *arena, const Variant *variant) {
  Wrapper *wrapper = NEW(arena, Wrapper);
  *wrapper = (Wrapper){.variant = variant,
                       .name = variant->c_name,
                       .mnemonic = variant->mnemonic,
                       .availability = variant->availability,
                       .is_function = true};
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    if (operand->access != ACCESS_IN)
      add_values(arena, wrapper, operand);
  }
  const Operand *sole =
      wrapper->values.count == 1 ? wrapper->values.items[0].operand : NULL;
  wrapper->returns_value =
      sole && sole->access == ACCESS_OUT && sole->type.length == 0;
  if (wrapper->returns_value)
    wrapper->values.count = 0;
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    if (operand->access != ACCESS_IN || type_is_fixed(&operand->type))
      continue;
    add_values(arena, wrapper, operand);
    wrapper->is_function &= operand->type.kind != TYPE_IMMEDIATE;
  }
  if (wrapper->returns_value)
    add_values(arena, wrapper, sole);
  return wrapper;
}

// The wrapper is given as many options as can be combined. The first option
// that is considered depends only on the variant's name, so that the variants
// of a form try different options.
static const Wrapper *with_options(Arena *arena, const Isa *isa,
                                   const Wrapper *plain) {
  const Variant *variant = plain->variant;
  const OptionTable *table = variant->options;
  Wrapper *wrapper = NEW(arena, Wrapper);
  *wrapper = *plain;
  uint32_t start = 0, count = 0;
  for (const char *at = variant->c_name; *at; at++)
    start += (unsigned char)*at;
  uint32_t *chosen = NEW_ARRAY(arena, uint32_t, table->list.count);
  bool *is_chosen = NEW_ARRAY(arena, bool, table->list.count);
  for (uint32_t i = 0; i < table->list.count; i++) {
    chosen[count] = (start + i) % table->list.count;
    const Variant *spelling =
        variant_with_options(arena, isa, variant, chosen, count + 1);
    if (!spelling || availability_is_empty(spelling->availability))
      continue;
    wrapper->availability = spelling->availability;
    is_chosen[chosen[count++]] = true;
  }
  wrapper->options = "";
  VEC_EACH(ModifierOption, option, table->list) {
    if (is_chosen[option_index])
      wrapper->options = text_concat(arena, wrapper->options, option.modifier);
  }
  int place = variant->option_offsets[table->list.items[0].position];
  wrapper->mnemonic = text_format(arena, "%.*s%s%s", place, variant->mnemonic,
                                  wrapper->options, variant->mnemonic + place);
  wrapper->name = text_concat(arena, variant->c_name, WITH_OPTIONS);
  wrapper->is_function = false;
  return wrapper;
}

Wrappers wrappers_of(Arena *arena, const Isa *isa, Variants variants) {
  Wrappers wrappers = {0};
  VEC_EACH(const Variant *, variant, variants) {
    if (!variant->has_wrapper)
      continue;
    const Wrapper *plain = plain_wrapper(arena, variant);
    VEC_PUSH(arena, &wrappers, plain);
    if (variant->options)
      VEC_PUSH(arena, &wrappers, with_options(arena, isa, plain));
  }
  return wrappers;
}

KernelPlace place_in_kernel(const Wrapper *wrapper, const Operand *operand,
                            uint32_t element) {
  uint32_t first = 0;
  while (wrapper->values.items[first].operand != operand)
    first++;
  if (operand->type.length == 0)
    return (KernelPlace){first + element, 0};
  return (KernelPlace){first,
                       (int64_t)element * operand->type.scalar->bits / 8};
}

// With no values in the spec, an immediate is any number that fits its bits.
static IntegerSet legal_values(const Type *type) {
  if (type->values)
    return *type->values;
  int spare_bits = 64 - type->scalar->bits;
  int64_t highest_signed = INT64_MAX >> spare_bits;
  bool uses_top_bit = !type->scalar->is_signed && spare_bits > 0;
  return (IntegerSet){.low = -highest_signed - 1,
                      .high = uses_top_bit ? (highest_signed * 2) + 1
                                           : highest_signed,
                      .step = 1};
}

static int64_t value_between(const IntegerSet *values, int64_t otherwise) {
  if (!integer_set_has_holes(values))
    return values->low > INT64_MIN ? values->low - 1 : otherwise;
  int64_t value = values->low;
  while (integer_set_contains(values, value))
    value++;
  return value;
}

int64_t trial_value(const Type *type, ImmediateTrial trial) {
  IntegerSet values = legal_values(type);
  int64_t ordinary = type->values ? values.high : values.high > 0;
  int bits = type->scalar->bits;
  switch (trial) {
  case TRIAL_TOP_BIT:
    if (bits < 64 && integer_set_contains(&values, INT64_C(1) << (bits - 1)))
      return INT64_C(1) << (bits - 1);
    return values.low < 0 ? values.low : ordinary;
  case TRIAL_ABOVE:
    return values.high < INT64_MAX ? values.high + 1 : ordinary;
  case TRIAL_BETWEEN:
    return value_between(&values, ordinary);
  case TRIAL_ORDINARY:
  case TRIAL_CONSTANT:
  case TRIAL_COUNT:
    break;
  }
  return ordinary;
}

// The first two integer inputs of 16 to 64 bits that have a restricted set of
// constants must keep a constant as a constant, unless a `despite` names them.
bool is_given_constant(const Wrapper *wrapper, const Operand *operand,
                       ImmediateTrial trial) {
  uint32_t count = 0;
  VEC_EACH(CValue, value, wrapper->values) {
    const Operand *other = value.operand;
    bool keeps = other->constants && other->access == ACCESS_IN &&
                 other->type.length == 0 && other->type.scalar &&
                 other->type.scalar->bits >= 16 && !is_wide(other) &&
                 !variant_overrules(wrapper->variant, other->name);
    count += keeps;
    if (other == operand)
      return trial == TRIAL_CONSTANT && keeps && count <= 2;
  }
  return false;
}

uint32_t count_varied(const Wrapper *wrapper, ImmediateTrial trial) {
  uint32_t count = 0;
  VEC_EACH(CValue, value, wrapper->values) {
    const Type *type = &value.operand->type;
    count += is_given_constant(wrapper, value.operand, trial);
    count += type->kind == TYPE_IMMEDIATE &&
             trial_value(type, trial) != trial_value(type, TRIAL_ORDINARY);
  }
  return count;
}
