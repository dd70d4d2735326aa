// Checks the text of the tests against the model, because lit would not notice
// a test that is missing or that checks too little.
#ifndef PTXSPEC_VERIFY_LLVM_TEST_DEMANDS_H
#define PTXSPEC_VERIFY_LLVM_TEST_DEMANDS_H

#include "verify/verify.h"

// Reports each binding and each plain IR of the spec that the files at these
// paths do not test in full, and counts it in the row. Only those that --only
// selects are considered.
void check_test_demands(Verification *verification, ReportRow *row,
                        const Spec *spec, Strings paths);

#endif
