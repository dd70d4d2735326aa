// The filter's input: a folder of small JSON files made from one dump, so that
// a run of the filter reads only its target's file and its intrinsics'.
#ifndef PTXSPEC_LLVM_PATTERN_INDEX_H
#define PTXSPEC_LLVM_PATTERN_INDEX_H

#include "llvm/patterns.h"
#include "llvm/release.h"

// The companion program, for toolchain_companion. It takes llc's arguments and
// these of its own; docs/tablegen.md has the rest.
#define FILTER_PROGRAM "ptxspec-filter"
#define FILTER_INDEX_FLAG "--index="
#define FILTER_LLC_FLAG "--llc="

// Each function that fails has reported why.
bool index_write(Diagnostics *diagnostics, const char *folder,
                 const Selectables *selectables, const Isa *isa,
                 const LlvmRelease *llvm);

// Finds an intrinsic, or sets `*found` to NULL if the index lacks it. Of its
// Record, the index keeps the name, the types and the properties.
bool index_find(Diagnostics *diagnostics, const char *folder, const char *name,
                const Selectable **found);

// The conditions that hold on the target at the version, each to itself. A
// version of 0 is the target's first.
const Map *index_true_conditions(Diagnostics *diagnostics, const char *folder,
                                 const char *target, PtxVersion ptx);

#endif
