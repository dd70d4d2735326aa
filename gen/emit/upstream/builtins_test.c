// Writes the tests that clang turns each builtin into a call of its intrinsic.
#include "emit/upstream/builtins.h"

#include "base/text.h"
#include "lower/ir.h"

static void write_test_function(Buffer *out, const Binding *binding) {
  Arena *arena = out->arena;
  const Intrinsic *intrinsic = binding->intrinsic;
  Strings declared = {0};
  Strings arguments = {0};
  Strings checks = {0};
  VEC_EACH_REF(const Parameter *, parameter, intrinsic->parameters) {
    const char *ir = ir_parameter_type(arena, binding, parameter_index);
    if (parameter->type.kind == TYPE_IMMEDIATE) {
      int64_t value = ir_sample_number(binding, parameter_index);
      VEC_PUSH(arena, &arguments, text_format(arena, "%lld", (long long)value));
      VEC_PUSH(arena, &checks,
               text_format(arena, "%s %s", ir,
                           ir_integer(arena, parameter->type.scalar, value)));
      continue;
    }
    // A parameter's own name may be a keyword of C.
    const char *name = text_format(arena, "a%u", parameter_index);
    const char *type =
        builtin_parameter_type(arena, intrinsic, parameter_index, IN_C);
    VEC_PUSH(arena, &declared,
             text_format(arena, "%s%s%s", type,
                         text_ends_with(type, "*") ? "" : " ", name));
    VEC_PUSH(arena, &arguments, name);
    VEC_PUSH(arena, &checks, text_format(arena, "%s %%{{[^,]+}}", ir));
  }
  const char *name = intrinsic->builtin + strspn(intrinsic->builtin, "_");
  buffer_line(out, "\n// CHECK-LABEL: @test_%s(", name);
  buffer_line(out, "// CHECK: call {{.*}}%s @%s(%s)",
              ir_result_type(arena, binding), intrinsic->name,
              text_join(arena, checks, ", "));
  buffer_printf(out, "void test_%s(%s", name, declared.count ? "" : "void");
  buffer_list(out, declared, ") {", 4);
  buffer_printf(out, "\n  %s%s(", intrinsic->results.count ? "(void)" : "",
                intrinsic->builtin);
  buffer_list(out, arguments, ");", 6);
  buffer_line(out, "\n}");
}

static Buffer *test_at(Arena *arena, BuiltinTests *tests, Clause minimum) {
  VEC_EACH_REF(BuiltinTest *, test, *tests) {
    if (test->minimum.target == minimum.target &&
        test->minimum.ptx == minimum.ptx)
      return &test->text;
  }
  VEC_PUSH(arena, tests, (BuiltinTest){minimum, {.arena = arena}});
  Buffer *out = &VEC_LAST(*tests).text;
  buffer_line(
      out,
      "// REQUIRES: nvptx-registered-target\n"
      "// RUN: %%clang_cc1 -triple nvptx64-nvidia-cuda -target-cpu %s \\\n"
      "// RUN:   -target-feature +ptx%d -emit-llvm -o - %%s | FileCheck "
      "%%s",
      minimum.target->name, minimum.ptx);
  return out;
}

BuiltinTests write_builtin_tests(Emission *emission, Intrinsics intrinsics) {
  BuiltinTests tests = {0};
  VEC_EACH(const Intrinsic *, intrinsic, intrinsics) {
    const Binding *binding = intrinsic->bindings.items[0];
    if (!builtin_obstacle(emission, intrinsic))
      write_test_function(test_at(emission->arena, &tests,
                                  builtin_minimum(emission, intrinsic)),
                          binding);
  }
  return tests;
}
