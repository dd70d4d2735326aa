// Finds the shipped intrinsic for which a new name is probably a slip.
#ifndef PTXSPEC_LLVM_NEAR_NAMES_H
#define PTXSPEC_LLVM_NEAR_NAMES_H

#include "llvm/records.h"

// NULL if there is none. Most new names differ from a shipped one by a letter
// or a digit, so closeness alone is not enough.
const Record *records_near(Arena *arena, const Records *records,
                           const Intrinsic *intrinsic);

#endif
