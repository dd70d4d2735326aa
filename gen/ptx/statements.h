// Splits PTX text into statements, one at a time, so that a large module never
// has all its tokens in memory.
#ifndef PTXSPEC_PTX_STATEMENTS_H
#define PTXSPEC_PTX_STATEMENTS_H

#include "ptx/tokens.h"

typedef struct PtxInstruction {
  PtxTokens guard; // The tokens of `@!p`; empty if there is no guard.
  const char *mnemonic;
  uint32_t mnemonic_begin, mnemonic_end; // Offsets in the lexer's text.
  PtxTokens operands;
  bool has_semicolon;
  bool has_hole; // A macro or the like fills in a part of it.
} PtxInstruction;

typedef VEC(PtxInstruction) PtxInstructions;

typedef enum PtxStatementKind {
  PTX_INSTRUCTION,
  PTX_MALFORMED, // In an instruction's place, but with no mnemonic.
  PTX_DIRECTIVE, // This includes declarations.
  PTX_FUNCTION,  // A function's header, with the brace that opens its body.
  PTX_OPEN_BLOCK,
  PTX_CLOSE_BLOCK,
  PTX_PREPROCESSOR, // A line that starts with `#`. It has no tokens.
} PtxStatementKind;

typedef struct PtxStatement {
  PtxStatementKind kind;
  uint32_t begin;             // Its offset in the lexer's text.
  PtxTokens tokens;           // Without the semicolon.
  bool is_truncated;          // The text ends before the statement does.
  PtxInstruction instruction; // For PTX_INSTRUCTION and PTX_MALFORMED.
} PtxStatement;

// Skips labels and debugging data. Returns false at the end of the text.
bool ptx_next_statement(Arena *arena, PtxLexer *lexer, PtxStatement *statement);

// Returns all the instructions at once, so it suits only a short text.
PtxInstructions ptx_instructions(Arena *arena, const char *text);

// Returns the statement on one line and without comments. A hole is written
// `<name>`.
const char *ptx_statement_text(Arena *arena, const PtxStatement *statement);

#endif
