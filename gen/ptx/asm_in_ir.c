// Reads `call void asm sideeffect "template", "constraints"(arguments)`.
#include "ptx/asm_template.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct IrReader {
  Arena *arena;
  const char *text, *at;
  FoundAsm found;
} IrReader;

static uint32_t offset_of(const IrReader *reader, const char *at) {
  return (uint32_t)(at - reader->text);
}

static void skip_blanks(IrReader *reader) {
  for (;;) {
    while (isspace((unsigned char)*reader->at) || is_pasted_blank(*reader->at))
      reader->at++;
    if (*reader->at != ';')
      return;
    reader->at += strcspn(reader->at, "\n");
  }
}

static bool is_name_char(char c) {
  return is_word_char(c) || (c && strchr("%@!#$.-", c));
}

// Moves past a string, a word or one other byte, and the blanks after it.
// Returns its size.
static size_t skip_token(IrReader *reader) {
  const char *start = reader->at, *end = start + (*start != '\0');
  if (*start == '"') {
    end += strcspn(end, "\"");
    if (!*end) {
      reader->found.cut = "string";
      reader->found.cut_at = offset_of(reader, start);
    }
    end += *end != '\0';
  }
  while (is_name_char(*start) && is_name_char(*end))
    end++;
  reader->at = end;
  skip_blanks(reader);
  return (size_t)(end - start);
}

static bool take_word(IrReader *reader, const char *word) {
  bool is_there = text_starts_with(reader->at, word) &&
                  !is_name_char(reader->at[strlen(word)]);
  if (is_there)
    skip_token(reader);
  return is_there;
}

static bool take_mark(IrReader *reader, char mark) {
  bool is_there = *reader->at == mark;
  if (is_there)
    skip_token(reader);
  return is_there;
}

// An escape is a backslash and two hexadecimal digits, or two backslashes.
static SourcedText read_string(IrReader *reader) {
  SourcedText out = {.text.arena = reader->arena};
  for (const char *at = reader->at + 1; *at && *at != '"';) {
    uint32_t origin = offset_of(reader, at);
    char byte = *at++;
    if (byte == '\\' && isxdigit((unsigned char)at[0]) &&
        isxdigit((unsigned char)at[1])) {
      byte = (char)strtoul((char[]){at[0], at[1], '\0'}, NULL, 16);
      at += 2;
    } else if (byte == '\\' && *at == '\\') {
      at++;
    }
    sourced_add_byte(&out, byte, origin);
  }
  skip_token(reader);
  return out;
}

static void read_constraints(IrReader *reader, AsmStatement *statement) {
  SourcedText list = read_string(reader);
  Strings constraints = text_split(reader->arena, buffer_text(&list.text), ',');
  size_t at = 0;
  VEC_EACH(const char *, constraint, constraints) {
    size_t size = strlen(constraint);
    statement->clobbers_memory |= text_equal(constraint, "~{memory}");
    if (size > 0 && *constraint != '~')
      VEC_PUSH(reader->arena, &statement->arguments,
               (AsmArgument){.constraint = constraint,
                             .begin = list.origins.items[at],
                             .end = list.origins.items[at + size - 1] + 1});
    at += size + 1;
  }
}

// Moves to the comma or parenthesis that ends an argument. Returns its value if
// that is an integer, or NULL.
static const char *read_literal(IrReader *reader) {
  const char *last = "";
  size_t size = 0;
  for (uint32_t depth = 0;
       *reader->at && (depth > 0 || !strchr(",)", *reader->at));) {
    depth += strchr("([{<", *reader->at) != NULL;
    depth -= depth > 0 && strchr(")]}>", *reader->at);
    last = reader->at;
    size = skip_token(reader);
  }
  return integer_literal(reader->arena, last, size);
}

// A direct output is the call's result, and so has no value here.
static bool read_values(IrReader *reader, AsmStatement *statement) {
  VEC_EACH_REF(AsmArgument *, argument, statement->arguments) {
    if (asm_is_output(*argument) && !strchr(argument->constraint, '*'))
      continue;
    argument->literal = read_literal(reader);
    take_mark(reader, ',');
  }
  return take_mark(reader, ')');
}

static void read_statement(IrReader *reader, const char *keyword) {
  uint32_t begin = offset_of(reader, keyword);
  AsmStatement statement = {.begin = begin,
                            .end = begin + (uint32_t)strlen("asm"),
                            .is_ir = true,
                            .has_hidden_arguments = true};
  while (isalpha((unsigned char)*reader->at)) {
    if (take_word(reader, "sideeffect"))
      statement.is_volatile = true;
    else if (!take_word(reader, "alignstack") &&
             !take_word(reader, "inteldialect") && !take_word(reader, "unwind"))
      return;
  }
  if (*reader->at != '"')
    return;
  SourcedText raw = read_string(reader);
  bool is_whole = take_mark(reader, ',') && *reader->at == '"';
  if (is_whole) {
    read_constraints(reader, &statement);
    statement.has_hidden_arguments = false;
    is_whole = take_mark(reader, '(') && read_values(reader, &statement);
  }
  if (!is_whole && !*reader->at) {
    reader->found.cut = "asm statement";
    reader->found.cut_at = begin;
  }
  asm_set_template(&statement, &raw);
  VEC_PUSH(reader->arena, &reader->found.statements, statement);
}

FoundAsm find_asm_in_ir(Arena *arena, const char *source) {
  IrReader reader = {.arena = arena, .text = source, .at = source};
  for (skip_blanks(&reader); *reader.at;) {
    const char *start = reader.at;
    // `module asm` is skipped, since it has no operands or effects.
    if (take_word(&reader, "module"))
      take_word(&reader, "asm");
    else if (take_word(&reader, "asm"))
      read_statement(&reader, start);
    else
      skip_token(&reader);
  }
  return reader.found;
}
