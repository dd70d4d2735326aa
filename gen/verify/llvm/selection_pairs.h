// Pairs an intrinsic's patterns with its bindings, and counts the bindings.
#ifndef PTXSPEC_VERIFY_LLVM_SELECTION_PAIRS_H
#define PTXSPEC_VERIFY_LLVM_SELECTION_PAIRS_H

#include "verify/llvm/selection_compare.h"

void check_patterns(Comparer *comparer, ReportRow *row,
                    const Intrinsic *intrinsic, Patterns patterns);

#endif
