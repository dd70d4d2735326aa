// Sorts a spec's tests into files. A file holds the tests of one `intrinsic`
// statement, or of one form's plain IR, that share a plan: an LLVM that lacks
// one statement's intrinsics can then still run the others'.
#ifndef PTXSPEC_EMIT_TESTS_SUITE_H
#define PTXSPEC_EMIT_TESTS_SUITE_H

#include "emit/emit.h"
#include "emit/tests/function.h"
#include "emit/tests/plan.h"

typedef VEC(TestCase) TestCases;

typedef struct TestFile {
  const char *name; // With its extension, and unique in the spec.
  const Form *form;
  TestPlan plan;
  bool refusal_crashes; // If false, llc may also exit with an error.
  TestCases cases;      // All with a binding, or none.
} TestFile;

typedef VEC(TestFile) TestFiles;

TestFiles test_files_of(Arena *arena, const Isa *isa, const LlvmRelease *llvm,
                        const Spec *spec);
// A patched checkout has all the intrinsics, so there the statements of a form
// share their files.
TestFiles tree_test_files_of(const Emission *emission, const Spec *spec);
// Whether it calls an intrinsic that the chosen LLVM cannot declare.
bool test_file_lacks_declaration(const TestFile *file,
                                 const Inexpressible *inexpressible);

#endif
