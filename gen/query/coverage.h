// How much of an LLVM's intrinsics the specs regenerate, per family. A family
// is a spec that has forms.
#ifndef PTXSPEC_QUERY_COVERAGE_H
#define PTXSPEC_QUERY_COVERAGE_H

#include "base/buffer.h"
#include "llvm/installation.h"
#include "llvm/records.h"

// One field in which the spec's record of an intrinsic is not LLVM's.
typedef struct Mismatch {
  const char *intrinsic;
  Difference difference;
} Mismatch;

typedef struct Family {
  const Spec *spec;
  Strings in_both, only_llvm, only_ours; // The names of intrinsics.
  Strings declared; // Those of the spec's that have no instruction.
  Strings equal;    // Those in both whose records agree in every field.
  VEC(Mismatch) mismatches;
} Family;

typedef struct Coverage {
  const char *llvm_version;
  int llvm_release;
  VEC(Family) families;
  size_t total;   // LLVM's NVVM intrinsics.
  size_t equal;   // Those of them that a spec gives an equal record.
  size_t outside; // LLVM's NVVM intrinsics that belong to no family.
} Coverage;

// Returns NULL if it reported that there is no LLVM to ask.
const Coverage *coverage_of(Diagnostics *diagnostics, const Model *model,
                            ToolchainOptions tools);

// As Markdown, which also reads well on a terminal.
void write_coverage(Buffer *out, const Coverage *coverage);
void write_coverage_json(Buffer *out, const Coverage *coverage);

#endif
