// Writes the error messages of the scanner and the parser.
#include "syntax/builder.h"

#include "base/input_limits.h"
#include "base/text.h"
#include "base/utf8.h"
#include "syntax/parse.h"

void expect_word(Builder *builder, Word word, const char *expected) {
  if (!text_equal(word.text, expected))
    report_error(builder->diagnostics, word.span, "syntax",
                 "expected '%s', not '%s'", expected, word.text);
}

// The grammar names a word in quotes, as 'form'. These are the expected words
// that are keywords only where a statement starts.
static Strings statement_keywords(Arena *arena, Strings expected) {
  Strings keywords = {0};
  if (!strings_contain(expected, "'form'") &&
      !strings_contain(expected, "'syntax'") &&
      !strings_contain(expected, "'builtin'"))
    return keywords;
  VEC_EACH(const char *, name, expected) {
    if (name[0] == '\'' && is_word_char(name[1]))
      VEC_PUSH(arena, &keywords, text_copy(arena, name + 1, strlen(name) - 2));
  }
  return keywords;
}

static bool is_block_keyword(const char *word) {
  static const char *const keywords[] = {"builtin",  "record",    "since",
                                         "until",    "proposed",  "renamed",
                                         "selected", "properties"};
  for (size_t i = 0; i < COUNT_OF(keywords); i++)
    if (text_equal(word, keywords[i]))
      return true;
  return false;
}

#define BLOCK_ADVICE "it belongs in a block, as in: intrinsic { proposed; }"

static void report_unknown_statement(Builder *builder, const char *word,
                                     Strings keywords) {
  Diagnostic *error =
      report_error(builder->diagnostics, builder->token, "unknown-statement",
                   "no statement starts with '%s' here", word);
  if (text_equal(word, "form") || text_equal(word, "set"))
    add_note(error, NO_SPAN, "is a '}' missing before it?");
  else if (is_block_keyword(word))
    add_note(error, NO_SPAN, BLOCK_ADVICE);
  else if (!add_suggestion(error, word, keywords))
    add_note(error, NO_SPAN, "a statement here is one of %s",
             text_series(builder->arena, keywords, "or"));
}

// The grammar takes a '-' after any name, only to report the hyphen. A real
// minus sign is always expected along with one of these other tokens.
static Strings without_hyphen(Arena *arena, Strings expected) {
  if (strings_contain(expected, "an integer") ||
      strings_contain(expected, "'+'") || strings_contain(expected, "'!'"))
    return expected;
  Strings rest = {0};
  VEC_EACH(const char *, name, expected) {
    if (!text_equal(name, "'-'"))
      VEC_PUSH(arena, &rest, name);
  }
  return rest;
}

// Says what to write, for the mistakes that come from the notation of the PTX
// manual or of TableGen. `text` is the unexpected token.
static void add_advice(Diagnostic *error, const char *before, const char *text,
                       Strings expected) {
  bool is_in_list = strings_contain(expected, "the list's '}'");
  bool is_in_set = strings_contain(expected, "'requires'") &&
                   strings_contain(expected, "a name") &&
                   strings_contain(expected, "';'");
  if (is_in_list && text_equal(text, ";"))
    add_note(error, NO_SPAN, "a list has commas, as in: { .a, .b }");
  else if ((is_in_set && (text_equal(text, ",") || text_equal(text, "}"))) ||
           (strings_contain(expected, "'{'") && text_equal(text, "=")))
    add_note(error, NO_SPAN, "a set is written as: set name { .a; .b; }");
  else if (text_equal(before, "}") && text_equal(text, ";"))
    add_note(error, NO_SPAN, "a '}' needs no ';' after it");
  else if (text_equal(before, "intrinsic") && is_block_keyword(text))
    add_note(error, NO_SPAN, BLOCK_ADVICE);
  else if (strings_contain(expected, "a mnemonic") && text_equal(text, "?"))
    add_note(error, NO_SPAN, "only a hole can be optional, as in .<name?>");
  else if (strings_contain(expected, "a .suffix") &&
           (text_equal(text, "{") || text_equal(text, "?")))
    add_note(error, NO_SPAN,
             "write an optional operand like any other, and declare it as "
             "'operand x?: TYPE;' or 'operand x: TYPE if CONDITION;'");
  else if (strings_contain(expected, "a name.column") && text_equal(text, "<"))
    add_note(error, NO_SPAN, "name the variable without '<' and '>' here");
  else if (text_equal(before, ":") && text[0] == '.' && is_word_char(text[1]))
    add_note(error, NO_SPAN, "write it without the dot");
  else if (strings_contain(expected, "a .value") &&
           !strings_contain(expected, "a name") && is_word_char(text[0]))
    add_note(error, NO_SPAN, "a modifier starts with a dot");
}

