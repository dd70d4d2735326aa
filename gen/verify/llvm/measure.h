// Finds where llc selects a binding, on every target that it knows.
#ifndef PTXSPEC_VERIFY_LLVM_MEASURE_H
#define PTXSPEC_VERIFY_LLVM_MEASURE_H

#include "verify/llvm/probes.h"

// Returns an availability for each binding, or NULL if it reported that llc is
// unusable. For targets and versions that llc does not know, the answer follows
// the spec.
const Availability **measure_selection(LlcProber *prober, Bindings bindings);

#endif
