// Describes one ptxas: the PTX versions and targets that it supports, and the
// -arch that each target needs. All of this is learnt by running that ptxas.
#ifndef PTXSPEC_TOOLS_ASSEMBLER_H
#define PTXSPEC_TOOLS_ASSEMBLER_H

#include "model/isa.h"
#include "tools/toolchain.h"

typedef struct Assembler {
  const Tool *ptxas;
  PtxVersion newest_ptx;
  // Indexed by Target.index. Each entry is the -arch that assembles code for
  // the target, which may be a later target's name, or NULL if this ptxas does
  // not know the target.
  const char *const *archs;
} Assembler;

// Returns NULL if it reported that the tool does not behave as a ptxas.
const Assembler *assembler_open(Diagnostics *diagnostics, const Runner *runner,
                                const Tool *ptxas, const Isa *isa);

static inline bool assembler_knows(const Assembler *assembler,
                                   const Target *target, PtxVersion ptx) {
  return assembler->archs[target->index] && ptx <= assembler->newest_ptx;
}

// Whether the specs know of a later PTX version, and so of a later ptxas.
static inline bool assembler_is_older(const Assembler *assembler,
                                      const Isa *isa) {
  return assembler->newest_ptx < VEC_LAST(isa->versions).version;
}

typedef struct PtxasError {
  uint32_t line; // 0 if it has none.
  bool is_fatal;
  const char *text;
} PtxasError;

typedef VEC(PtxasError) PtxasErrors;

// Parse the errors and the warnings that a run of ptxas printed.
PtxasErrors read_ptxas_errors(const Job *job);
PtxasErrors read_ptxas_warnings(const Job *job);

#endif
