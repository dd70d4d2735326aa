// A variant as one inline asm statement: its template, constraints and
// clobbers, in no particular host language.
#ifndef PTXSPEC_LOWER_INLINE_ASM_H
#define PTXSPEC_LOWER_INLINE_ASM_H

#include "lower/printer.h"

typedef struct AsmOperand {
  Piece piece;
  const char *constraint; // As GCC writes it: "r", "=l", "+f", "n".
  // The scratch register that it is moved through, or NULL.
  const char *scratch;
} AsmOperand;

typedef struct InlineAsm {
  const char *text;
  // Where in the text the options go: the place of the first in the syntax.
  size_t options_offset;
  // In the template's numbering: the outputs, and then the inputs.
  VEC(AsmOperand) operands;
  bool has_side_effects, clobbers_memory;
} InlineAsm;

// The variant must have a wrapper. `sigil` starts an operand's number: '%' in
// C, and '$' in LLVM IR.
InlineAsm inline_asm_of(Arena *arena, const Variant *variant, char sigil);

#endif
