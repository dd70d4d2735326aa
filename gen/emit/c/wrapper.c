#include "emit/c/wrapper.h"

#include "base/text.h"
#include "emit/c/assembly.h"
#include "emit/c/c_text.h"

#include <inttypes.h>

// Writes what follows a `(`: on its line if all of it fits, else from the next.
static void write_arguments(Buffer *out, Strings arguments, const char *closer,
                            size_t indent, size_t width) {
  size_t size = strlen(text_join(out->arena, arguments, ", ")) + strlen(closer);
  if (buffer_column(out) + size > width)
    c_new_line(out, indent);
  c_list(out, arguments, closer, indent, width);
  buffer_putc(out, '\n');
}

static void write_function(Buffer *out, const Signature *signature,
                           const NamedRequirement *requirement) {
  Arena *arena = out->arena;
  const char *head =
      c_declaration(arena, signature->return_type, signature->name);
  Strings declarations = parameter_declarations(arena, signature);
  bool returns = !(signature->variant->effects & EFFECT_NORETURN);
  buffer_printf(out, "PTXSPEC_NEEDS_%s%s\n%s(", requirement->upper_name,
                returns ? "" : " __attribute__((__noreturn__))", head);
  if (declarations.count == 0)
    buffer_puts(out, "void) {\n");
  else
    write_arguments(out, declarations, ") {", 4, LINE_WIDTH);
  write_assembly(out, signature, (Layout){2, LINE_WIDTH});
  if (signature->returned && returns)
    buffer_line(out, "  return %s;", signature->returned_name);
  buffer_puts(out, "}\n");
}

static const char *integer_literal(Arena *arena, int64_t value) {
  // Its magnitude fits no signed type.
  return value == INT64_MIN ? "(-9223372036854775807 - 1)"
                            : text_format(arena, "%" PRId64, value);
}

// Each value that a set with uneven gaps lists, as one test of `name`.
static Strings membership_tests(Arena *arena, const char *name,
                                const IntegerSet *values) {
  Strings tests = {0};
  VEC_EACH(int64_t, value, values->listed) {
    VEC_PUSH(arena, &tests,
             text_format(arena, "PTXSPEC_INT(%s) == %s", name,
                         integer_literal(arena, value)));
  }
  return tests;
}

static void write_immediate_check(Buffer *out, const CParameter *parameter) {
  Arena *arena = out->arena;
  const char *name = parameter->name;
  IntegerSet values = immediate_values(&parameter->operand->type);
  if (values.low == INT64_MIN && values.high == INT64_MAX && values.step == 1) {
    buffer_line(out, "    PTXSPEC_CHECK_CONSTANT(%s);", name);
    return;
  }
  const char *test =
      values.step == 0
          ? text_join(arena, membership_tests(arena, name, &values),
                      " ||\n                  ")
          : text_format(arena, "PTXSPEC_IN(%s, %s, %s, %" PRId64 ")", name,
                        integer_literal(arena, values.low),
                        integer_literal(arena, values.high), values.step);
  const char *arguments[] = {
      test, text_format(arena, "\"%s must be in %s\"", parameter->operand->name,
                        integer_set_text(arena, &values))};
  buffer_puts(out, "    PTXSPEC_CHECK(");
  c_list(out, (Strings){.items = arguments, .count = COUNT_OF(arguments)}, ");",
         buffer_column(out), MACRO_WIDTH);
  buffer_putc(out, '\n');
}

// A variable of the parameter's type evaluates the argument once, and converts
// it as a function would.
static void write_argument_variable(Buffer *out, const Signature *signature,
                                    const CParameter *parameter) {
  Arena *arena = out->arena;
  bool is_result = operand_is_output(parameter->operand);
  const char *variable = body_variable(arena, signature, parameter->name);
  if (is_result || parameter->length > 0)
    variable = text_format(arena, "*%s", variable);
  buffer_line(out, "    %s%s = (%s);",
              !is_result && parameter->length > 0 ? "const " : "",
              c_declaration(arena, parameter->type, variable), parameter->name);
}

static void write_macro_body(Buffer *out, const Signature *signature,
                             const NamedRequirement *requirement) {
  buffer_puts(out, signature->returned ? "  __extension__({\n" : "  do {\n");
  buffer_line(out, "    ptxspec_needs_%s();", requirement->name);
  VEC_EACH_REF(const CParameter *, parameter, signature->parameters) {
    if (parameter->operand->type.kind == TYPE_IMMEDIATE)
      write_immediate_check(out, parameter);
    else
      write_argument_variable(out, signature, parameter);
  }
  write_assembly(out, signature, (Layout){4, MACRO_WIDTH});
  if (signature->returned)
    buffer_line(out, "    %s;\n  })",
                body_variable(out->arena, signature, signature->returned_name));
  else
    buffer_puts(out, "  } while (0)\n");
}

static void write_macro(Buffer *out, const Signature *signature,
                        const NamedRequirement *requirement) {
  Arena *arena = out->arena;
  Strings names = {0};
  if (signature->options_name)
    VEC_PUSH(arena, &names, signature->options_name);
  VEC_EACH_REF(const CParameter *, parameter, signature->parameters) {
    VEC_PUSH(arena, &names, parameter->name);
  }
  Buffer macro = {.arena = arena};
  buffer_printf(&macro, "#define %s(", signature->name);
  write_arguments(&macro, names, ")", 4, MACRO_WIDTH);
  write_macro_body(&macro, signature, requirement);
  c_macro(out, buffer_text(&macro));
}

void write_wrapper(Buffer *out, const Variant *variant,
                   const NamedRequirement *requirement) {
  Signature signature = signature_of(out->arena, variant);
  if (signature.is_macro)
    write_macro(out, &signature, requirement);
  else
    write_function(out, &signature, requirement);
  if (variant->options) {
    signature = signature_with_options(out->arena, variant);
    write_macro(out, &signature, requirement);
  }
}
