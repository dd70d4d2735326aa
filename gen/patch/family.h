// Finds where a file deals with the family of some new intrinsics, which is at
// the last mention of the most closely related existing intrinsic.
#ifndef PTXSPEC_PATCH_FAMILY_H
#define PTXSPEC_PATCH_FAMILY_H

#include "model/model.h"

// An occurrence of an intrinsic's name in the file. Mentions are ranked by
// comparing these fields in order.
typedef struct Mention {
  bool is_in_spec; // It belongs to the same spec as the new intrinsics.
  // The number of leading words that it shares with a new intrinsic.
  size_t shared_words;
  // The number of the spec's intrinsics that have the same first word.
  size_t namesakes;
  size_t offset;
} Mention;

// Names are those of records, without RECORD_PREFIX.
typedef struct FamilySearch {
  Arena *arena;
  // The spec's names, and each of their prefixes that ends in `_`.
  Map in_spec;
  Map first_words; // How many of the spec's names start with each word.
  Map prefixes;    // Each run of words that starts a new intrinsic's name.
  Mention nearest;
} FamilySearch;

FamilySearch family_of(Arena *arena, const Spec *spec, Intrinsics added);
void family_consider(FamilySearch *family, const char *name, size_t offset);
// Considers each name that follows `prefix` in the text.
void family_search(FamilySearch *family, const char *text, const char *prefix);

static inline bool family_is_found(const FamilySearch *family) {
  return family->nearest.is_in_spec || family->nearest.shared_words > 0;
}

#endif
