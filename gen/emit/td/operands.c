// Writes asm strings. In them `$x` is an operand, and `{{ }}` gives braces.
#include "emit/td/operands.h"

#include "base/text.h"
#include "emit/td/operand_kinds.h"
#include "lower/printer.h"

#include <ctype.h>
#include <inttypes.h>

bool operand_is_sequence(const Binding *binding, const Operand *operand) {
  if (operand->type.length < 2 || operand_is_dropped(binding, operand))
    return false;
  int parameter = parameter_of(binding, operand);
  int result = result_of(binding, operand);
  return operand->type.length >= SHORTEST_SEQUENCE ||
         (parameter >= 0 && binding->arguments[parameter].type.length > 0) ||
         (result >= 0 && binding->results[result].type.length > 0);
}

bool operand_has_parts(const Operand *operand) {
  return piece_of(operand, MEDIUM_SELECTION, 0).kind == PIECE_PART;
}

bool operand_is_tied(const Binding *binding, const Operand *operand) {
  return operand->access == ACCESS_INOUT && result_of(binding, operand) >= 0;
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

static const char *free_stem(Arena *arena, const Variant *variant,
                             const Operand *operand, const char *stem) {
  while (stem_is_taken(variant, operand, stem))
    stem = text_format(arena, "%s_", stem);
  return stem;
}

const char *operand_name(Arena *arena, const Variant *variant,
                         const Operand *operand) {
  return operand_has_parts(operand)
             ? free_stem(arena, variant, operand, operand->name)
             : operand->name;
}

const char *input_name(Arena *arena, const Binding *binding,
                       const Operand *operand) {
  if (!operand_is_tied(binding, operand))
    return operand_name(arena, binding->variant, operand);
  return free_stem(arena, binding->variant, operand,
                   text_concat(arena, operand->name, "_in"));
}

static void write_bare_operand(const ShapeWriter *writer,
                               const Operand *operand) {
  buffer_printf(writer->out, "$%s", operand->name);
}

// BasicNVPTXInst joins the results with `|`, then lists the inputs, and puts
// each address in brackets.
bool has_basic_syntax(Arena *arena, const Binding *binding) {
  const Variant *variant = binding->variant;
  Strings results = {0}, operands = {0};
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    if (type_is_fixed(&operand->type) || operand_has_parts(operand) ||
        operand->access == ACCESS_INOUT ||
        staging_of(&operand->type, MEDIUM_SELECTION) != STAGING_NONE)
      return false;
  }
  for (uint32_t i = 0; i < binding->intrinsic->results.count; i++)
    VEC_PUSH(arena, &results,
             text_concat(arena, "$", binding->results[i].operand->name));
  if (results.count > 0)
    VEC_PUSH(arena, &operands, text_join(arena, results, "|"));
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    bool is_address = operand_is_address(variant, operand);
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

void put_element_names(Writer *writer, const char *stem, uint32_t length) {
  put(writer, "RegSeq<");
  put_number(writer, SLOT_INTEGER, length, "length");
  buffer_printf(&writer->text, ", \"%s\">.ret", stem);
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

static int scratch_bits(const Operand *operand) {
  const Type *type = &operand->type;
  return type->scalar ? type->scalar->bits : type_address_bits(type);
}

static const char *scratch_name(Arena *arena, const Operand *operand) {
  return text_format(arena, "%%%s_b%d", operand->name, scratch_bits(operand));
}

// An instruction cannot have a result that its pattern lacks. So an output that
// the intrinsic drops goes to scratch registers, unless it is already staged in
// one.
static bool is_discarded(const Binding *binding, const Operand *operand) {
  return operand_is_dropped(binding, operand) &&
         staging_of(&operand->type, MEDIUM_SELECTION) == STAGING_NONE;
}

static void write_scratch(Buffer *out, Piece piece) {
  buffer_puts(out, scratch_name(out->arena, piece.operand));
  if (piece.kind == PIECE_PART)
    buffer_printf(out, "_%" PRIu32, piece.index);
}

static void write_reference(Buffer *out, const Variant *variant, Piece piece) {
  buffer_printf(out, "$%s", operand_name(out->arena, variant, piece.operand));
  if (piece.kind == PIECE_PART)
    buffer_printf(out, "%" PRIu32, piece.index);
}

static void write_piece(const Printer *printer, Piece piece) {
  const AsmString *string = printer->context;
  if (piece.kind == PIECE_SCRATCH ||
      is_discarded(string->binding, piece.operand))
    write_scratch(printer->out, piece);
  else
    write_reference(printer->out, string->binding->variant, piece);
}

static bool write_vector(const Printer *printer, const Operand *vector) {
  AsmString *string = printer->context;
  if (!operand_is_sequence(string->binding, vector))
    return false;
  buffer_printf(printer->out, "%s$", string->open);
  end_literal(string, " #" BREAK "!interleave(");
  put_element_names(
      string->writer,
      operand_name(printer->out->arena, string->binding->variant, vector),
      vector->type.length);
  put(string->writer, ", \", $\") #" BREAK);
  buffer_puts(printer->out, string->close);
  return true;
}

static void end_line(AsmString *string) {
  buffer_puts(&string->literal, "\\n\\t");
  end_literal(string, " #" BREAK);
}

static void stage_discarded(AsmString *string, const Operand *operand,
                            StagingStep step) {
  Buffer *out = &string->literal;
  int bits = scratch_bits(operand);
  const char *type = bits == 1 ? "pred" : text_format(out->arena, "b%d", bits);
  if (step == STEP_DECLARE) {
    buffer_printf(out, ".reg .%s %s", type, scratch_name(out->arena, operand));
    if (operand_has_parts(operand))
      buffer_printf(out, "_<%" PRIu32 ">", operand->type.length);
    buffer_putc(out, ';');
    end_line(string);
  }
  if (step != STEP_LOAD || !operand_is_input(operand))
    return;
  for (uint32_t i = 0; i < count_registers(&operand->type); i++) {
    Piece piece = piece_of(operand, MEDIUM_SELECTION, i);
    buffer_printf(out, "mov.%s ", type);
    write_scratch(out, piece);
    buffer_puts(out, ", ");
    write_reference(out, string->binding->variant, piece);
    buffer_putc(out, ';');
    end_line(string);
  }
}

static void write_staging(const Printer *printer, StagingStep step) {
  AsmString *string = printer->context;
  const Binding *binding = string->binding;
  VEC_EACH_REF(const Operand *, operand, binding->variant->operands) {
    if (is_discarded(binding, operand))
      stage_discarded(string, operand, step);
    else if ((step != STEP_STORE || !operand_is_dropped(binding, operand)) &&
             print_staging(printer, operand, step))
      end_line(string);
  }
}

// TableGen strips only the outermost pair of braces, and treats a `|` inside
// them as the start of another asm variant. So a block that contains a `|`
// escapes its braces instead.
static void choose_braces(AsmString *string) {
  const Variant *variant = string->binding->variant;
  bool has_block = false, has_bar = strchr(variant->syntax, '|');
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    has_block |= staging_of(&operand->type, MEDIUM_SELECTION) != STAGING_NONE ||
                 operand_is_dropped(string->binding, operand);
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
