#include "ptx/tokens.h"

#include "base/buffer.h"
#include "base/text.h"

#include <ctype.h>

static bool is_digit(char c) { return isdigit((unsigned char)c); }

// PTX is ASCII. Other bytes stay in their word, so that a message can quote it.
static bool is_name_char(char c) {
  return is_word_char(c) || c == '$' || (unsigned char)c >= 0x80;
}

static const char *skip_blanks(const char *at) {
  for (;;) {
    at += strspn(at, " \t\r\n\f\v");
    if (at[0] == '/' && at[1] == '/') {
      at += strcspn(at, "\n");
    } else if (at[0] == '/' && at[1] == '*') {
      for (at += 2; *at && !(at[0] == '*' && at[1] == '/');)
        at++;
      at += *at ? 2 : 0;
    } else {
      return at;
    }
  }
}

// One colon ends a label, and two join the parts of a modifier.
static const char *word_end(const char *at) {
  for (;;) {
    if (is_name_char(*at) || *at == '.')
      at++;
    else if (at[0] == ':' && at[1] == ':' && is_name_char(at[2]))
      at += 2;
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

// NULL if no placeholder starts here. A suffix after one is a token of its own.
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
  if (is_digit(*at)) {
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

PtxTokens ptx_tokenize(Arena *arena, const char *text) {
  PtxTokens tokens = {0};
  for (const char *at = skip_blanks(text); *at;) {
    const char *end = NULL;
    PtxTokenKind kind = scan_token(at, &end);
    VEC_PUSH(arena, &tokens,
             (PtxToken){kind, text_copy(arena, at, (size_t)(end - at))});
    at = skip_blanks(end);
  }
  return tokens;
}

bool ptx_is_mark(PtxTokens tokens, uint32_t index, const char *marks) {
  return index < tokens.count && tokens.items[index].kind == PTX_MARK &&
         strchr(marks, *tokens.items[index].text);
}

static uint32_t skip_to_statement(PtxTokens tokens, uint32_t at) {
  for (;;) {
    if (ptx_is_mark(tokens, at, "{};"))
      at++;
    else if (ptx_is_mark(tokens, at, "@"))
      at += ptx_is_mark(tokens, at + 1, "!") ? 3 : 2;
    else if (ptx_is_mark(tokens, at + 1, ":"))
      at += 2;
    else
      return at;
  }
}

// A statement ends at its semicolon, or else with its block or the text.
static uint32_t statement_end(PtxTokens tokens, uint32_t at) {
  for (uint32_t depth = 0; at < tokens.count; at++) {
    if (ptx_is_mark(tokens, at, depth == 0 ? ";}" : ";"))
      break;
    depth += ptx_is_mark(tokens, at, "{");
    depth -= ptx_is_mark(tokens, at, "}");
  }
  return at;
}

static PtxInstruction read_instruction(Arena *arena, PtxTokens tokens,
                                       uint32_t at, uint32_t end) {
  Buffer mnemonic = {.arena = arena};
  // PTX allows blanks before a modifier.
  do
    buffer_puts(&mnemonic, tokens.items[at++].text);
  while (at < end && tokens.items[at].kind == PTX_DOTTED);
  return (PtxInstruction){
      .mnemonic = buffer_text(&mnemonic),
      .operands = {.items = tokens.items + at, .count = end - at},
      .has_semicolon = ptx_is_mark(tokens, end, ";")};
}

PtxInstructions ptx_instructions(Arena *arena, PtxTokens tokens) {
  PtxInstructions instructions = {0};
  for (uint32_t at = skip_to_statement(tokens, 0); at < tokens.count;) {
    uint32_t end = statement_end(tokens, at);
    if (tokens.items[at].kind == PTX_WORD)
      VEC_PUSH(arena, &instructions, read_instruction(arena, tokens, at, end));
    at = skip_to_statement(tokens, end);
  }
  return instructions;
}
