#include "emit/tests/ranges.h"

#include "base/text.h"
#include "emit/tests/function.h"
#include "lower/ir.h"

// Whether the type has a positive value above the immediate's own.
static bool has_value_above(const Type *type) {
  return type->kind == TYPE_IMMEDIATE && type->values &&
         type->scalar->bits > 1 &&
         type->values->high < INT64_MAX >> (64 - type->scalar->bits);
}

static void write_bad_call(Buffer *out, const Binding *binding, uint32_t bad) {
  Arena *arena = out->arena;
  Parameters parameters = binding->intrinsic->parameters;
  long long value = parameters.items[bad].type.values->high + 1;
  Strings arguments = {0};
  for (uint32_t i = 0; i < parameters.count; i++)
    VEC_PUSH(arena, &arguments,
             i == bad ? text_format(arena, "%s %lld",
                                    ir_parameter_type(arena, binding, i), value)
                      : ir_argument(arena, binding, i));
  const char *callee = ir_callee(arena, binding);
  buffer_line(out, "\ndefine void @%s_bad_%s(%s) {",
              call_test_name(arena, binding), parameters.items[bad].name,
              text_join(arena, ir_inputs(arena, binding), ", "));
  buffer_line(out, "; CHECK: immarg value %lld {{.*}}out of range", value);
  buffer_line(out, "; CHECK-NEXT: @%s(", callee);
  buffer_line(out, "  call %s @%s(%s)\n  ret void\n}",
              ir_result_type(arena, binding), callee,
              text_join(arena, arguments, ", "));
}

void write_range_test(Buffer *out, Intrinsics intrinsics) {
  Buffer functions = {.arena = out->arena};
  VEC_EACH(const Intrinsic *, intrinsic, intrinsics) {
    VEC_EACH_REF(const Parameter *, it, intrinsic->parameters) {
      if (properties_have(intrinsic->properties, PROPERTY_RANGE, it_index) &&
          has_value_above(&it->type))
        write_bad_call(&functions, intrinsic->bindings.items[0], it_index);
    }
  }
  if (functions.size > 0)
    buffer_printf(
        out, "; RUN: not llvm-as %%s -o /dev/null 2>&1 | FileCheck %%s\n%s",
        functions.data);
}
