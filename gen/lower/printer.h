// Prints a variant as PTX. Its caller says only how a piece is named and how
// text is escaped.
#ifndef PTXSPEC_LOWER_PRINTER_H
#define PTXSPEC_LOWER_PRINTER_H

#include "lower/pieces.h"
#include "model/model.h"

typedef struct Printer Printer;
struct Printer {
  Buffer *out;
  Medium medium;
  void *context;
  void (*write_piece)(const Printer *printer, Piece piece);
  // If this is NULL, text goes to `out` as it is.
  void (*write_text)(const Printer *printer, const char *text);
  // Optional. It may write a whole vector with its braces, and returns true if
  // it did.
  bool (*write_vector)(const Printer *printer, const Operand *vector);
};

void print_instruction(const Printer *printer, const Variant *variant);

// The statements that stage an operand. The first two go before the
// instruction, and the last after it.
typedef enum StagingStep { STEP_DECLARE, STEP_LOAD, STEP_STORE } StagingStep;

// Returns false, and prints nothing, if the operand needs no such statement.
bool print_staging(const Printer *printer, const Operand *operand,
                   StagingStep step);

#endif
