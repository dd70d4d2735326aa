#include "ptx/statements.h"

#include "base/buffer.h"
#include "base/text.h"

typedef struct StatementReader {
  Arena *arena;
  PtxLexer *lexer;
  PtxStatement *statement;
} StatementReader;

static char next_char(const StatementReader *reader) {
  return *reader->lexer->at;
}

static PtxToken skip_token(StatementReader *reader) {
  return ptx_next_token(reader->arena, reader->lexer);
}

static PtxToken take_token(StatementReader *reader) {
  PtxToken token = skip_token(reader);
  VEC_PUSH(reader->arena, &reader->statement->tokens, token);
  return token;
}

// An instruction ends at its semicolon, or else where its block or the text
// ends. Returns whether there was a semicolon.
static bool take_until_semicolon(StatementReader *reader) {
  for (uint32_t depth = 0;; take_token(reader)) {
    char next = next_char(reader);
    reader->statement->is_truncated = !next;
    if (next == ';')
      skip_token(reader);
    if (!next || next == ';' || (next == '}' && depth == 0))
      return next == ';';
    depth += next == '{';
    depth -= next == '}';
  }
}

static PtxTokens slice(PtxTokens tokens, uint32_t begin, uint32_t end) {
  return (PtxTokens){.items = tokens.items + begin, .count = end - begin};
}

static uint32_t guard_length(PtxTokens tokens) {
  uint32_t length = ptx_is_mark(tokens, 1, "!") ? 3 : 2;
  return ptx_is_mark(tokens, 0, "@") && length < tokens.count ? length : 0;
}

static void read_instruction(StatementReader *reader) {
  PtxStatement *statement = reader->statement;
  PtxInstruction *instruction = &statement->instruction;
  instruction->has_semicolon = take_until_semicolon(reader);
  PtxTokens tokens = statement->tokens;
  uint32_t at = guard_length(tokens);
  PtxToken first = tokens.items[at];
  statement->kind = first.kind == PTX_WORD ? PTX_INSTRUCTION : PTX_MALFORMED;
  instruction->guard = slice(tokens, 0, at);
  Buffer mnemonic = {.arena = reader->arena};
  // PTX allows blanks before a modifier.
  do
    buffer_puts(&mnemonic, tokens.items[at++].text);
  while (at < tokens.count && tokens.items[at].kind == PTX_DOTTED);
  instruction->mnemonic = buffer_text(&mnemonic);
  instruction->mnemonic_begin = first.offset;
  instruction->mnemonic_end = ptx_token_end(tokens.items[at - 1]);
  instruction->operands = slice(tokens, at, tokens.count);
  VEC_EACH(PtxToken, token, tokens) {
    instruction->has_hole |=
        strpbrk(token.text, PTX_HOLE_OPEN PTX_SEAM) != NULL;
  }
}

// Reads a list that has no semicolon, as in `.target a, b`.
static void take_values(StatementReader *reader) {
  while (next_char(reader)) {
    take_token(reader);
    if (next_char(reader) != ',')
      return;
    skip_token(reader);
  }
  reader->statement->is_truncated = true;
}

static void take_rest_of_line(StatementReader *reader) {
  while (next_char(reader)) {
    const char *end = reader->lexer->text +
                      ptx_token_end(VEC_LAST(reader->statement->tokens));
    if (memchr(end, '\n', (size_t)(reader->lexer->at - end)))
      return;
    take_token(reader);
  }
}

// A section's data has no semicolons and no instructions.
static void skip_section(StatementReader *reader) {
  while (next_char(reader))
    if (*skip_token(reader).text == '}')
      return;
  reader->statement->is_truncated = true;
}

