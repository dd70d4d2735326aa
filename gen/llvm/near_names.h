// Finds the existing LLVM intrinsic of which a new name is probably a
// misspelling.
#ifndef PTXSPEC_LLVM_NEAR_NAMES_H
#define PTXSPEC_LLVM_NEAR_NAMES_H

#include "llvm/records.h"

// Returns NULL if there is none. Most new names differ from an existing one by
// a letter or a digit, so edit distance alone is not enough.
const Record *records_near(Arena *arena, const Records *records,
                           const Intrinsic *intrinsic);

#endif
