#include "patch/td_text.h"

#include "base/text.h"
#include "llvm/tblgen.h"

#define SPACES " \t\r\n"

// Skips spaces and comments.
static const char *next_token(const char *at) {
  for (;;) {
    at += strspn(at, SPACES);
    if (!text_starts_with(at, "//") && !text_starts_with(at, "/*"))
      return at;
    at = tblgen_skip_trivia(at);
  }
}

static const char *word_end(const char *at) {
  while (is_word_char(*at))
    at++;
  return at;
}

typedef struct WordReader {
  const char *previous;
  int depth;
  // The brace depth at which the current multiclass opened, or -1.
  int multiclass_depth;
} WordReader;

static bool is_definition(const WordReader *reader, const char *after) {
  const char *keyword = reader->previous;
  if (text_equal(keyword, "class") || text_equal(keyword, "multiclass"))
    return true;
  if (text_equal(keyword, "defvar"))
    return reader->depth == 0;
  return text_equal(keyword, "def") && reader->multiclass_depth < 0 &&
         *next_token(after) != '#';
}

TdWords td_words(Arena *arena, const char *text) {
  TdWords words = {0};
  WordReader reader = {"", 0, -1};
  for (const char *at = next_token(text); *at; at = next_token(at)) {
    const char *end = word_end(at);
    if (end > at) {
      TdWord word = {text_copy(arena, at, (size_t)(end - at)),
                     (size_t)(at - text), is_definition(&reader, end)};
      VEC_PUSH(arena, &words, word);
      if (text_equal(word.text, "multiclass"))
        reader.multiclass_depth = reader.depth;
      reader.previous = word.text;
      at = end;
      continue;
    }
    reader.previous = "";
    reader.depth += (*at == '{') - (*at == '}');
    if (*at == '}' && reader.depth == reader.multiclass_depth)
      reader.multiclass_depth = -1;
    end = tblgen_skip_trivia(at);
    at = end > at ? end : at + 1;
  }
  return words;
}

void add_td_definitions(Map *defined, const char *text) {
  TdWords words = td_words(defined->arena, text);
  VEC_EACH_REF(const TdWord *, word, words) {
    if (word->is_definition)
      map_add(defined, word->text, word);
  }
}

// Whether a statement ends just before `at`, and nothing follows on its line.
static bool ends_statement_and_line(const char *at) {
  const char *next = next_token(at);
  if (*next && !memchr(at, '\n', (size_t)(next - at)))
    return false;
  if (text_starts_with(next, "else") && !is_word_char(next[strlen("else")]))
    return false;
  // The brace may have closed a list of bits within a statement.
  return at[-1] == ';' || !*next || is_word_char(*next) || *next == '}' ||
         (*next == '#' && is_word_char(next[1]));
}

// The start of the next line that is not inside a comment.
static const char *after_line(const char *at) {
  while (*at && *at != '\n') {
    const char *end = tblgen_skip_trivia(at);
    at = end > at ? end : at + 1;
  }
  return *at ? at + 1 : at;
}

size_t td_after_statement(const char *text, size_t begin, size_t end,
                          size_t offset) {
  int depth = 0;
  for (const char *at = text + begin; at < text + end;) {
    const char *after = tblgen_skip_trivia(at);
    if (after > at) {
      at = after;
      continue;
    }
    char c = *at++;
    depth +=
        (c == '{' || c == '[' || c == '(') - (c == '}' || c == ']' || c == ')');
    if (depth == 0 && (c == ';' || c == '}') && at > text + offset &&
        ends_statement_and_line(at))
      return (size_t)(after_line(at) - text);
  }
  return end;
}

size_t after_last_text(const char *text, size_t offset) {
  size_t at = offset;
  while (at > 0 && strchr(SPACES, text[at - 1]))
    at--;
  const char *newline = memchr(text + at, '\n', offset - at);
  return newline ? (size_t)(newline + 1 - text) : offset;
}
