// Reads `asm volatile("template" : outputs : inputs : clobbers)`.
#include "ptx/c_tokens.h"

#include "base/text.h"

typedef struct CReader {
  Arena *arena;
  CLexer lexer;
  CToken token;         // The next one.
  bool may_follow_name; // The token before it may end a declarator.
} CReader;

static void advance(CReader *reader) {
  reader->may_follow_name =
      reader->token.kind == C_WORD ||
      (reader->token.kind == C_MARK &&
       strchr(")]", reader->lexer.text[reader->token.begin]));
  reader->token = c_next_token(&reader->lexer);
}

static const char *token_start(const CReader *reader) {
  return reader->lexer.text + reader->token.begin;
}

static bool is_mark(const CReader *reader, const char *marks) {
  return reader->token.kind == C_MARK && strchr(marks, *token_start(reader));
}

static bool is_string(const CReader *reader) {
  return reader->token.kind == C_STRING || reader->token.kind == C_RAW_STRING;
}

// Whether the token is the keyword, which may also be written __x or __x__.
static bool is_keyword(const CReader *reader, const char *keyword) {
  const char *word = token_start(reader);
  size_t size = reader->token.end - reader->token.begin,
         wanted = strlen(keyword);
  if (reader->token.kind != C_WORD)
    return false;
  if (size > wanted && text_starts_with(word, "__")) {
    word += 2;
    size -= size == wanted + 4 && text_starts_with(word + wanted, "__") ? 4 : 2;
  }
  return size == wanted && !memcmp(word, keyword, size);
}

// Whether the file has ended, or the `#define` that holds the statement has.
static bool is_past_end(const CReader *reader) {
  return reader->token.kind == C_END || reader->token.kind == C_DIRECTIVE_END;
}

static void skip_directive(CReader *reader) {
  while (!is_past_end(reader))
    advance(reader);
  advance(reader);
}

// Moves past the matching closing bracket, and returns that bracket's offset.
static uint32_t skip_brackets(CReader *reader) {
  uint32_t depth = 0, last = 0;
  do {
    depth += is_mark(reader, "([{");
    depth -= is_mark(reader, ")]}");
    last = reader->token.begin;
    if (reader->token.kind == C_DIRECTIVE)
      skip_directive(reader);
    else
      advance(reader);
  } while (depth > 0 && !is_past_end(reader));
  return last;
}

static bool is_section_end(const CReader *reader) {
  return is_past_end(reader) || is_mark(reader, ":);");
}

// Whether the text that was added since `from` leaves no instruction open.
static bool has_whole_instructions(const SourcedText *raw, size_t from) {
  for (size_t at = raw->text.size; at > from; at--) {
    char last = raw->text.data[at - 1];
    if (!strchr(" \n{}", last))
      return last == ';';
  }
  return true;
}

// Anything but a string in a template is a macro, and becomes a hole. One that
// has no name is called `_`.
static void read_macro(CReader *reader, SourcedText *raw) {
  if (is_mark(reader, "#"))
    advance(reader);
  if (is_mark(reader, "([{")) {
    sourced_add_hole(raw, "_", 1, reader->token.begin);
    skip_brackets(reader);
  } else if (!is_section_end(reader)) {
    sourced_add_hole(raw, token_start(reader),
                     reader->token.end - reader->token.begin,
                     reader->token.begin);
    advance(reader);
    if (is_mark(reader, "("))
      skip_brackets(reader);
  }
}

// All the branches of an `#if` are read, one after another. That is right as
// long as each holds whole instructions. After a branch that splits one, the
// next branch starts with a hole.
static void read_template(CReader *reader, SourcedText *raw) {
  bool is_whole = true;
  for (size_t checked = 0; !is_section_end(reader);) {
    if (is_string(reader)) {
      c_add_string(raw, reader->lexer.text, reader->token);
      advance(reader);
    } else if (reader->token.kind == C_DIRECTIVE) {
      uint32_t origin = reader->token.begin;
      advance(reader);
      is_whole = is_whole && has_whole_instructions(raw, checked);
      if (!is_whole && text_starts_with(token_start(reader), "el"))
        sourced_add_hole(raw, "else", strlen("else"), origin);
      else
        sourced_add_text(raw, PTX_SEAM, origin);
      checked = raw->text.size;
      skip_directive(reader);
    } else {
      read_macro(reader, raw);
    }
  }
}

