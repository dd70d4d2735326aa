// Splits C and C++ into tokens, as far as finding asm statements needs.
#ifndef PTXSPEC_PTX_C_TOKENS_H
#define PTXSPEC_PTX_C_TOKENS_H

#include "ptx/asm_template.h"

typedef enum CTokenKind {
  C_END,
  C_WORD, // A name, a keyword or a number.
  C_STRING,
  C_RAW_STRING,
  C_DIRECTIVE,     // The `#` that starts a directive, whose tokens follow.
  C_DIRECTIVE_END, // The end of its last line.
  C_MARK,          // Any other byte, or a character constant.
} CTokenKind;

typedef struct CToken {
  CTokenKind kind;
  uint32_t begin, end;
  uint32_t content_begin, content_end; // A string's text, without delimiters.
} CToken;

// Start one as `CLexer lexer = {.text = text};`.
typedef struct CLexer {
  const char *text;
  uint32_t at;
  bool is_mid_line, is_in_directive;
  const char *cut; // As in FoundAsm.
  uint32_t cut_at;
} CLexer;

CToken c_next_token(CLexer *lexer);
// Adds what a string holds, with its escapes resolved.
void c_add_string(SourcedText *out, const char *text, CToken string);

#endif
