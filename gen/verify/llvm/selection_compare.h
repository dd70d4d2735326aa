// Compares one pattern with the binding that it selects.
#ifndef PTXSPEC_VERIFY_LLVM_SELECTION_COMPARE_H
#define PTXSPEC_VERIFY_LLVM_SELECTION_COMPARE_H

#include "verify/llvm/selection_expect.h"
#include "verify/verify.h"
#include "llvm/patterns.h"

typedef struct Comparer {
  Verification *verification;
  // Each condition that has been checked, with the availability that it was
  // found to express.
  Map checked_conditions;
} Comparer;

// The pattern has as many leaves as are expected. Reports each
// difference, and returns whether there was none.
bool pattern_agrees(Comparer *comparer, const Pattern *pattern,
                    const ExpectedPattern *expected);

// Adds where the instruction is defined. `diagnostic` may be NULL.
void add_pattern_place(Diagnostic *diagnostic, const Pattern *pattern);

#endif
