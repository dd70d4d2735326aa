#include "verify/llvm/selection_expect.h"

#include "base/text.h"
#include "llvm/patterns.h"

#include <inttypes.h>

// The number of operands that may be constants, as docs/tablegen.md promises,
// and the most patterns that a fragment can have for one binding.
enum { OPERANDS_WITH_CONSTANTS = 4, MOST_WAYS = 256 };

static bool is_wide(const Type *type) {
  return type->kind == TYPE_REGISTER &&
         type->scalar->bits > WIDEST_REGISTER_BITS;
}

uint32_t registers_of(const Type *type) {
  if (is_wide(type))
    return (uint32_t)type->scalar->bits / WIDEST_REGISTER_BITS;
  return type->length > 0 ? type->length : 1;
}

const char *register_label(Arena *arena, const Operand *operand,
                           uint32_t part) {
  return operand->type.length > 0 || is_wide(&operand->type)
             ? text_format(arena, "%s[%" PRIu32 "]", operand->name, part)
             : operand->name;
}

int64_t with_sign(const ScalarType *type, int64_t value) {
  if (type->bits >= WIDEST_REGISTER_BITS)
    return value;
  int64_t size = INT64_C(1) << type->bits;
  int64_t low_bits = (int64_t)((uint64_t)value % (uint64_t)size);
  return low_bits < size / 2 ? low_bits : low_bits - size;
}

static const char *type_of_register(Arena *arena, const Type *type) {
  if (type->kind != TYPE_POINTER)
    return is_wide(type) ? "i64" : type->scalar->value_type;
  bool may_be_short = !type->address_bits && type->space && type->space->cvta;
  return may_be_short ? NULL
                      : text_format(arena, "i%d", type_address_bits(type));
}

static ExpectedLeaves leaves_for(Arena *arena, Parameters list,
                                 const Argument *arguments) {
  ExpectedLeaves leaves = {0};
  VEC_EACH_REF(const Parameter *, parameter, list) {
    const Argument *argument = &arguments[parameter_index];
    for (uint32_t part = 0; part < registers_of(&argument->type); part++) {
      ExpectedLeaf leaf = {parameter, parameter_index, argument,
                           .type = type_of_register(arena, &argument->type)};
      if (argument->operand)
        leaf.label =
            register_label(arena, argument->operand, parameter->element + part);
      VEC_PUSH(arena, &leaves, leaf);
    }
  }
  return leaves;
}

static void add_choice(ExpectedPattern *expected, ExpectedLeaf *leaf) {
  if (expected->way_count == MOST_WAYS)
    return;
  leaf->choice = expected->way_count;
  expected->way_count *= 2;
}

// The operand's leaf, if the call passes it as a type that LLVM can print.
static ExpectedLeaf *printable_leaf(ExpectedLeaves leaves,
                                    const Operand *operand) {
  const char *type = operand->type.scalar->value_type;
  bool is_printable = operand->type.scalar->is_integer ||
                      text_equal(type, "f32") || text_equal(type, "f64");
  VEC_EACH_REF(ExpectedLeaf *, leaf, leaves) {
    if (leaf->argument->operand == operand)
      return is_printable && leaf->argument->type.scalar &&
                     text_equal(leaf->type, type)
                 ? leaf
                 : NULL;
  }
  return NULL;
}

static void find_choices(ExpectedPattern *expected) {
  uint32_t count = 0;
  VEC_EACH_REF(const Operand *, operand, expected->binding->variant->operands) {
    ExpectedLeaf *leaf = operand_selects_constant(operand)
                             ? printable_leaf(expected->arguments, operand)
                             : NULL;
    // LLVM never leaves a constant on the left of a commutative operation.
    if (leaf && leaf->index == 0 &&
        properties_have(expected->binding->intrinsic->properties,
                        PROPERTY_COMMUTATIVE, 0))
      continue;
    if (leaf && count++ < OPERANDS_WITH_CONSTANTS)
      add_choice(expected, leaf);
  }
  VEC_EACH_REF(ExpectedLeaf *, leaf, expected->results) {
    if (!leaf->type)
      add_choice(expected, leaf);
  }
}

// Only a call with a chain can have a memory operand, which carries the address
// space.
static int demanded_addrspace(const ExpectedPattern *expected) {
  VEC_EACH(ExpectedLeaf, leaf, expected->arguments) {
    if (expected->has_chain && leaf.argument->type.kind == TYPE_POINTER &&
        (leaf.parameter->is_overloaded || leaf.parameter->is_matched))
      return type_addrspace(&leaf.argument->type);
  }
  return ANY_ADDRSPACE;
}

ExpectedPattern expect_pattern(Arena *arena, const Binding *binding) {
  const Intrinsic *intrinsic = binding->intrinsic;
  ExpectedPattern expected = {
      .binding = binding,
      .results = leaves_for(arena, intrinsic->results, binding->results),
      .arguments = leaves_for(arena, intrinsic->parameters, binding->arguments),
      .has_chain = properties_have(intrinsic->properties,
                                   PROPERTY_HAS_SIDE_EFFECTS, 0) ||
                   !properties_have(intrinsic->properties, PROPERTY_NO_MEM, 0),
      .way_count = 1};
  expected.is_node = expected.results.count > intrinsic->results.count ||
                     expected.arguments.count > intrinsic->parameters.count;
  expected.addrspace = demanded_addrspace(&expected);
  find_choices(&expected);
  return expected;
}
