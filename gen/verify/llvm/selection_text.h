// What an instruction prints, by its pattern and by the spec, in one notation.
#ifndef PTXSPEC_VERIFY_LLVM_SELECTION_TEXT_H
#define PTXSPEC_VERIFY_LLVM_SELECTION_TEXT_H

#include "llvm/patterns.h"

// `labels` has the spec's name for each leaf's. A run of white space is one.
const char *printed_by_pattern(Arena *arena, const Pattern *pattern,
                               const Map *labels);
// The instruction, within a scoped block if it needs registers of its own.
const char *printed_by_spec(Arena *arena, const Binding *binding);

#endif
