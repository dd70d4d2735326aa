// A model of the methods of LLVM's NVPTXSubtarget that predicates call. It
// follows their arithmetic on SM numbers, not the spec's table of families, so
// that the two can be compared.
#ifndef PTXSPEC_LLVM_SUBTARGET_H
#define PTXSPEC_LLVM_SUBTARGET_H

#include "base/input_limits.h"
#include "llvm/expression.h"

enum { MAX_METHOD_NAME = 64 };

typedef struct MethodCall {
  char method[MAX_METHOD_NAME];
  char feature[MAX_METHOD_NAME]; // The X of an argument NVPTX::X, or "".
  int64_t numbers[MAX_TARGETS];  // The other arguments, with lists flattened.
  size_t count;
} MethodCall;

// Returns false if the LLVM release has no such method or feature.
bool subtarget_answer(const Subtarget *subtarget, const MethodCall *call,
                      int64_t *answer);

#endif
