// Decides whether a call is what a declaration and a pattern ask for.
#ifndef PTXSPEC_FILTER_MATCH_H
#define PTXSPEC_FILTER_MATCH_H

#include "llvm/patterns.h"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>

typedef struct Matcher {
  Arena *arena;
  LLVMTargetDataRef layout; // Gives each address space's width.
  const Map *true_conditions;
} Matcher;

// The registers that hold one argument or result.
typedef struct Split {
  unsigned count;
  LLVMTypeRef part; // The value's type, or that of an element or half.
} Split;

// `leaf` is the first of the pattern's leaves for the value.
Split split_type(const Matcher *matcher, const Pattern *pattern,
                 const Leaf *leaf, LLVMTypeRef type);
unsigned bits_of(const Matcher *matcher, LLVMTypeRef type);

// A call's results: none, its type, or its struct's members.
unsigned count_results(LLVMValueRef call);
LLVMTypeRef result_type(LLVMValueRef call, unsigned index);

// Returns what LLVM's verifier would report for the call, or NULL.
const char *verifier_complaint(Arena *arena, const Record *record,
                               LLVMValueRef call);
// Returns the pattern that selects the call, or NULL. As in LLVM, the pattern
// that matches the most constants as immediates wins.
const Pattern *find_pattern(const Matcher *matcher,
                            const Selectable *selectable, LLVMValueRef call);

#endif
