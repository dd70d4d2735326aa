// Evaluates the little C++ that a pattern holds: a predicate's condition, or
// the test of an immediate.
#ifndef PTXSPEC_LLVM_EXPRESSION_H
#define PTXSPEC_LLVM_EXPRESSION_H

#include "llvm/release.h"

// What a predicate asks about.
typedef struct Subtarget {
  const Isa *isa;
  const LlvmRelease *llvm;
  const Target *target;
  PtxVersion ptx;
} Subtarget;

typedef enum Verdict {
  VERDICT_FALSE,
  VERDICT_TRUE,
  VERDICT_UNREADABLE // It is more C++, or it calls what that LLVM lacks.
} Verdict;

Verdict condition_holds(const char *condition, const Subtarget *subtarget);
// `test` is an expression in `Imm`.
Verdict immediate_passes(const char *test, int64_t immediate);

#endif
