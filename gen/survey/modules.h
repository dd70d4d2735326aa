// Writes a call as LLVM IR.
#ifndef PTXSPEC_SURVEY_MODULES_H
#define PTXSPEC_SURVEY_MODULES_H

#include "survey/calls.h"

// In the PTX of a marked module, a comment with this prefix names the register
// that holds one piece of a value. For example, "//@ in 2 0 %r1;" marks the
// first piece of parameter 2.
#define VALUE_MARK "//@ "
#define MARK_OF_PARAMETER "in"
#define MARK_OF_RESULT "out"

// The first of the call's types that a marked module cannot pass, or NULL.
const char *call_unknown_type(Arena *arena, const Isa *isa, const Call *call);

// A module whose one function makes the call. Inline asm gives the arguments
// and takes the results, so that llc prints no instruction but the call's own.
const char *marked_module(Arena *arena, const Isa *isa, const Call *call);

// The parts of a function that makes the call as a person would write it, for a
// bug report.
typedef struct PlainCall {
  const char *result_type;
  Strings inputs;   // The function's parameters: "i32 %a0".
  const char *call; // "call i32 @llvm.nvvm.x(i32 %a0, i1 true)"
} PlainCall;

PlainCall plain_call(Arena *arena, const Call *call);

#endif
