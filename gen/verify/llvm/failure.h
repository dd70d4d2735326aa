// Finds the cause of a test's failure in what lit printed for it.
#ifndef PTXSPEC_VERIFY_LLVM_FAILURE_H
#define PTXSPEC_VERIFY_LLVM_FAILURE_H

#include "emit/tests/suite.h"

typedef struct TestFailure {
  TestCase test; // The one that failed if that is known, else the first.
  const char *cause;
  Strings details; // Lines that the tools printed.
  // llc rejected a call that it should select, or the reverse.
  bool is_about_availability;
  bool is_from_ptxas;
} TestFailure;

// `path` is where the file is.
TestFailure read_test_failure(Arena *arena, const TestFile *file,
                              const char *path, const char *output);

#endif