static const char *read_strings(CReader *reader) {
  SourcedText joined = {.text.arena = reader->arena};
  for (; is_string(reader); advance(reader))
    c_add_string(&joined, reader->lexer.text, reader->token);
  return buffer_text(&joined.text);
}

// Returns false unless it is `[name] "constraint" (value)`.
static bool read_argument(CReader *reader, AsmStatement *statement) {
  const char *text = reader->lexer.text;
  AsmArgument argument = {0};
  if (is_mark(reader, "[")) {
    advance(reader);
    if (reader->token.kind != C_WORD)
      return false;
    argument.name = text_copy(reader->arena, token_start(reader),
                              reader->token.end - reader->token.begin);
    advance(reader);
    if (!is_mark(reader, "]"))
      return false;
    advance(reader);
  }
  argument.begin = reader->token.begin;
  argument.end = reader->token.end;
  argument.constraint = read_strings(reader);
  if (!*argument.constraint || !is_mark(reader, "("))
    return false;
  uint32_t open = reader->token.end, close = skip_brackets(reader);
  if (close > open)
    argument.literal =
        integer_literal(reader->arena, text + open, close - open);
  // After a macro, the number of an operand is not known.
  if (!statement->has_hidden_arguments)
    VEC_PUSH(reader->arena, &statement->arguments, argument);
  return true;
}

static bool read_clobber(CReader *reader, AsmStatement *statement) {
  if (!is_string(reader))
    return false;
  statement->clobbers_memory |= text_equal(read_strings(reader), "memory");
  return true;
}

static void read_lists(CReader *reader, AsmStatement *statement) {
  enum { CLOBBERS = 3 };
  for (uint32_t list = 0; !is_past_end(reader) && !is_mark(reader, ");");) {
    if (is_mark(reader, ":,")) {
      list += is_mark(reader, ":");
      advance(reader);
      continue;
    }
    uint32_t start = reader->token.begin;
    if (list < CLOBBERS ? read_argument(reader, statement)
                        : read_clobber(reader, statement))
      continue;
    statement->has_hidden_arguments = true;
    if (reader->token.kind == C_DIRECTIVE)
      skip_directive(reader);
    else if (is_mark(reader, "("))
      skip_brackets(reader);
    else if (reader->token.begin == start)
      advance(reader);
  }
}

// `int f() asm("g");` only gives a symbol its name.
static bool is_symbol_name(const char *text) {
  return !strpbrk(text, " \n;{}");
}

static void read_statement(CReader *reader, FoundAsm *found) {
  AsmStatement statement = {.begin = reader->token.begin,
                            .end = reader->token.end};
  bool may_be_name = reader->may_follow_name;
  for (advance(reader); reader->token.kind == C_WORD; advance(reader)) {
    if (is_keyword(reader, "volatile") || is_keyword(reader, "goto"))
      statement.is_volatile = true;
    else if (!is_keyword(reader, "inline"))
      statement.has_hidden_qualifier = true;
  }
  if (!is_mark(reader, "("))
    return;
  advance(reader);
  if (statement.has_hidden_qualifier && !is_string(reader))
    return;
  SourcedText raw = {.text.arena = reader->arena};
  read_template(reader, &raw);
  bool has_lists = is_mark(reader, ":");
  // A macro at the template's end may hold the lists too.
  statement.has_hidden_arguments =
      !has_lists && text_ends_with(buffer_text(&raw.text), PTX_HOLE_CLOSE);
  read_lists(reader, &statement);
  if (!is_mark(reader, ")")) {
    statement.has_hidden_arguments = true;
    if (!has_lists && reader->token.kind != C_END)
      sourced_add_hole(&raw, "_", 1, statement.begin);
  }
  if (reader->token.kind == C_END) {
    found->cut = "asm statement";
    found->cut_at = statement.begin;
  } else if (may_be_name && !has_lists && !statement.is_volatile &&
             !statement.has_hidden_arguments &&
             is_symbol_name(buffer_text(&raw.text))) {
    return;
  }
  asm_set_template(&statement, &raw);
  VEC_PUSH(reader->arena, &found->statements, statement);
}

FoundAsm find_asm_in_c(Arena *arena, const char *source) {
  FoundAsm found = {0};
  CReader reader = {.arena = arena, .lexer.text = source};
  for (advance(&reader); reader.token.kind != C_END;) {
    if (is_keyword(&reader, "asm"))
      read_statement(&reader, &found);
    else
      advance(&reader);
  }
  if (!found.cut) {
    found.cut = reader.lexer.cut;
    found.cut_at = reader.lexer.cut_at;
  }
  return found;
}
