#include "lower/printer.h"

#include "base/text.h"

#include <inttypes.h>

static void print_text(const Printer *printer, const char *text) {
  if (printer->write_text)
    printer->write_text(printer, text);
  else
    buffer_puts(printer->out, text);
}

// Several pieces stand in braces, and so does a vector of one.
static void print_pieces(const Printer *printer, const Operand *operand) {
  Medium medium = printer->medium;
  bool has_braces = piece_of(operand, medium, 0).kind == PIECE_PART;
  print_text(printer, has_braces ? "{" : "");
  for (uint32_t i = 0; i < count_pieces(&operand->type, medium); i++) {
    print_text(printer, i > 0 ? ", " : "");
    printer->write_piece(printer, piece_of(operand, medium, i));
  }
  print_text(printer, has_braces ? "}" : "");
}

static void print_scratch(const Printer *printer, const Operand *operand) {
  printer->write_piece(printer, (Piece){PIECE_SCRATCH, operand, 0});
}

static void write_operand(const ShapeWriter *writer, const Operand *operand) {
  const Printer *printer = writer->context;
  const Type *type = &operand->type;
  if (type_is_fixed(type))
    buffer_printf(printer->out, "%" PRId64, type->values->low);
  else if (staging_of(type, printer->medium) != STAGING_NONE)
    print_scratch(printer, operand);
  else if (type->length == 0 || !printer->write_vector ||
           !printer->write_vector(printer, operand))
    print_pieces(printer, operand);
}

static void write_text(const ShapeWriter *writer, const char *text) {
  print_text(writer->context, text);
}

void print_instruction(const Printer *printer, const Variant *variant) {
  write_instruction(
      &(ShapeWriter){printer->out, (void *)printer, write_operand, write_text},
      variant->mnemonic, &variant->shape);
}

// These mark the places of the scratch register and of the pieces.
#define SCRATCH "\1"
#define PIECES "\2"

static const char *staging_statement(Arena *arena, Staging staging,
                                     const ScalarType *type, StagingStep step) {
  if (step == STEP_DECLARE)
    return text_format(arena, ".reg .%s " SCRATCH ";", type->name);
  bool loads = step == STEP_LOAD;
  const char *operands = loads ? SCRATCH ", " PIECES : PIECES ", " SCRATCH;
  char sign = type->is_signed ? 's' : 'u';
  switch (staging) {
  case STAGING_PREDICATE:
    return loads ? "setp.ne.u32 " SCRATCH ", " PIECES ", 0;"
                 : "selp.u32 " PIECES ", 1, 0, " SCRATCH ";";
  case STAGING_HALVES:
    return text_format(arena, "mov.%s %s;", type->name, operands);
  case STAGING_CARRIED:
    return text_format(arena, "cvt.%c%d.%c%d %s;", sign,
                       loads ? type->bits : type->carrier->bits, sign,
                       loads ? type->carrier->bits : type->bits, operands);
  case STAGING_NONE:
    break;
  }
  return "";
}

bool print_staging(const Printer *printer, const Operand *operand,
                   StagingStep step) {
  Staging staging = staging_of(&operand->type, printer->medium);
  if (staging == STAGING_NONE ||
      (step == STEP_LOAD && !operand_is_input(operand)) ||
      (step == STEP_STORE && !operand_is_output(operand)))
    return false;
  const char *at = staging_statement(printer->out->arena, staging,
                                     operand->type.scalar, step);
  for (; *at; at++) {
    if (*at == *SCRATCH)
      print_scratch(printer, operand);
    else if (*at == *PIECES)
      print_pieces(printer, operand);
    else
      buffer_putc(printer->out, *at);
  }
  return true;
}
