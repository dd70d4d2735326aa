// Aligns lists of words in columns, so that similar words share a column. For
// example, `ex2.approx.f16` and `ex2.approx.ftz.f32` give four columns, one of
// which is optional.
#ifndef PTXSPEC_DRAFT_ALIGN_H
#define PTXSPEC_DRAFT_ALIGN_H

#include "base/vec.h"

#include <stdbool.h>

typedef struct WordColumn {
  const char **words; // One for each list; NULL where it has none here.
  Strings values;     // Each word once, in the order of the lists.
  bool is_optional;
} WordColumn;

typedef VEC(WordColumn) WordColumns;

// Each text is a list of words with dots between them.
WordColumns align_words(Arena *arena, Strings texts);

static inline bool column_varies(const WordColumn *column) {
  return column->is_optional || column->values.count > 1;
}

#endif
