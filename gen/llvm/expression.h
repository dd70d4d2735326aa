// Evaluates the small subset of C++ that occurs in selection patterns: the
// condition of a predicate, or the test of an immediate.
#ifndef PTXSPEC_LLVM_EXPRESSION_H
#define PTXSPEC_LLVM_EXPRESSION_H

#include "llvm/release.h"

// The target and PTX version for which a predicate is evaluated.
typedef struct Subtarget {
  const Isa *isa;
  const LlvmRelease *llvm;
  const Target *target;
  PtxVersion ptx;
} Subtarget;

typedef enum Verdict {
  VERDICT_FALSE,
  VERDICT_TRUE,
  // The code is outside that subset, or calls a method that the release lacks.
  VERDICT_UNREADABLE
} Verdict;

Verdict condition_holds(const char *condition, const Subtarget *subtarget);
// `test` is an expression in `Imm`.
Verdict immediate_passes(const char *test, int64_t immediate);

#endif
