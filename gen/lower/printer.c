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

// In these, S is the scratch register, P the pieces, and T the type's name.
static const char *staging_statement(Staging staging, StagingStep step) {
  if (step == STEP_DECLARE)
    return ".reg .T S;";
  switch (staging) {
  case STAGING_PREDICATE:
    return step == STEP_LOAD ? "setp.ne.u32 S, P, 0;" : "selp.u32 P, 1, 0, S;";
  case STAGING_HALVES:
    return step == STEP_LOAD ? "mov.T S, P;" : "mov.T P, S;";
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
  for (const char *at = staging_statement(staging, step); *at; at++) {
    if (*at == 'S')
      print_scratch(printer, operand);
    else if (*at == 'P')
      print_pieces(printer, operand);
    else
      buffer_puts(printer->out,
                  *at == 'T' ? operand->type.scalar->name : (char[]){*at, 0});
  }
  return true;
}
