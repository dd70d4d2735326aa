// Finds where a file deals with the family of some new intrinsics: at the last
// mention of their nearest relative.
#ifndef PTXSPEC_PATCH_FAMILY_H
#define PTXSPEC_PATCH_FAMILY_H

#include "model/model.h"

// A name in the file. Each field counts only where those before it are equal.
typedef struct Mention {
  bool is_in_spec;     // It is an intrinsic of the new ones' own spec.
  size_t shared_words; // How many start both its name and a new one's.
  size_t namesakes;    // The spec's intrinsics that have its first word.
  size_t offset;
} Mention;

// Names are those of records, without RECORD_PREFIX.
typedef struct Family {
  Arena *arena;
  Map in_spec;     // The spec's names, and each start of one that ends in `_`.
  Map first_words; // The spec's, each to its count.
  Map prefixes;    // Each run of words that starts a new intrinsic's name.
  Mention nearest;
} Family;

Family family_of(Arena *arena, const Spec *spec, Intrinsics added);
void family_consider(Family *family, const char *name, size_t offset);
// Considers each name that follows `prefix` in the text.
void family_search(Family *family, const char *text, const char *prefix);

static inline bool family_is_found(const Family *family) {
  return family->nearest.is_in_spec || family->nearest.shared_words > 0;
}

#endif
