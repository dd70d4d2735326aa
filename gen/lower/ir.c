// Writes LLVM IR for the model's types, intrinsics and bindings.
#include "lower/ir.h"

#include "base/text.h"

#include <inttypes.h>

// No parameter can have this name, since theirs have no dot.
#define RESULT_VALUE "%call.result"

const Type *bound_type(const Binding *binding, uint32_t index) {
  return &binding->arguments[index].type;
}

const char *ir_parameter_type(Arena *arena, const Binding *binding,
                              uint32_t index) {
  return ir_type(arena, bound_type(binding, index));
}

const char *ir_return_type(Arena *arena, Strings types) {
  if (types.count < 2)
    return types.count == 0 ? "void" : types.items[0];
  return text_format(arena, "{ %s }", text_join(arena, types, ", "));
}

const char *ir_result_type(Arena *arena, const Binding *binding) {
  Strings types = {0};
  for (uint32_t i = 0; i < binding->intrinsic->results.count; i++)
    VEC_PUSH(arena, &types, ir_type(arena, &binding->results[i].type));
  return ir_return_type(arena, types);
}

const char *ir_integer(Arena *arena, const ScalarType *type, int64_t value) {
  if (type->bits == 1)
    return value ? "true" : "false";
  if (type->bits < 63 && value >= INT64_C(1) << (type->bits - 1))
    value -= INT64_C(1) << type->bits;
  return text_format(arena, "%" PRId64, value);
}

static void add_overloads(Buffer *name, Parameters parameters,
                          const Argument *arguments) {
  VEC_EACH_REF(const Parameter *, parameter, parameters) {
    const Type *type = &arguments[parameter_index].type;
    if (parameter->is_overloaded && type->scalar)
      buffer_printf(name, ".%s", type->scalar->value_type);
    else if (parameter->is_overloaded)
      buffer_printf(name, ".p%d", type_addrspace(type));
  }
}

const char *ir_callee(Arena *arena, const Binding *binding) {
  const Intrinsic *intrinsic = binding->intrinsic;
  Buffer name = {.arena = arena};
  buffer_puts(&name, intrinsic->name);
  add_overloads(&name, intrinsic->results, binding->results);
  add_overloads(&name, intrinsic->parameters, binding->arguments);
  return buffer_text(&name);
}

Bindings ir_overloads(Arena *arena, const Intrinsic *intrinsic) {
  Bindings overloads = {0};
  Strings callees = {0};
  VEC_EACH(const Binding *, binding, intrinsic->bindings) {
    strings_add(arena, &callees, ir_callee(arena, binding));
    if (callees.count > overloads.count)
      VEC_PUSH(arena, &overloads, binding);
  }
  return overloads;
}

static const char *named_value(Arena *arena, const Binding *binding,
                               uint32_t index) {
  return text_concat(arena, ir_parameter_type(arena, binding, index), " %",
                     binding->intrinsic->parameters.items[index].name);
}

const char *ir_declaration(Arena *arena, const Binding *binding) {
  Strings parameters = {0};
  for (uint32_t i = 0; i < binding->intrinsic->parameters.count; i++)
    VEC_PUSH(arena, &parameters, named_value(arena, binding, i));
  return text_format(arena, "declare %s @%s(%s)",
                     ir_result_type(arena, binding), ir_callee(arena, binding),
                     text_join(arena, parameters, ", "));
}

// Returns the member that is `places` positions below the highest, or the
// lowest member if there are too few.
static int64_t member_from_top(const IntegerSet *set, uint32_t places) {
  if (set->step == 0)
    return places < set->listed.count
               ? set->listed.items[set->listed.count - 1 - places]
               : set->low;
  int64_t value = set->high;
  for (; places > 0 && value > set->low; places--)
    value -= set->step;
  return value;
}

int64_t ir_sample_immediate(const Variant *variant, const Operand *operand) {
  uint32_t earlier = 0;
  VEC_EACH_REF(const Operand *, other, variant->operands) {
    if (other->type.kind != TYPE_IMMEDIATE)
      continue;
    if (text_equal(other->name, operand->name))
      break;
    earlier++;
  }
  if (operand->type.values)
    return member_from_top(operand->type.values, earlier);
  // Small and even, so that it suits an offset or a count of any width.
  return operand->type.scalar->bits == 1 ? 1 : 2 * (earlier % 60 + 1);
}

