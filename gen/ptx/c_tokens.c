#include "ptx/c_tokens.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>

static void note_cut(CLexer *lexer, const char *what, uint32_t start) {
  lexer->cut = what;
  lexer->cut_at = start;
}

// Returns the size of the backslash and newline that join two lines here, or 0.
// Compilers allow blanks between the two.
static uint32_t splice_size(const char *at) {
  if (*at != '\\')
    return 0;
  size_t blanks = strspn(at + 1, " \t");
  return at[1 + blanks] == '\n' ? (uint32_t)blanks + 2 : 0;
}

static void skip_comment(CLexer *lexer) {
  const char *text = lexer->text;
  uint32_t at = lexer->at + 2;
  if (text[at - 1] == '/') {
    while (text[at] && text[at] != '\n')
      at += splice_size(text + at) ? splice_size(text + at) : 1;
  } else {
    while (text[at] && !(text[at] == '*' && text[at + 1] == '/'))
      at++;
    if (text[at])
      at += 2;
    else
      note_cut(lexer, "comment", lexer->at);
  }
  lexer->at = at;
}

// Stops at the line end that closes a directive.
static void skip_blanks(CLexer *lexer) {
  for (;;) {
    const char *at = lexer->text + lexer->at;
    if (at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
      skip_comment(lexer);
    } else if (is_pasted_blank(*at)) {
      lexer->at++;
    } else if (splice_size(at)) {
      lexer->at += splice_size(at);
    } else if (isspace((unsigned char)*at) &&
               !(*at == '\n' && lexer->is_in_directive)) {
      lexer->is_mid_line &= *at != '\n';
      lexer->at++;
    } else {
      return;
    }
  }
}

// A quote with no partner, as in `#error don't`, ends with its line.
static void read_quoted(CLexer *lexer, CToken *token) {
  const char *text = lexer->text;
  char quote = text[lexer->at];
  uint32_t at = token->content_begin = lexer->at + 1;
  while (text[at] && text[at] != quote && text[at] != '\n') {
    uint32_t splice = splice_size(text + at);
    at += splice ? splice : 1U + (text[at] == '\\' && text[at + 1]);
  }
  token->kind = quote == '"' ? C_STRING : C_MARK;
  token->content_end = at;
  lexer->at = at + (text[at] == quote);
}

// Returns false if the quote is not followed by a delimiter and `(`.
static bool read_raw_string(CLexer *lexer, CToken *token) {
  enum { LONGEST_DELIMITER = 16 };
  const char *text = lexer->text, *delimiter = text + lexer->at + 1;
  size_t size = strcspn(delimiter, "() \\\t\n\"");
  if (size > LONGEST_DELIMITER || delimiter[size] != '(')
    return false;
  uint32_t at = token->content_begin = lexer->at + (uint32_t)size + 2;
  while (text[at] &&
         !(text[at] == ')' && !strncmp(text + at + 1, delimiter, size) &&
           text[at + 1 + size] == '"'))
    at++;
  if (!text[at])
    note_cut(lexer, "string", token->begin);
  token->kind = C_RAW_STRING;
  token->content_end = at;
  lexer->at = text[at] ? at + (uint32_t)size + 2 : at;
  return true;
}

static bool is_raw_prefix(const char *word, size_t size) {
  static const char *const prefixes[] = {"R", "LR", "uR", "UR", "u8R"};
  for (size_t i = 0; i < COUNT_OF(prefixes); i++)
    if (size == strlen(prefixes[i]) && !memcmp(word, prefixes[i], size))
      return true;
  return false;
}

static void read_word(CLexer *lexer, CToken *token) {
  const char *text = lexer->text;
  bool is_number = isdigit((unsigned char)text[lexer->at]);
  // An apostrophe may group the digits of a number.
  while (is_word_char(text[lexer->at]) || text[lexer->at] == '$' ||
         (is_number && text[lexer->at] == '\'' &&
          is_word_char(text[lexer->at + 1])))
    lexer->at++;
  if (text[lexer->at] != '"' ||
      !is_raw_prefix(text + token->begin, lexer->at - token->begin) ||
      !read_raw_string(lexer, token))
    token->kind = C_WORD;
}

CToken c_next_token(CLexer *lexer) {
  skip_blanks(lexer);
  CToken token = {.kind = C_MARK, .begin = lexer->at};
  char first = lexer->text[lexer->at];
  if (!first) {
    token.kind = lexer->is_in_directive ? C_DIRECTIVE_END : C_END;
    lexer->is_in_directive = false;
  } else if (is_word_char(first)) {
    read_word(lexer, &token);
  } else if (first == '"' || first == '\'') {
    read_quoted(lexer, &token);
  } else {
    lexer->at++;
    if (first == '\n' || (first == '#' && !lexer->is_mid_line)) {
      token.kind = first == '#' ? C_DIRECTIVE : C_DIRECTIVE_END;
      lexer->is_in_directive = first == '#';
    }
  }
  lexer->is_mid_line = first != '\n';
  token.end = lexer->at;
  return token;
}

// Reads what follows a backslash, and returns its size.
static uint32_t read_escape(const char *text, char *byte) {
  bool is_hex = *text == 'x';
  char digits[4] = {0};
  uint32_t size = 0;
  for (; size < (is_hex ? 2U : 3U) && text[is_hex + size] &&
         strchr(is_hex ? "0123456789abcdefABCDEF" : "01234567",
                text[is_hex + size]);
       size++)
    digits[size] = text[is_hex + size];
  if (size > 0) {
    *byte = (char)strtoul(digits, NULL, is_hex ? 16 : 8);
    return is_hex + size;
  }
  *byte = *text;
  if (strchr("abfnrtv", *text))
    *byte = *text == 'n' ? '\n' : ' ';
  return 1;
}

void c_add_string(SourcedText *out, const char *text, CToken string) {
  for (uint32_t at = string.content_begin; at < string.content_end;) {
    if (string.kind == C_STRING && splice_size(text + at)) {
      at += splice_size(text + at);
      continue;
    }
    uint32_t origin = at;
    char byte = text[at++];
    if (string.kind == C_STRING && byte == '\\' && at < string.content_end)
      at += read_escape(text + at, &byte);
    sourced_add_byte(out, byte, origin);
  }
}
