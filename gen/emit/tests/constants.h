// The constant with which a test calls a register-or-constant operand.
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

// Whether only the generated selection can print the test's instruction.
static inline bool test_is_exact(TestCase test) {
  return test.binding && test.binding->intrinsic->releases.is_proposed;
}

#endif
