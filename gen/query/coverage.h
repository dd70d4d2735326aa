// How much of an LLVM's intrinsics the specs bind, a family at a time. A family
// is a spec that has forms.
#ifndef PTXSPEC_QUERY_COVERAGE_H
#define PTXSPEC_QUERY_COVERAGE_H

#include "base/buffer.h"
#include "llvm/installation.h"
#include "llvm/records.h"

typedef struct Family {
  const Spec *spec;
  Strings in_both, only_llvm, only_ours; // The names of intrinsics.
  Strings declared; // Those of the spec's that have no instruction.
} Family;

typedef struct Coverage {
  const char *llvm_version;
  VEC(Family) families;
  size_t outside; // LLVM's NVVM intrinsics that are of no family.
} Coverage;

// Returns NULL if it reported that there is no LLVM to ask.
const Coverage *coverage_of(Diagnostics *diagnostics, const Model *model,
                            ToolchainOptions tools);

// As Markdown, which also reads well on a terminal.
void write_coverage(Buffer *out, const Coverage *coverage);
void write_coverage_json(Buffer *out, const Coverage *coverage);

#endif
