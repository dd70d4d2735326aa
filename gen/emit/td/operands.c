// Writes asm strings. In them `$x` is an operand, and `{{ }}` gives braces.
#include "emit/td/operands.h"

#include "base/text.h"
#include "lower/printer.h"

#include <ctype.h>
#include <inttypes.h>

bool operand_is_whole_vector(const Binding *binding, const Operand *operand) {
  if (operand->type.length < 2)
    return false;
  VEC_EACH_REF(const Parameter *, parameter, binding->intrinsic->parameters) {
    if (binding->arguments[parameter_index].operand == operand)
      return !parameter->is_element;
  }
  return true;
}

// Whether a number after the stem could give another operand's name, or the
// name of one of its elements.
static bool stem_is_taken(const Variant *variant, const Operand *operand,
                          const char *stem) {
  VEC_EACH_REF(const Operand *, other, variant->operands) {
    if (other == operand || !text_starts_with(other->name, stem))
      continue;
    char next = other->name[strlen(stem)];
    if (!next || isdigit((unsigned char)next))
      return true;
  }
  return false;
}

const char *operand_stem(Arena *arena, const Variant *variant,
                         const Operand *operand) {
  const char *stem = operand->name;
  while (stem_is_taken(variant, operand, stem))
    stem = text_format(arena, "%s_", stem);
  return stem;
}

static void write_bare_operand(const ShapeWriter *writer,
                               const Operand *operand) {
  buffer_printf(writer->out, "$%s", operand->name);
}

// BasicNVPTXInst joins the results with `|`, then lists the inputs, and puts
// each address in brackets.
bool has_basic_syntax(Arena *arena, const Variant *variant) {
  Strings results = {0}, operands = {0};
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    if (type_is_fixed(&operand->type) ||
        piece_of(operand, MEDIUM_SELECTION, 0).kind == PIECE_PART)
      return false;
    if (operand_is_output(operand))
      VEC_PUSH(arena, &results, text_concat(arena, "$", operand->name));
  }
  if (results.count > 0)
    VEC_PUSH(arena, &operands, text_join(arena, results, "|"));
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    bool is_address = shape_has_address(&variant->shape, operand);
    if (operand_is_input(operand))
      VEC_PUSH(arena, &operands,
               text_format(arena, is_address ? "[$%s]" : "$%s", operand->name));
  }
  Buffer ours = {.arena = arena};
  write_instruction(
      &(ShapeWriter){.out = &ours, .write_operand = write_bare_operand}, "",
      &variant->shape);
  return text_equal(buffer_text(&ours),
                    text_format(arena, operands.count ? " %s;" : "%s;",
                                text_join(arena, operands, ", ")));
}

void put_element_names(Writer *writer, const Variant *variant,
                       const Operand *operand) {
  put(writer, "RegSeq<");
  put_number(writer, SLOT_INTEGER, operand->type.length, "length");
  buffer_printf(&writer->text, ", \"%s\">.ret",
                operand_stem(writer->arena, variant, operand));
}

typedef struct AsmString {
  Writer *writer;
  const Binding *binding;
  Buffer literal; // Since the last `#`.
  // The braces of the block, if there is one, and of a vector.
  const char *open_block, *close_block, *open, *close;
} AsmString;

static void end_literal(AsmString *string, const char *then) {
  put_slot(string->writer, SLOT_STRING, buffer_text(&string->literal));
  string->literal = (Buffer){.arena = string->writer->arena};
  put(string->writer, then);
}

static void write_text(const Printer *printer, const char *text) {
  const AsmString *string = printer->context;
  if (text_equal(text, "{") || text_equal(text, "}"))
    text = *text == '{' ? string->open : string->close;
  buffer_puts(printer->out, text);
}

static void write_piece(const Printer *printer, Piece piece) {
  const AsmString *string = printer->context;
  const Operand *operand = piece.operand;
  Buffer *out = printer->out;
  switch (piece.kind) {
  case PIECE_PART:
    buffer_printf(out, "$%s%" PRIu32,
                  operand_stem(out->arena, string->binding->variant, operand),
                  piece.index);
    break;
  case PIECE_SCRATCH:
    buffer_printf(out, "%%%s_b%d", operand->name, operand->type.scalar->bits);
    break;
  case PIECE_REGISTER:
  case PIECE_ADDRESS:
  case PIECE_IMMEDIATE:
  case PIECE_SYMBOL:
    buffer_printf(out, "$%s", operand->name);
    break;
  }
}

static bool write_vector(const Printer *printer, const Operand *vector) {
  AsmString *string = printer->context;
  if (!operand_is_whole_vector(string->binding, vector))
    return false;
  buffer_printf(printer->out, "%s$", string->open);
  end_literal(string, " #" BREAK "!interleave(");
  put_element_names(string->writer, string->binding->variant, vector);
  put(string->writer, ", \", $\") #" BREAK);
  buffer_puts(printer->out, string->close);
  return true;
}

static void end_line(AsmString *string) {
  buffer_puts(&string->literal, "\\n\\t");
  end_literal(string, " #" BREAK);
}

static void write_staging(const Printer *printer, StagingStep step) {
  AsmString *string = printer->context;
  VEC_EACH_REF(const Operand *, operand, string->binding->variant->operands) {
    if (print_staging(printer, operand, step))
      end_line(string);
  }
}

// TableGen strips only the outermost pair of braces, and cuts what they hold at
// a `|`, so a block with one escapes its braces instead.
static void choose_braces(AsmString *string) {
  const Variant *variant = string->binding->variant;
  bool has_block = false, has_bar = strchr(variant->syntax, '|');
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    has_block |= staging_of(&operand->type, MEDIUM_SELECTION) != STAGING_NONE;
  }
  string->open = "{{";
  string->close = "}}";
  if (!has_block)
    return;
  string->open_block = has_bar ? "\\\\{" : "{{";
  string->close_block = has_bar ? "\\\\}" : "}}";
  string->open = has_bar ? string->open_block : "{";
  string->close = has_bar ? string->close_block : "}";
}

void put_asm_string(Writer *writer, const Binding *binding) {
  AsmString string = {.writer = writer,
                      .binding = binding,
                      .literal = {.arena = writer->arena}};
  Printer printer = {&string.literal, MEDIUM_SELECTION, &string,
                     write_piece,     write_text,       write_vector};
  choose_braces(&string);
  put(writer, ALIGN);
  if (string.open_block) {
    buffer_puts(&string.literal, string.open_block);
    end_line(&string);
    write_staging(&printer, STEP_DECLARE);
    write_staging(&printer, STEP_LOAD);
  }
  print_instruction(&printer, binding->variant);
  if (string.open_block) {
    end_line(&string);
    write_staging(&printer, STEP_STORE);
    buffer_puts(&string.literal, string.close_block);
  }
  end_literal(&string, CLOSE);
}
