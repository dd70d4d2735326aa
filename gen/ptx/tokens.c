#include "ptx/tokens.h"

#include "base/text.h"

#include <ctype.h>

static bool is_digit(char c) { return isdigit((unsigned char)c); }

// PTX is ASCII. Other bytes stay in their word, so that a message can quote it.
static bool is_name_char(char c) {
  return is_word_char(c) || c == '$' || c == *PTX_HOLE_OPEN ||
         c == *PTX_HOLE_CLOSE || (unsigned char)c >= 0x80;
}

static void skip_blanks(PtxLexer *lexer) {
  for (const char *at = lexer->at;;) {
    while (*at == ' ' || (*at >= '\t' && *at <= '\r'))
      at++;
    if (at[0] == '/' && at[1] == '/') {
      at += strcspn(at, "\n");
    } else if (at[0] == '/' && at[1] == '*') {
      const char *start = at;
      for (at += 2; *at && !(at[0] == '*' && at[1] == '/');)
        at++;
      lexer->open_comment = *at ? NULL : start;
      at += *at ? 2 : 0;
    } else {
      lexer->at = at;
      return;
    }
  }
}

// One colon ends a label, and two join the parts of a modifier.
static const char *word_end(const char *at) {
  for (;;) {
    if (is_name_char(*at) || *at == '.')
      at++;
    else if (at[0] == ':' && at[1] == ':' && is_name_char(at[2]))
      at += 2 + ratio_prefix_size(at + 2);
    else
      return at;
  }
}

static const char *number_end(const char *start) {
  const char *at = start + strspn(start, "0123456789.");
  bool has_signed_exponent = (at[0] == 'e' || at[0] == 'E') &&
                             (at[1] == '+' || at[1] == '-') && is_digit(at[2]);
  return word_end(has_signed_exponent ? at + 2 : at);
}

// `.5` is a number, but `.2d` is a modifier.
static bool is_fraction(const char *at) {
  if (*at != '.' || !is_digit(at[1]))
    return false;
  at += 1 + strspn(at + 1, "0123456789");
  return (*at | ' ') == 'e' || (!is_name_char(*at) && *at != '.');
}

// Returns NULL if no placeholder starts here. A suffix, as in `%0.b1`, is a
// token of its own.
static const char *placeholder_end(const char *at) {
  if (*at != '%' && *at != '$')
    return NULL;
  if (is_digit(at[1]))
    return at + 1 + strspn(at + 1, "0123456789");
  const char *brackets = *at == '%' ? "[]" : "{}";
  if (at[1] != brackets[0])
    return NULL;
  for (at += 2; is_word_char(*at) || *at == ':';)
    at++;
  return *at == brackets[1] ? at + 1 : NULL;
}

static const char *string_end(const char *at) {
  for (at++; *at && *at != '"'; at++)
    at += at[0] == '\\' && at[1];
  return *at ? at + 1 : at;
}

static PtxTokenKind scan_token(const char *at, const char **end) {
  *end = placeholder_end(at);
  if (*end)
    return PTX_PLACEHOLDER;
  if (is_digit(*at) || is_fraction(at)) {
    *end = number_end(at);
    return PTX_NUMBER;
  }
  if (*at == '"') {
    *end = string_end(at);
    return PTX_STRING;
  }
  if (is_name_char(*at) ||
      ((*at == '%' || *at == '.') && is_name_char(at[1]))) {
    *end = word_end(at + 1);
    return *at == '.' ? PTX_DOTTED : PTX_WORD;
  }
  *end = at + 1;
  return PTX_MARK;
}

PtxLexer ptx_lexer(const char *text) {
  PtxLexer lexer = {.text = text, .at = text};
  skip_blanks(&lexer);
  return lexer;
}

PtxToken ptx_next_token(Arena *arena, PtxLexer *lexer) {
  const char *start = lexer->at;
  PtxToken token = {.kind = scan_token(start, &lexer->at),
                    .offset = (uint32_t)(start - lexer->text)};
  token.text = text_copy(arena, start, (size_t)(lexer->at - start));
  skip_blanks(lexer);
  return token;
}

void ptx_skip_line(PtxLexer *lexer) {
  lexer->at += strcspn(lexer->at, "\n");
  skip_blanks(lexer);
}

// The bytes up to '\r' are blanks, or the marks of holes and seams.
static bool is_stray(char c) {
  return (unsigned char)c > '~' || (c > '\r' && c < ' ');
}

const char *ptx_find_stray(const char *text) {
  // Most text has no such byte anywhere, and need not be split into tokens.
  const char *at = text;
  while (*at && !is_stray(*at))
    at++;
  if (!*at)
    return NULL;
  for (PtxLexer lexer = ptx_lexer(text); *lexer.at; skip_blanks(&lexer)) {
    at = lexer.at;
    if (*at == '#')
      ptx_skip_line(&lexer);
    else if (scan_token(at, &lexer.at) != PTX_STRING)
      for (; at < lexer.at; at++)
        if (is_stray(*at))
          return at;
  }
  return NULL;
}

PtxTokens ptx_tokenize(Arena *arena, const char *text) {
  PtxTokens tokens = {0};
  for (PtxLexer lexer = ptx_lexer(text); *lexer.at;)
    VEC_PUSH(arena, &tokens, ptx_next_token(arena, &lexer));
  return tokens;
}
