// Which constants a pattern takes for an operand, and how it prints them.
#ifndef PTXSPEC_VERIFY_LLVM_SELECTION_CONSTANTS_H
#define PTXSPEC_VERIFY_LLVM_SELECTION_CONSTANTS_H

#include "verify/llvm/selection_expect.h"
#include "llvm/patterns.h"

// Describes how the leaf disagrees with an immediate, or with the constants
// that may replace a register: "takes 12 for 'n', which is 8..32 step 8".
// Returns NULL if it agrees.
const char *constant_fault(Arena *arena, const Intrinsic *intrinsic,
                           const ExpectedLeaf *expected, const Leaf *leaf);

#endif
