// Splits PTX text into tokens, and tokens into instructions. Neither step can
// fail: what is not PTX becomes marks, which no shape matches.
#ifndef PTXSPEC_PTX_TOKENS_H
#define PTXSPEC_PTX_TOKENS_H

#include "base/vec.h"

#include <stdbool.h>

typedef enum PtxTokenKind {
  PTX_WORD,        // A name with its dotted parts: ld.shared::cta, %tid.x, _.
  PTX_DOTTED,      // A directive or a suffix: .reg, .unified.
  PTX_NUMBER,      // It starts with a digit, and has no sign.
  PTX_PLACEHOLDER, // An operand of inline asm: %0, %[name], $0, ${0}.
  PTX_STRING,      // With its quotes. An open one runs to the end of the text.
  PTX_MARK,        // Any other byte.
} PtxTokenKind;

typedef struct PtxToken {
  PtxTokenKind kind;
  const char *text;
} PtxToken;

typedef VEC(PtxToken) PtxTokens;

// Blanks and comments give no tokens.
PtxTokens ptx_tokenize(Arena *arena, const char *text);

// Whether there is a token at `index`, and it is one of these marks.
bool ptx_is_mark(PtxTokens tokens, uint32_t index, const char *marks);

typedef struct PtxInstruction {
  const char *mnemonic;
  PtxTokens operands; // A part of the caller's tokens.
  bool has_semicolon;
} PtxInstruction;

typedef VEC(PtxInstruction) PtxInstructions;

// Leaves out labels, guards, the braces of blocks, and each statement that does
// not start with a word, such as a declaration.
PtxInstructions ptx_instructions(Arena *arena, PtxTokens tokens);

#endif
