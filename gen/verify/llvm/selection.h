// The part of the `llvm` check that is about the selection fragments.
#ifndef PTXSPEC_VERIFY_LLVM_SELECTION_H
#define PTXSPEC_VERIFY_LLVM_SELECTION_H

#include "verify/verify.h"
#include "llvm/pattern_index.h"

// Puts the td/ fragments of `verification->specs` through llvm-tblgen on the
// stand-in target, and compares the patterns with the model. It adds the row
// "selection", and writes below llvm/selection/ in the scratch folder.
//
// Returns the absolute folder for FILTER_INDEX_FLAG. That is NULL if there is
// no pattern to check, if a tool is missing, which the row then says, or if
// llvm-tblgen refused the fragments, which is reported.
const char *verify_selection(Verification *verification);

#endif
