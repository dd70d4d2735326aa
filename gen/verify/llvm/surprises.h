// Reports where llc does not select as the spec says, with the lines that would
// say where it does.
#ifndef PTXSPEC_VERIFY_LLVM_SURPRISES_H
#define PTXSPEC_VERIFY_LLVM_SURPRISES_H

#include "verify/llvm/probes.h"

typedef struct Surprise {
  const LlcProbe *probe; // The first that llc answered otherwise.
  Bindings bindings;     // Those that the probe stands for.
} Surprise;

typedef VEC(Surprise) Surprises;

void report_surprises(LlcProber *prober, Surprises surprises);

#endif
