// Chooses the constant that a test passes for an operand that may be a register
// or a constant.
#ifndef PTXSPEC_EMIT_TESTS_CONSTANTS_H
#define PTXSPEC_EMIT_TESTS_CONSTANTS_H

#include "emit/tests/function.h"

typedef struct TestConstant {
  const char *ir;      // Without its type. NULL if no test can pass one.
  const char *pattern; // What the instruction must have in its place.
} TestConstant;

// `type` is the one under which the IR passes the operand.
TestConstant test_constant(Arena *arena, TestCase test, const Operand *operand,
                           const Type *type);

// Whether only the generated patterns can select the test's instruction, so
// that its exact text is known.
static inline bool test_is_exact(TestCase test) {
  return test.binding && test.binding->intrinsic->releases.is_proposed;
}

#endif