// A function cannot take metadata as a parameter, so a call has to supply a
// literal.
static bool is_metadata(const Type *type) {
  return type->scalar && text_equal(type->scalar->ir_type, "metadata");
}

static bool is_input(const Binding *binding, uint32_t index) {
  const Operand *operand = binding->arguments[index].operand;
  return operand && operand->type.kind != TYPE_IMMEDIATE &&
         !is_metadata(&operand->type);
}

int64_t ir_sample_number(const Binding *binding, uint32_t index) {
  const Parameter *parameter = &binding->intrinsic->parameters.items[index];
  const Argument *argument = &binding->arguments[index];
  if (parameter->is_constant)
    return argument->constant;
  if (argument->operand)
    return ir_sample_immediate(binding->variant, argument->operand);
  return parameter->type.values ? parameter->type.values->low : 0;
}

static const char *constant_argument(Arena *arena, const Binding *binding,
                                     uint32_t index) {
  const Type *type = bound_type(binding, index);
  if (type->kind == TYPE_POINTER)
    return "null";
  if (is_metadata(type))
    return "!{}";
  if (type->length > 1 || !type->scalar->is_integer)
    return "zeroinitializer";
  return ir_integer(arena, type->scalar, ir_sample_number(binding, index));
}

const char *ir_argument(Arena *arena, const Binding *binding, uint32_t index) {
  if (is_input(binding, index))
    return named_value(arena, binding, index);
  return text_concat(arena, ir_parameter_type(arena, binding, index), " ",
                     constant_argument(arena, binding, index));
}

Strings ir_inputs(Arena *arena, const Binding *binding) {
  Strings inputs = {0};
  for (uint32_t i = 0; i < binding->intrinsic->parameters.count; i++)
    if (is_input(binding, i))
      VEC_PUSH(arena, &inputs, named_value(arena, binding, i));
  return inputs;
}

const char *ir_call(Arena *arena, const Binding *binding) {
  Strings arguments = {0};
  for (uint32_t i = 0; i < binding->intrinsic->parameters.count; i++)
    VEC_PUSH(arena, &arguments, ir_argument(arena, binding, i));
  return text_concat(arena, "call ", ir_result_type(arena, binding), " @",
                     ir_callee(arena, binding), "(",
                     text_join(arena, arguments, ", "), ")");
}

void ir_define(Buffer *out, const char *name, const Binding *binding) {
  Arena *arena = out->arena;
  const char *result = ir_result_type(arena, binding);
  buffer_line(out, "define %s @%s(%s) {", result, name,
              text_join(arena, ir_inputs(arena, binding), ", "));
  if (binding->intrinsic->results.count == 0)
    buffer_line(out, "  %s\n  ret void\n}", ir_call(arena, binding));
  else
    buffer_line(out, "  %s = %s\n  ret %s %s\n}", RESULT_VALUE,
                ir_call(arena, binding), result, RESULT_VALUE);
}

Strings ir_plain_inputs(Arena *arena, const Variant *variant) {
  Strings inputs = {0};
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    Type type = type_in_llvm(operand->type);
    if (operand_is_input(operand) && type.kind != TYPE_IMMEDIATE)
      VEC_PUSH(
          arena, &inputs,
          text_format(arena, "%s %%%s", ir_type(arena, &type), operand->name));
  }
  return inputs;
}

Strings ir_plain_instructions(Arena *arena, const Variant *variant) {
  return text_split(arena, text_replace(arena, variant->ir, IR_SEPARATOR, "\n"),
                    '\n');
}

static bool continues_name(char c) {
  return is_word_char(c) || c == '.' || c == '-';
}

const char *ir_replace_value(Arena *arena, const char *ir, const char *name,
                             const char *replacement) {
  Buffer out = {.arena = arena};
  size_t size = strlen(name);
  for (const char *at = ir; *at; at++) {
    if (*at == '%' && text_starts_with(at + 1, name) &&
        !continues_name(at[size + 1])) {
      buffer_puts(&out, replacement);
      at += size;
    } else {
      buffer_putc(&out, *at);
    }
  }
  return buffer_text(&out);
}
