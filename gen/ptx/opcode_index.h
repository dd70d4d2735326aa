// The matcher's index: the variants of each opcode, grouped by their words.
#ifndef PTXSPEC_PTX_OPCODE_INDEX_H
#define PTXSPEC_PTX_OPCODE_INDEX_H

#include "ptx/match.h"

typedef struct Opcode {
  Variants variants;
  // The maps are filled in when the opcode is first matched.
  bool is_indexed;
  Map option_words;
  Map repeated_words; // Words that some variant has twice, as in `.row.row`.
  Map groups;         // Variants, by the hash of their words.
} Opcode;

// Looks up the mnemonic's first word. Returns NULL if no variant starts with
// it.
Opcode *opcode_of(const PtxMatcher *matcher, const char *mnemonic);

// Returns the variants that may have the mnemonic's words, in any order and
// apart from options. They are found by a hash, so the caller must compare.
Variants opcode_candidates(Arena *arena, Opcode *opcode, const char *mnemonic);

static inline bool is_special_register(const Shape *shape) {
  return shape->kind == SHAPE_LITERAL && *shape->text == '%';
}

#endif