// A header ends at the brace of its body, or at a semicolon. The semicolon
// after a `.pragma` string does not end it.
static void read_function_header(StatementReader *reader) {
  PtxStatement *statement = reader->statement;
  while (next_char(reader) && next_char(reader) != '{' &&
         (next_char(reader) != ';' ||
          VEC_LAST(statement->tokens).kind == PTX_STRING))
    take_token(reader);
  statement->is_truncated = !next_char(reader);
  if (next_char(reader) && *skip_token(reader).text == '{')
    statement->kind = PTX_FUNCTION;
}

static void read_directive(StatementReader *reader) {
  PtxStatement *statement = reader->statement;
  const char *name = statement->tokens.items[0].text;
  statement->kind = PTX_DIRECTIVE;
  if (text_equal(name, ".version") || text_equal(name, ".target") ||
      text_equal(name, ".address_size")) {
    take_values(reader);
  } else if (text_equal(name, ".loc") || text_equal(name, ".file")) {
    take_rest_of_line(reader);
  } else if (text_equal(name, ".section")) {
    skip_section(reader);
  } else {
    while (!text_ends_with(name, ".func") && !text_ends_with(name, ".entry")) {
      if (next_char(reader) != '.') {
        take_until_semicolon(reader);
        return;
      }
      name = take_token(reader).text;
    }
    read_function_header(reader);
  }
}

// Returns false after a label, a lone semicolon, a PTX_SEAM or an `@@DWARF`
// line, which are not statements.
static bool read_statement(StatementReader *reader) {
  PtxStatement *statement = reader->statement;
  const char *start = reader->lexer->at;
  *statement = (PtxStatement){.kind = PTX_PREPROCESSOR,
                              .begin = (uint32_t)(start - reader->lexer->text)};
  if (*start == '#' || (start[0] == '@' && start[1] == '@')) {
    ptx_skip_line(reader->lexer);
    return *start == '#';
  }
  PtxToken first = take_token(reader);
  if (*start == ';' || *start == *PTX_SEAM)
    return false;
  if (first.kind != PTX_MARK && next_char(reader) == ':') {
    skip_token(reader);
    return false;
  }
  if (*start == '{' || *start == '}')
    statement->kind = *start == '{' ? PTX_OPEN_BLOCK : PTX_CLOSE_BLOCK;
  else if (first.kind == PTX_DOTTED)
    read_directive(reader);
  else
    read_instruction(reader);
  return true;
}

bool ptx_next_statement(Arena *arena, PtxLexer *lexer,
                        PtxStatement *statement) {
  StatementReader reader = {arena, lexer, statement};
  while (*lexer->at)
    if (read_statement(&reader))
      return true;
  return false;
}

PtxInstructions ptx_instructions(Arena *arena, const char *text) {
  PtxInstructions instructions = {0};
  PtxLexer lexer = ptx_lexer(text);
  for (PtxStatement statement; ptx_next_statement(arena, &lexer, &statement);)
    if (statement.kind == PTX_INSTRUCTION)
      VEC_PUSH(arena, &instructions, statement.instruction);
  return instructions;
}

static void write_token(Buffer *out, const char *text) {
  for (;;) {
    size_t size = strcspn(text, PTX_HOLE_OPEN PTX_HOLE_CLOSE PTX_SEAM "\n");
    buffer_append(out, text, size);
    text += size;
    if (!*text)
      return;
    if (*text == *PTX_SEAM)
      buffer_puts(out, "<#if>");
    else if (*text != '\n')
      buffer_puts(out, *text == *PTX_HOLE_OPEN ? "<" : ">");
    text++;
  }
}

const char *ptx_statement_text(Arena *arena, const PtxStatement *statement) {
  Buffer out = {.arena = arena};
  uint32_t end = statement->begin;
  VEC_EACH(PtxToken, token, statement->tokens) {
    buffer_puts(&out, token.offset > end ? " " : "");
    write_token(&out, token.text);
    end = ptx_token_end(token);
  }
  buffer_puts(&out, statement->instruction.has_semicolon ? ";" : "");
  return buffer_text(&out);
}
