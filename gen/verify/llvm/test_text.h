// Reads a generated test back from its file.
#ifndef PTXSPEC_VERIFY_LLVM_TEST_TEXT_H
#define PTXSPEC_VERIFY_LLVM_TEST_TEXT_H

#include "base/buffer.h"

#include <stdbool.h>

typedef struct WrittenCheck {
  // Its pattern, joined with those of the CHECK-SAME lines that continue it.
  // Each gap becomes a space, and the anchor at its start is left out.
  const char *pattern;
  bool is_anchored; // It must match from the start of a line.
  uint32_t line;    // Its first, from 1.
} WrittenCheck;

typedef struct WrittenFunction {
  const char *name;
  uint32_t line;
  bool has_label; // Its checks cannot match in an earlier function.
  VEC(WrittenCheck) checks;
  Buffer body; // Its IR.
} WrittenFunction;

typedef struct WrittenTest {
  Strings runs;
  VEC(WrittenFunction) functions;
} WrittenTest;

// A file that cannot be read is empty.
WrittenTest read_written_test(Arena *arena, const char *path);

#endif
