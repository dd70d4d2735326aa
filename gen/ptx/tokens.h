// Splits PTX text into tokens. This cannot fail: any byte that is not PTX
// becomes a PTX_MARK, which the matcher then rejects.
#ifndef PTXSPEC_PTX_TOKENS_H
#define PTXSPEC_PTX_TOKENS_H

#include "base/vec.h"

#include <stdbool.h>
#include <string.h>

// A hole is a part of an asm template that a macro or an operand fills in.
// These bytes enclose its name, and the lexer treats them as letters.
#define PTX_HOLE_OPEN "\001"
#define PTX_HOLE_CLOSE "\002"
// This mark stands where an `#if` or the like interrupts an asm template.
#define PTX_SEAM "\003"

// PTX's only predefined constant.
#define PTX_WARP_SIZE_NAME "WARP_SZ"

typedef enum PtxTokenKind {
  PTX_WORD,        // A name with its dotted parts: ld.shared::cta, %tid.x, _.
  PTX_DOTTED,      // A directive or a suffix: .reg, .unified.
  PTX_NUMBER,      // A sign is a token of its own.
  PTX_PLACEHOLDER, // An operand of inline asm: %0, %[name], $0, ${0}.
  PTX_STRING,      // With its quotes, of which the last may be missing.
  PTX_MARK,        // Any other byte.
} PtxTokenKind;

typedef struct PtxToken {
  PtxTokenKind kind;
  uint32_t offset; // Where it starts in the lexer's text.
  const char *text;
} PtxToken;

typedef VEC(PtxToken) PtxTokens;

// Blanks and comments give no tokens.
PtxTokens ptx_tokenize(Arena *arena, const char *text);

typedef struct PtxLexer {
  const char *text;
  const char *at; // The next token's first byte, or the text's NUL.
  // If the text ends inside a comment, where that starts. Otherwise NULL.
  const char *open_comment;
} PtxLexer;

PtxLexer ptx_lexer(const char *text);
// The lexer must not be at the end.
PtxToken ptx_next_token(Arena *arena, PtxLexer *lexer);
// Skips the next token and the rest of its line.
void ptx_skip_line(PtxLexer *lexer);

// The first byte that is not printable ASCII and stands outside strings,
// comments and what follows a `#`, or NULL.
const char *ptx_find_stray(const char *text);

// Whether there is a token at `index`, and it is one of these marks.
static inline bool ptx_is_mark(PtxTokens tokens, uint32_t index,
                               const char *marks) {
  return index < tokens.count && tokens.items[index].kind == PTX_MARK &&
         strchr(marks, *tokens.items[index].text);
}

// Whether the token may name a register, a variable or a label. The sink `_`
// and the predefined constant do not.
static inline bool ptx_is_name(PtxToken token) {
  return token.kind == PTX_PLACEHOLDER ||
         (token.kind == PTX_WORD && strcmp(token.text, "_") != 0 &&
          strcmp(token.text, PTX_WARP_SIZE_NAME) != 0);
}

static inline uint32_t ptx_token_end(PtxToken token) {
  return token.offset + (uint32_t)strlen(token.text);
}

#endif
