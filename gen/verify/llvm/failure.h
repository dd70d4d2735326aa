// Finds the cause of a test's failure in what lit printed for it.
#ifndef PTXSPEC_VERIFY_LLVM_FAILURE_H
#define PTXSPEC_VERIFY_LLVM_FAILURE_H

#include "emit/tests/suite.h"

typedef struct TestFailure {
  TestCase test; // The one that failed if that is known, else the first.
  const char *cause;
  Strings details;            // Lines of the tools' own.
  bool is_about_availability; // A refusal came, or failed to come.
  bool is_from_ptxas;
} TestFailure;

// `path` is where the file is.
TestFailure read_test_failure(Arena *arena, const TestFile *file,
                              const char *path, const char *output);

#endif
