// Writes clang's entry for each builtin, and its test. The intrinsic's record
// names the builtin, which lets clang emit the call with no code of its own.
#include "emit/upstream/upstream.h"

#include "base/text.h"
#include "lower/ir.h"

#include <stdlib.h>

// Prototypes have a syntax of their own for vectors and address spaces.
typedef enum Dialect { IN_PROTOTYPE, IN_C } Dialect;

static const char *integer_type(Arena *arena, long bits, bool is_signed,
                                Dialect dialect) {
  if (bits == 1)
    return dialect == IN_C ? "_Bool" : "bool";
  if (bits > 64)
    return "__int128_t";
  const char *name = bits == 8    ? "char"
                     : bits == 16 ? "short"
                     : bits == 32 ? "int"
                                  : "long long int";
  return is_signed ? name : text_format(arena, "unsigned %s", name);
}

static const char *float_type(const char *element) {
  if (text_equal(element, "bf16"))
    return "__bf16";
  if (text_equal(element, "f16"))
    return "_Float16";
  return text_equal(element, "f32") ? "float" : "double";
}

static const char *register_type(Arena *arena, const Type *type,
                                 Dialect dialect) {
  Lanes lanes = lanes_of(type);
  const char *element =
      lanes_are_integers(lanes)
          ? integer_type(arena, strtol(lanes.element + 1, NULL, 10),
                         type->scalar->is_signed, dialect)
          : float_type(lanes.element);
  if (lanes.count == 1)
    return element;
  if (dialect == IN_PROTOTYPE)
    return text_format(arena, "_Vector<%lu, %s>", lanes.count, element);
  return text_format(arena, "%s __attribute__((vector_size(%lu * sizeof(%s))))",
                     element, lanes.count, element);
}

static const char *c_type(Arena *arena, const Type *type, bool is_read_only,
                          Dialect dialect) {
  if (type->kind != TYPE_POINTER)
    return register_type(arena, type, dialect);
  const char *pointee = is_read_only ? "void const" : "void";
  if (!type->space)
    return text_format(arena, "%s *", pointee);
  return text_format(arena,
                     dialect == IN_C ? "%s __attribute__((address_space(%d))) *"
                                     : "%s address_space<%d> *",
                     pointee, type->space->addrspace);
}

static const char *parameter_type(Arena *arena, const Intrinsic *intrinsic,
                                  uint32_t index, Dialect dialect) {
  return c_type(
      arena, &intrinsic->parameters.items[index].type,
      properties_have(intrinsic->properties, PROPERTY_READ_ONLY, index),
      dialect);
}

static const char *prototype(Arena *arena, const Intrinsic *intrinsic) {
  Strings parameters = {0};
  VEC_EACH_REF(const Parameter *, parameter, intrinsic->parameters) {
    VEC_PUSH(
        arena, &parameters,
        text_format(
            arena, "%s%s",
            parameter->type.kind == TYPE_IMMEDIATE ? "_Constant " : "",
            parameter_type(arena, intrinsic, parameter_index, IN_PROTOTYPE)));
  }
  return text_format(arena, "%s(%s)",
                     intrinsic->results.count
                         ? c_type(arena, &intrinsic->results.items[0].type,
                                  false, IN_PROTOTYPE)
                         : "void",
                     text_join(arena, parameters, ", "));
}

static Clause test_minimum(const Emission *emission, const Variant *variant) {
  return llc_minimum(&emission->model->isa, emission->llvm,
                     variant->availability);
}

static const char *obstacle(const Emission *emission,
                            const Intrinsic *intrinsic) {
  if (intrinsic->results.count > 1)
    return "has several results";
  if (intrinsic_is_overloaded(intrinsic))
    return "is overloaded";
  if (!test_minimum(emission, intrinsic->bindings.items[0]->variant).target)
    return "needs a target or version that this LLVM lacks";
  return NULL;
}

void write_builtins(Emission *emission, Buffer *out, Intrinsics intrinsics,
                    const Map *records) {
  VEC_EACH(const Intrinsic *, intrinsic, intrinsics) {
    const char *why = obstacle(emission, intrinsic);
    if (why) {
      add_note(report_error(emission->diagnostics, intrinsic->span,
                            "builtin-needs-code",
                            "clang cannot call %s by itself, since it %s",
                            intrinsic->name, why),
               NO_SPAN, "remove `builtin`, and write its clang code by hand");
      continue;
    }

    if (properties_have(intrinsic->properties, PROPERTY_NO_RETURN, 0))
      buffer_line(out, "let Attributes = [NoReturn] in");
    const char *entry = builtin_entry(
        emission, out, intrinsic_availability(&emission->model->isa, intrinsic),
        records, prototype(out->arena, intrinsic));
    bool fits =
        strlen("def  : ;") + strlen(intrinsic->builtin) + strlen(entry) <=
        LINE_WIDTH;
    buffer_line(out, "def %s :%s%s;", intrinsic->builtin, fits ? " " : "\n  ",
                entry);
  }
}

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
    const char *type = parameter_type(arena, intrinsic, parameter_index, IN_C);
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
  buffer_list(out, declared, ", ", ") {", 4);
  buffer_printf(out, "\n  %s%s(", intrinsic->results.count ? "(void)" : "",
                intrinsic->builtin);
  buffer_list(out, arguments, ", ", ");", 6);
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
    if (!obstacle(emission, intrinsic))
      write_test_function(test_at(emission->arena, &tests,
                                  test_minimum(emission, binding->variant)),
                          binding);
  }
  return tests;
}
