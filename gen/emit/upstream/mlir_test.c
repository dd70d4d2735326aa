// Writes a test that each MLIR operation is translated to a call of its
// intrinsic.
#include "emit/upstream/mlir.h"

#include "base/text.h"
#include "lower/ir.h"

// As a .mlir file writes it.
static const char *mlir_type(Arena *arena, const Type *type) {
  if (type->kind == TYPE_POINTER)
    return type_addrspace(type)
               ? text_format(arena, "!llvm.ptr<%d>", type_addrspace(type))
               : "!llvm.ptr";
  Lanes lanes = lanes_of(type);
  return lanes.count > 1
             ? text_format(arena, "vector<%lux%s>", lanes.count, lanes.element)
             : lanes.element;
}

static const char *result_type(Arena *arena, const Binding *binding) {
  Strings types = {0};
  for (uint32_t i = 0; i < binding->intrinsic->results.count; i++)
    VEC_PUSH(arena, &types, mlir_type(arena, &binding->results[i].type));
  if (types.count == 1)
    return types.items[0];
  return text_format(arena, types.count ? "!llvm.struct<(%s)>" : "(%s)",
                     text_join(arena, types, ", "));
}

// The pieces of one sample operation, and of the call that it must become.
typedef struct SampleOperation {
  bool is_strict;
  Strings declared, values, types, attributes, checks;
} SampleOperation;

static void add_to_sample(Arena *arena, SampleOperation *sample,
                          const Binding *binding, uint32_t index) {
  const Parameter *parameter = &binding->intrinsic->parameters.items[index];
  const char *ir = ir_parameter_type(arena, binding, index);
  if (parameter->type.kind == TYPE_IMMEDIATE) {
    const ScalarType *scalar = parameter->type.scalar;
    const char *value =
        ir_integer(arena, scalar, ir_sample_number(binding, index));
    const char *name = mlir_argument_name(arena, parameter);
    VEC_PUSH(arena, &sample->attributes,
             sample->is_strict ? text_format(arena, "%s(%s)", name, value)
             : scalar->bits > 1
                 ? text_format(arena, "%s = %s : %s", name, value, ir)
                 : text_format(arena, "%s = %s", name, value));
    VEC_PUSH(arena, &sample->checks, text_format(arena, "%s %s", ir, value));
    return;
  }
  const char *type = mlir_type(arena, bound_type(binding, index));
  const char *value = text_format(arena, "%%%s", parameter->name);
  // A translated function numbers its arguments from 0.
  VEC_PUSH(arena, &sample->checks,
           text_format(arena, "%s %%%u", ir, sample->values.count));
  VEC_PUSH(arena, &sample->declared, text_format(arena, "%s: %s", value, type));
  VEC_PUSH(arena, &sample->values, value);
  VEC_PUSH(arena, &sample->types, type);
}

static void write_test_function(Buffer *out, const LlvmRelease *llvm,
                                const Binding *binding) {
  Arena *arena = out->arena;
  const Intrinsic *intrinsic = binding->intrinsic;
  SampleOperation sample = {.is_strict = llvm->has_strict_properties};
  for (uint32_t i = 0; i < intrinsic->parameters.count; i++)
    add_to_sample(arena, &sample, binding, i);
  const char *callee = ir_callee(arena, binding);
  const char *name = text_identifier(arena, short_name(callee));
  buffer_line(out, "\n// CHECK-LABEL: @test_%s(", name);
  buffer_line(out, "llvm.func @test_%s(%s) {", name,
              text_join(arena, sample.declared, ", "));
  buffer_line(out, "  // CHECK: call %s @%s(%s)",
              ir_result_type(arena, binding), callee,
              text_join(arena, sample.checks, ", "));
  buffer_printf(out, "  %snvvm." MNEMONIC_PREFIX "%s(%s)",
                intrinsic->results.count ? "%0 = " : "",
                short_name(intrinsic->name),
                text_join(arena, sample.values, ", "));
  if (sample.attributes.count > 0 && sample.is_strict)
    buffer_printf(out, " %s", text_join(arena, sample.attributes, " "));
  else if (sample.attributes.count > 0)
    buffer_printf(out, " {%s}", text_join(arena, sample.attributes, ", "));
  buffer_line(out, " : (%s) -> %s", text_join(arena, sample.types, ", "),
              result_type(arena, binding));
  buffer_line(out, "  llvm.return\n}");
}

void write_mlir_test(Buffer *out, const LlvmRelease *llvm,
                     Intrinsics intrinsics) {
  buffer_line(out,
              "// RUN: mlir-translate -mlir-to-llvmir %%s | FileCheck %%s");
  VEC_EACH(const Intrinsic *, intrinsic, intrinsics) {
    Bindings overloads = ir_overloads(out->arena, intrinsic);
    VEC_EACH(const Binding *, binding, overloads) {
      write_test_function(out, llvm, binding);
    }
  }
}
