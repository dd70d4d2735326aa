// Reports where llc does not select an intrinsic as the spec says, and suggests
// statements that would describe where it does.
#ifndef PTXSPEC_VERIFY_LLVM_SURPRISES_H
#define PTXSPEC_VERIFY_LLVM_SURPRISES_H

#include "verify/llvm/probes.h"

typedef struct Surprise {
  const LlcProbe *probe; // The first probe with an unexpected answer.
  Bindings bindings;     // Those that the probe stands for.
} Surprise;

typedef VEC(Surprise) Surprises;

void report_surprises(LlcProber *prober, Surprises surprises);

#endif
