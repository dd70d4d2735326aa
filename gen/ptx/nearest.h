// Finds the names that a misspelt one may stand for.
#ifndef PTXSPEC_PTX_NEAREST_H
#define PTXSPEC_PTX_NEAREST_H

#include "base/vec.h"

#include <stdbool.h>

// Whether one edit turns what was typed into the word, which is not too short.
bool is_slip(const char *typed, const char *word);

// The few of `names` that need the fewest changes of a word to be `typed`,
// best first. Words end at `separator`, and the first must be about the same.
Strings nearest_names(Arena *arena, const char *typed, Strings names,
                      char separator);

#endif
