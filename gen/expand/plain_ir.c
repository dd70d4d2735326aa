// Applies an `ir` statement. In its text, `%x` is the value of the operand x,
// `$x` is that operand's IR type, and `;` separates instructions.
#include "expand/plan.h"

#include "base/text.h"

static const char *fill_types(Plan *plan, const Variant *variant,
                              const char *text, Span span) {
  Arena *arena = plan->expander->arena;
  Buffer out = {.arena = arena};
  for (const char *at = text; *at; at++) {
    if (*at == ';') {
      buffer_puts(&out, IR_SEPARATOR);
      at += strspn(at + 1, " ");
    } else if (*at == '$') {
      const char *name = text_copy(arena, at + 1, word_chars_at(at + 1));
      const Operand *operand = variant_operand(variant, name);
      if (!operand) {
        plan_error(plan, span, "undeclared-operand", "'%s' has no operand '%s'",
                   variant->syntax, name);
        break;
      }
      Type type = type_in_llvm(operand->type);
      buffer_puts(&out, ir_type(arena, &type));
      at += strlen(name);
    } else {
      buffer_putc(&out, *at);
    }
  }
  return buffer_text(&out);
}

// Whether the text sets `%name`, or else whether it reads it.
static bool mentions_value(const char *text, const char *name, bool as_result) {
  for (const char *at = text; (at = strchr(at, '%'));) {
    at++;
    size_t size = word_chars_at(at);
    bool is_set = at[size + strspn(at + size, " ")] == '=';
    if (size == strlen(name) && strncmp(at, name, size) == 0 &&
        at[size] != '.' && is_set == as_result)
      return true;
  }
  return false;
}

// What is wrong with the way in which the text uses the operand, or NULL.
static const char *operand_fault(const char *text, const Operand *operand) {
  switch (operand->type.kind) {
  case TYPE_IMMEDIATE:
    return type_is_fixed(&operand->type) ? NULL : "cannot take the immediate";
  case TYPE_SYMBOL:
    return "cannot take the symbol";
  case TYPE_REGISTER:
  case TYPE_POINTER:
    break;
  }
  if (operand->access == ACCESS_INOUT)
    return "cannot both read and write";
  if (mentions_value(text, operand->name, operand_is_output(operand)))
    return NULL;
  return operand_is_output(operand) ? "must set" : "must use";
}

// The text goes into tests and docs as it is, so it must be harmless there.
static bool is_plain(const char *text) {
  bool is_harmless = (is_word_char(text[0]) || text[0] == '%') &&
                     !text_ends_with(text, IR_SEPARATOR);
  size_t quotes = 0;
  for (const char *c = text; *c; c++) {
    is_harmless &= is_word_char(*c) || strchr(" .,-()\"@%=<>{};", *c);
    quotes += *c == '"';
  }
  return is_harmless && quotes % 2 == 0;
}

void expand_ir(Plan *plan, Variant *variant, const Statement *ir) {
  if (variant->ir)
    plan_error(plan, ir->span, "duplicate-statement",
               "a second 'ir' applies to '%s'", variant->mnemonic);
  Span span = ir->text->span;
  const char *text = text_replace(
      plan->expander->arena, evaluate_template(plan, "", ir->text), "\n", " ");
  variant->ir = fill_types(plan, variant, text, span);
  const char *fault = NULL;
  if (!is_plain(variant->ir))
    fault = "takes instructions without attributes, metadata or comments";
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    const char *misuse = operand_fault(variant->ir, operand);
    if (misuse && !fault)
      fault = text_format(plan->expander->arena, "%s '%%%s'", misuse,
                          operand->name);
  }
  if (fault && !plan->is_broken)
    add_note(plan_error(plan, span, "invalid-text",
                        "'%s' cannot stand for '%s'", variant->ir,
                        variant->syntax),
             NO_SPAN, "'ir' %s", fault);
}
