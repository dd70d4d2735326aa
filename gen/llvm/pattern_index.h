// The input of ptxspec-filter: a folder of small JSON files made from one
// llvm-tblgen dump. It is split up so that a run of the filter reads little
// besides the intrinsics that its module calls.
#ifndef PTXSPEC_LLVM_PATTERN_INDEX_H
#define PTXSPEC_LLVM_PATTERN_INDEX_H

#include "llvm/patterns.h"
#include "llvm/release.h"

// The companion program, for toolchain_companion. It takes llc's arguments and
// these of its own; docs/filter.md has the rest.
#define FILTER_PROGRAM "ptxspec-filter"
#define FILTER_INDEX_FLAG "--index="
#define FILTER_LLC_FLAG "--llc="

// Each function that fails has reported why.
bool index_write(Diagnostics *diagnostics, const char *folder,
                 const Selectables *selectables, const Isa *isa,
                 const LlvmRelease *llvm);

typedef struct PatternIndex {
  Diagnostics *diagnostics;
  const char *folder;
  json_t *head; // NULL until the first lookup.
} PatternIndex;

// Finds an intrinsic, or sets `*found` to NULL if the index lacks it. Of its
// Record, the index keeps the name, the types and the properties.
bool index_find(PatternIndex *index, const char *name,
                const Selectable **found);

// Returns the set of predicate conditions that hold on the target at the PTX
// version; each key maps to itself. A version of 0 means the target's first.
const Map *index_true_conditions(PatternIndex *index, const char *target,
                                 PtxVersion ptx);
void index_close(PatternIndex *index);

#endif
