#include "emit/c/wrapper.h"

#include "base/text.h"
#include "emit/c/assembly.h"
#include "emit/c/c_text.h"
#include "emit/c/macro_parameters.h"

// Writes what follows a function's `(`: on its line if all of it fits, and
// else from the next.
static void write_parameters(Buffer *out, Strings declarations) {
  enum { INDENT = 4 };
  static const char closer[] = ") {";
  size_t size = strlen(text_join(out->arena, declarations, ", "));
  if (buffer_column(out) + size + strlen(closer) > LINE_WIDTH)
    c_new_line(out, INDENT);
  buffer_list(out, declarations, closer, INDENT);
  buffer_putc(out, '\n');
}

static void write_function(Buffer *out, const Signature *signature,
                           const InlineAsm *statement) {
  Arena *arena = out->arena;
  Strings declarations = {0};
  VEC_EACH(CParameter, parameter, signature->parameters) {
    parameter.type = type_in_body(arena, &parameter);
    VEC_PUSH(arena, &declarations, parameter_declaration(arena, &parameter));
  }
  bool returns = !(signature->variant->effects & EFFECT_NORETURN);
  buffer_concat(
      out, "PTXSPEC_INLINE", returns ? "" : " __attribute__((__noreturn__))",
      "\n", c_declaration(arena, signature->return_type, signature->name), "(");
  if (declarations.count == 0)
    buffer_puts(out, "void) {\n");
  else
    write_parameters(out, declarations);
  write_assembly(out, signature, statement, (Layout){2, LINE_WIDTH});
  if (signature->returned && returns)
    buffer_concat(out, "  return ", signature->returned_name, ";\n");
  buffer_puts(out, "}\n");
}

// Starts a wrapper's macro, up to the arguments that all three kinds take.
static Strings start_macro(Buffer *macro, const char *kind,
                           const Signature *signature,
                           const NamedRequirement *requirement) {
  buffer_concat(macro, "#define ", signature->name, "(...)\n  PTXSPEC_", kind,
                "(");
  Strings arguments = {0};
  VEC_PUSH(macro->arena, &arguments, requirement->upper_name);
  VEC_PUSH(macro->arena, &arguments, signature->name);
  return arguments;
}

// Adds the items as one list in parentheses, which may break between them.
static void add_group(Arena *arena, Strings *arguments, Strings items) {
  if (items.count == 0)
    VEC_PUSH(arena, arguments, "()");
  VEC_EACH(const char *, item, items) {
    VEC_PUSH(arena, arguments,
             text_concat(arena, item_index == 0 ? "(" : "", item,
                         item_index + 1 == items.count ? ")" : ""));
  }
}

// Writes the macro in front of a wrapper function, which checks the target and
// adapts the arguments.
static void write_call_macro(Buffer *out, const Signature *signature,
                             const NamedRequirement *requirement) {
  Arena *arena = out->arena;
  Strings kinds = parameter_kinds(arena, signature);
  Buffer macro = {.arena = arena};
  Strings arguments = start_macro(&macro, kinds.count ? "ADAPT" : "CALL",
                                  signature, requirement);
  if (kinds.count > 0) {
    VEC_PUSH(arena, &arguments, text_format(arena, "%u", kinds.count));
    add_group(arena, &arguments, kinds);
  }
  VEC_PUSH(arena, &arguments, "__VA_ARGS__");
  buffer_list_within(&macro, arguments, ")", 4, MACRO_WIDTH);
  c_macro(out, buffer_text(&macro));
}

// Writes a macro that contains the asm itself, so that constant arguments are
// still constants in the asm.
static void write_asm_macro(Buffer *out, Signature signature,
                            const InlineAsm *statement,
                            const NamedRequirement *requirement) {
  Arena *arena = out->arena;
  signature.is_macro = true;
  Strings parameters = macro_parameters(arena, &signature);
  Buffer macro = {.arena = arena};
  Strings arguments = start_macro(&macro, "MACRO", &signature, requirement);
  VEC_PUSH(arena, &arguments, text_format(arena, "%u", parameters.count));
  VEC_PUSH(arena, &arguments, signature.return_type);
  VEC_PUSH(arena, &arguments, "(__VA_ARGS__)");
  add_group(arena, &arguments, immediate_arguments(arena, &signature));
  buffer_list_within(&macro, arguments, ",", 4, MACRO_WIDTH);
  c_new_line(&macro, 4);
  Strings group = {0};
  add_group(arena, &group, parameters);
  buffer_list_within(&macro, group, ",\n", 5, MACRO_WIDTH);
  write_assembly(&macro, &signature, statement, (Layout){4, MACRO_WIDTH});
  if (signature.returned)
    buffer_concat(&macro, "    PTXSPEC_RETURN ",
                  body_variable(arena, &signature, signature.returned_name),
                  ";\n");
  buffer_truncate(&macro, macro.size - 1);
  buffer_putc(&macro, ')');
  c_macro(out, buffer_text(&macro));
}

static bool keeps_constants(const Signature *signature) {
  VEC_EACH(CParameter, parameter, signature->parameters) {
    if (operand_keeps_constant(signature->variant, parameter.operand))
      return true;
  }
  return false;
}

void write_wrapper(Buffer *out, const Variant *variant,
                   const NamedRequirement *requirement) {
  Signature signature = signature_of(out->arena, variant);
  InlineAsm statement = inline_asm_of(out->arena, variant, '%');
  if (!signature.is_macro)
    write_function(out, &signature, &statement);
  if (signature.is_macro || keeps_constants(&signature))
    write_asm_macro(out, signature, &statement, requirement);
  else
    write_call_macro(out, &signature, requirement);
  if (variant->options)
    write_asm_macro(out, signature_with_options(out->arena, signature),
                    &statement, requirement);
}
