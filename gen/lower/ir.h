// The one place that writes LLVM IR for the model: types, callees, declare
// lines and sample calls. Most take a binding, since the space of an overloaded
// pointer, and so the intrinsic's full name, differs from variant to variant.
#ifndef PTXSPEC_LOWER_IR_H
#define PTXSPEC_LOWER_IR_H

#include "base/buffer.h"
#include "model/model.h"

// An intrinsic's name without INTRINSIC_PREFIX.
static inline const char *short_name(const char *name) {
  return name + strlen(INTRINSIC_PREFIX);
}

// Its enumerator in llvm::Intrinsic: the record's name without "int_".
static inline const char *intrinsic_enumerator(const Intrinsic *intrinsic) {
  return intrinsic->record + strlen("int_");
}

// Whether two of the intrinsic's bindings differ in the constant at `index`.
static inline bool constant_varies(const Intrinsic *intrinsic, uint32_t index) {
  VEC_EACH(const Binding *, binding, intrinsic->bindings) {
    if (binding->arguments[index].constant !=
        intrinsic->bindings.items[0]->arguments[index].constant)
      return true;
  }
  return false;
}

// The type of the intrinsic's parameter at `index`, for this binding.
const Type *bound_type(const Binding *binding, uint32_t index);
const char *ir_parameter_type(Arena *arena, const Binding *binding,
                              uint32_t index);
// "void", one type, or "{ i32, i1 }".
const char *ir_return_type(Arena *arena, Strings types);
// The same for the results of a binding.
const char *ir_result_type(Arena *arena, const Binding *binding);
// An integer as IR writes it: "true", "128", "-1" for 32 set bits.
const char *ir_integer(Arena *arena, const ScalarType *type, int64_t value);

// The intrinsic's name, with a ".p3" or ".f32" for each overloaded type.
const char *ir_callee(Arena *arena, const Binding *binding);
// The intrinsic's first binding for each callee: one, unless it is overloaded.
Bindings ir_overloads(Arena *arena, const Intrinsic *intrinsic);

// "declare void @llvm.nvvm.x(ptr %addr, i32 %size)"
const char *ir_declaration(Arena *arena, const Binding *binding);

// The legal value that a sample gives the variant's immediate operand. Where
// there is a choice, it is not 0, and two operands get different values.
int64_t ir_sample_immediate(const Variant *variant, const Operand *operand);
// What a sample call passes for the integer parameter at `index`, which is a
// constant, an immediate, or ignored by the variant.
int64_t ir_sample_number(const Binding *binding, uint32_t index);
// The argument of a sample call, with its type. It is a constant for a
// constant, an immediate, or a parameter that the variant ignores, and else the
// value "%NAME", after the parameter.
const char *ir_argument(Arena *arena, const Binding *binding, uint32_t index);
// The values that a sample call reads, as a function's parameters.
Strings ir_inputs(Arena *arena, const Binding *binding);
// "call void @llvm.nvvm.x(ptr %addr, i32 128)"
const char *ir_call(Arena *arena, const Binding *binding);
// Writes a function that makes the sample call and returns its result.
void ir_define(Buffer *out, const char *name, const Binding *binding);

// The values that a variant's plain IR reads, as a function's parameters.
Strings ir_plain_inputs(Arena *arena, const Variant *variant);
// Its instructions, in order. They set a value for each of its results.
Strings ir_plain_instructions(Arena *arena, const Variant *variant);
// The IR with `replacement` wherever it has the value "%name".
const char *ir_replace_value(Arena *arena, const char *ir, const char *name,
                             const char *replacement);

#endif
