// Parses just enough of TableGen's syntax to insert text between a file's
// statements.
#ifndef PTXSPEC_PATCH_TD_TEXT_H
#define PTXSPEC_PATCH_TD_TEXT_H

#include "base/map.h"
#include "base/vec.h"

#include <stdbool.h>

// A name outside comments and strings.
typedef struct TdWord {
  const char *text;
  size_t offset;
  // True for the name after `class`, `multiclass`, `def` or a top-level
  // `defvar`, unless more is pasted to it with `#` or it is inside a
  // multiclass.
  bool is_definition;
} TdWord;

typedef VEC(TdWord) TdWords;

TdWords td_words(Arena *arena, const char *text);

// Maps each name that the text defines to its TdWord.
void add_td_definitions(Map *defined, const char *text);

// Reads statements from `begin`, and returns the start of the line after the
// first statement that ends past `offset`. Returns `end` if no statement ends
// before that.
size_t td_after_statement(const char *text, size_t begin, size_t end,
                          size_t offset);

// Returns the start of the line that follows the last non-blank line before
// `offset`.
size_t after_last_text(const char *text, size_t offset);

#endif
