// Just enough of TableGen's syntax to put text between a file's statements.
#ifndef PTXSPEC_PATCH_TD_TEXT_H
#define PTXSPEC_PATCH_TD_TEXT_H

#include "base/map.h"
#include "base/vec.h"

#include <stdbool.h>

// A name outside comments and strings.
typedef struct Word {
  const char *text;
  size_t offset;
  // What follows `class`, `multiclass`, `def` or an outermost `defvar`, unless
  // it is pasted to more or stands in a multiclass.
  bool is_definition;
} Word;

typedef VEC(Word) Words;

Words td_words(Arena *arena, const char *text);

// Maps each name that the text defines to its Word.
void add_td_definitions(Map *defined, const char *text);

// Reading statements from `begin`, the start of the line after the first one
// that ends past `offset`; or `end`, if none does before that.
size_t td_after_statement(const char *text, size_t begin, size_t end,
                          size_t offset);

// The start of the line after the last that is not blank, before `offset`.
size_t after_last_text(const char *text, size_t offset);

#endif
