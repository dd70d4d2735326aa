// Finds the names that a misspelt one may stand for.
#ifndef PTXSPEC_PTX_NEAREST_H
#define PTXSPEC_PTX_NEAREST_H

#include "base/vec.h"

#include <stdbool.h>

// Whether at most one edit turns `typed` into `word`. It is false for a word of
// one or two letters, which is one edit away from too many others.
bool is_typo_of(const char *typed, const char *word);

// Returns the few of `names` that differ from `typed` in the fewest words, best
// first. Words end at `separator`. The first word may differ only by a typo.
Strings nearest_names(Arena *arena, const char *typed, Strings names,
                      char separator);

#endif
