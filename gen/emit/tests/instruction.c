// Writes the CHECK lines of the instruction itself. It walks the shape without
// lower/printer.h, which prints the selection that these lines are to judge.
#include "emit/tests/draft.h"

#include "base/text.h"
#include "lower/ir.h"

#include <ctype.h>
#include <inttypes.h>

// An anchored CHECK-SAME continues exactly where the last check stopped, and
// what it matches may contain line breaks.
#define NEXT_LINE "\n; CHECK-SAME: "

const char *integer_pattern(Arena *arena, const ScalarType *type,
                            int64_t value) {
  uint64_t top = UINT64_C(1) << (type->bits - 1);
  uint64_t mask = top | (top - 1);
  uint64_t bits = (uint64_t)value & mask;
  if (!(bits & top))
    return text_format(arena, "%" PRIu64, bits);
  return text_format(arena, "%" PRIu64 "|-%" PRIu64, bits, mask - bits + 1);
}

const char *as_check_text(Arena *arena, const char *pattern) {
  return strchr(pattern, '|') ? text_format(arena, "{{%s}}", pattern) : pattern;
}

// LLVM's own patterns may put any white space after the mnemonic or a comma, so
// each operand then gets a CHECK-SAME line.
static void write_space(const ShapeWriter *writer) {
  const FunctionDraft *draft = writer->context;
  Buffer *out = writer->out;
  if (!draft->is_exact)
    buffer_printf(out, NEXT_LINE "{{^[[:space:]]%c}}",
                  out->data[out->size - 1] == ',' ? '*' : '+');
  else if (buffer_column(out) > LINE_WIDTH)
    buffer_puts(out, NEXT_LINE "{{^}} ");
  else
    buffer_putc(out, ' ');
}

// lit would take a word in capitals before a colon for one of its directives.
static void write_text(const ShapeWriter *writer, const char *text) {
  for (const char *at = text; *at; at++) {
    if (*at == ' ')
      write_space(writer);
    else if (*at == ':' && at > text && isupper((unsigned char)at[-1]))
      buffer_puts(writer->out, "{{[:]}}");
    else
      buffer_putc(writer->out, *at);
  }
}

static void write_pattern(Buffer *out, const char *pattern) {
  // A dropped result may go anywhere.
  if (!pattern)
    pattern = "{{" ANY_NAME "}}";
  // FileCheck would misread three braces in a row.
  if (pattern[0] == '{' && out->data[out->size - 1] == '{') {
    buffer_truncate(out, out->size - 1);
    buffer_puts(out, "{{[{]}}");
  }
  buffer_puts(out, pattern);
}

static const char *immediate_pattern(const FunctionDraft *draft,
                                     const Operand *operand) {
  int64_t value = ir_sample_immediate(draft->variant, operand);
  return as_check_text(
      draft->arena, integer_pattern(draft->arena, operand->type.scalar, value));
}

static void write_operand(const ShapeWriter *writer, const Operand *operand) {
  const FunctionDraft *draft = writer->context;
  const char **patterns = patterns_of(draft, operand);
  uint32_t length = operand->type.length;
  if (length == 0) {
    write_pattern(writer->out, operand->type.kind == TYPE_IMMEDIATE
                                   ? immediate_pattern(draft, operand)
                                   : patterns[0]);
    return;
  }
  for (uint32_t i = 0; i < length; i++) {
    write_text(writer, i == 0 ? "{" : ", ");
    write_pattern(writer->out, patterns[i]);
  }
  write_text(writer, "}");
}

// A hand-written pattern may declare the register for a dropped result on the
// same line.
static bool may_share_its_line(const FunctionDraft *draft) {
  VEC_EACH_REF(const Operand *, operand, draft->variant->operands) {
    if (operand->access == ACCESS_OUT && !patterns_of(draft, operand)[0])
      return !draft->is_exact;
  }
  return false;
}

// The line's start is matched, since one mnemonic may be the end of another.
void write_instruction_check(Buffer *out, const FunctionDraft *draft) {
  buffer_puts(out, may_share_its_line(draft) ? "; CHECK: {{^|;}} "
                                             : "; CHECK: {{^}} ");
  write_instruction(
      &(ShapeWriter){out, (void *)draft, write_operand, write_text},
      draft->variant->mnemonic, &draft->variant->shape);
  buffer_putc(out, '\n');
}
