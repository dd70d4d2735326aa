// Holds the text of the tests against the model. A test that is missing, or
// that checks too little, would pass under lit.
#ifndef PTXSPEC_VERIFY_LLVM_TEST_DEMANDS_H
#define PTXSPEC_VERIFY_LLVM_TEST_DEMANDS_H

#include "verify/verify.h"

// Reports each binding and each plain IR of the spec, as far as --only leaves
// them, that the files at these paths do not test in full, and counts it in the
// row.
void check_test_demands(Verification *verification, Row *row, const Spec *spec,
                        Strings paths);

#endif
