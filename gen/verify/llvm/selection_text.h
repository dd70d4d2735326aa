// What an instruction prints, by its pattern and by the spec, in one notation.
#ifndef PTXSPEC_VERIFY_LLVM_SELECTION_TEXT_H
#define PTXSPEC_VERIFY_LLVM_SELECTION_TEXT_H

#include "llvm/patterns.h"

// `labels` maps each leaf's name to the spec's name for it. Each run of white
// space becomes one space.
const char *printed_by_pattern(Arena *arena, const Pattern *pattern,
                               const Map *labels);
// The instruction, within a scoped block if it needs registers of its own.
const char *printed_by_spec(Arena *arena, const Binding *binding);

#endif
