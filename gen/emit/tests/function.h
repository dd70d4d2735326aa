// The functions of a test: IR that reaches one variant, and the CHECK lines
// that follow each argument into the instruction and each result out of it.
#ifndef PTXSPEC_EMIT_TESTS_FUNCTION_H
#define PTXSPEC_EMIT_TESTS_FUNCTION_H

#include "emit/emit.h"

typedef struct TestCase {
  const Variant *variant;
  const Binding *binding; // NULL to test the variant's plain IR.
} TestCase;

// The FileCheck prefixes that a test in a tree may have, as upstream names
// them.
#define LONG_POINTER_PREFIX "CHECK-PTX64"
#define SHORT_POINTER_PREFIX "CHECK-SHARED32"
#define FORMAT_PREFIX "CHECK-FORMAT"

// Writes a function that passes registers, and one more for each operand that
// is also tested with a constant. A blank line goes before each.
void write_test_functions(Buffer *out, const Emission *emission, TestCase test);

// "test_" and the callee, with each constant that varies.
const char *call_test_name(Arena *arena, const Binding *binding);

// Whether the name is that of one of those functions.
bool test_has_function(Arena *arena, TestCase test, const char *name);

#endif