void report_unexpected_token(Builder *builder, Strings expected) {
  enum { LONGEST_QUOTE = 40, MOST_ALTERNATIVES = 8 };
  // The scanner then ends the file early.
  if (builder->diagnostics->is_past_limit)
    return;
  Arena *arena = builder->arena;
  Span token = builder->token;
  Span before = builder->token_before;
  const char *text = span_text(arena, token);
  Strings keywords = statement_keywords(arena, expected);
  if (keywords.count > 0 && is_word_char(text[0])) {
    report_unknown_statement(builder, text, keywords);
    return;
  }
  if (before.source && span_line(before) < span_line(token) &&
      strings_contain(expected, "';'")) {
    report_error(builder->diagnostics,
                 ((Span){before.source, before.end, before.end}), "syntax",
                 "expected ';' at the end of the statement");
    return;
  }
  const char *found = text_format(arena, "'%s'", text);
  if (!*text) {
    found = "the end of the file";
    token = (Span){token.source, before.end, before.end};
  } else if (strlen(text) > LONGEST_QUOTE || strchr(text, '\n')) {
    found = "this";
  }
  expected = without_hyphen(arena, expected);
  const char *message = text_format(arena, "did not expect %s", found);
  if (keywords.count > 0)
    message =
        text_format(arena, "expected a statement%s, not %s",
                    strings_contain(expected, "'}'") ? " or '}'" : "", found);
  else if (expected.count <= MOST_ALTERNATIVES)
    message = text_format(arena, "expected %s, not %s",
                          text_series(arena, expected, "or"), found);
  add_advice(report_error(builder->diagnostics, token, "syntax", "%s", message),
             before.source ? span_text(arena, before) : "", text, expected);
}

void report_stray_character(Diagnostics *diagnostics, Span span,
                            const char *text) {
  static const struct {
    uint32_t first, last;
    const char *what, *remedy;
  } pasted[] = {
      {0x00A0, 0x00A0, "a no-break space", "use an ordinary space"},
      {0x202F, 0x202F, "a no-break space", "use an ordinary space"},
      {0x2000, 0x200A, "a typographic space", "use an ordinary space"},
      {0x3000, 0x3000, "a wide space", "use an ordinary space"},
      {0x200B, 0x200F, "an invisible character", "delete it"},
      {0xFEFF, 0xFEFF, "a byte-order mark", "delete it"},
      {0x2010, 0x2015, "a typographic dash", "use '-'"},
      {0x2212, 0x2212, "a typographic minus", "use '-'"},
      {0x2018, 0x201F, "a curly quote", "write strings in straight \" quotes"},
      {0x2026, 0x2026, "an ellipsis", "write three dots"},
      {'\'', '\'', "a single quote", "write strings in \" quotes"},
      {'#', '#', "'#'", "a comment starts with //"},
  };
  uint32_t c = 0;
  size_t size = utf8_decode(text, strnlen(text, 4), &c);
  for (size_t i = 0; i < COUNT_OF(pasted); i++) {
    if (c >= pasted[i].first && c <= pasted[i].last) {
      report_error(diagnostics, span, "stray-character",
                   "%s (U+%04X) cannot stand here; %s", pasted[i].what, c,
                   pasted[i].remedy);
      return;
    }
  }
  const char *what = size > 0
                         ? text_format(diagnostics->arena, "'%.*s' (U+%04X)",
                                       (int)size, text, c)
                         : text_format(diagnostics->arena, "byte 0x%02X", c);
  report_error(diagnostics, span, "stray-character",
               "%s is allowed only in a string or a comment", what);
}

void report_open_string(Builder *builder, Span span) {
  Diagnostic *error = report_error(builder->diagnostics, span, "syntax",
                                   "this string is never closed");
  const char *text = span_text(builder->arena, span);
  if (strstr(text, "\xE2\x80\x9D"))
    add_note(error, NO_SPAN, "a curly quote does not close it; use \"");
  else if (!text_starts_with(text, "\"\"\""))
    add_note(error, NO_SPAN, "enclose a string of several lines in \"\"\"");
}

void report_hyphenated_name(Builder *builder, Span span) {
  const char *name = span_text(builder->arena, span);
  add_note(report_error(builder->diagnostics, span, "invalid-name",
                        "a name cannot hold a hyphen, as it must also serve in "
                        "C and TableGen"),
           NO_SPAN, "did you mean '%s'?",
           text_replace(builder->arena, name, "-", "_"));
}

void report_bare_version(Builder *builder, Span span) {
  report_error(builder->diagnostics, span, "syntax",
               "expected a version with its dot, such as 8.6");
}

void limit_list(Builder *builder, uint32_t count, uint32_t most, Span span,
                const char *items) {
  if (count == most)
    report_error(builder->diagnostics, span, LIMIT_NAME,
                 "there are more %s than the limit of %u", items, most);
}

void report_deep_nesting(Builder *builder, Span span) {
  report_error(builder->diagnostics, span, LIMIT_NAME,
               "this is nested deeper than the limit of %d", MAX_NESTING);
}
