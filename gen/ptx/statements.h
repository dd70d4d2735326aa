// Splits PTX text into statements, one at a time, so that a large module never
// has all its tokens in memory.
#ifndef PTXSPEC_PTX_STATEMENTS_H
#define PTXSPEC_PTX_STATEMENTS_H

#include "ptx/tokens.h"

typedef struct PtxInstruction {
  PtxTokens guard; // `@!p`, or none.
  const char *mnemonic;
  uint32_t mnemonic_begin, mnemonic_end; // In the text.
  PtxTokens operands;
  bool has_semicolon;
  bool has_hole; // A macro or the like fills in a part of it.
} PtxInstruction;

typedef VEC(PtxInstruction) PtxInstructions;

typedef enum PtxStatementKind {
  PTX_INSTRUCTION,
  PTX_NONSENSE,  // It stands where an instruction does, but has no mnemonic.
  PTX_DIRECTIVE, // A declaration too.
  PTX_FUNCTION,  // A function's header, with the brace that opens its body.
  PTX_OPEN_BLOCK,
  PTX_CLOSE_BLOCK,
  PTX_PREPROCESSOR, // A line that starts with `#`. It has no tokens.
} PtxStatementKind;

typedef struct PtxStatement {
  PtxStatementKind kind;
  uint32_t begin;             // In the text.
  PtxTokens tokens;           // Without the semicolon.
  bool is_cut;                // The text ends within it.
  PtxInstruction instruction; // Of PTX_INSTRUCTION and PTX_NONSENSE.
} PtxStatement;

// Passes over labels and debugging data. Returns false at the end of the text.
bool ptx_next_statement(Arena *arena, PtxLexer *lexer, PtxStatement *statement);

// All the instructions of a short text.
PtxInstructions ptx_instructions(Arena *arena, const char *text);

// The statement on one line and without comments. A hole is written `<name>`.
const char *ptx_statement_text(Arena *arena, const PtxStatement *statement);

#endif
