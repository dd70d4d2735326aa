// Which constants a pattern takes for an operand, and how it prints them.
#ifndef PTXSPEC_VERIFY_LLVM_SELECTION_CONSTANTS_H
#define PTXSPEC_VERIFY_LLVM_SELECTION_CONSTANTS_H

#include "verify/llvm/selection_expect.h"
#include "llvm/patterns.h"

// How the leaf fails an immediate, or a register's constants: "takes 12 for
// 'n', which is 8..32 step 8". NULL if it does not.
const char *constant_fault(Arena *arena, const Intrinsic *intrinsic,
                           const ExpectedLeaf *expected, const Leaf *leaf);

#endif
