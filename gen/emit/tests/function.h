// The functions of a test: IR that reaches one variant, and the CHECK lines
// that follow each argument into the instruction and each result out of it.
#ifndef PTXSPEC_EMIT_TESTS_FUNCTION_H
#define PTXSPEC_EMIT_TESTS_FUNCTION_H

#include "base/buffer.h"
#include "model/model.h"

typedef struct TestCase {
  const Variant *variant;
  const Binding *binding; // NULL to test the variant's plain IR.
} TestCase;

// Writes a function that passes registers, and one more for each operand that
// is also tested with a constant. A blank line goes before each.
void write_test_functions(Buffer *out, TestCase test);

// Whether the name is that of one of those functions.
bool test_has_function(Arena *arena, TestCase test, const char *name);

#endif
