// Asks llc whether it selects a binding at a (target, PTX version) pair, many
// questions at a time.
#ifndef PTXSPEC_VERIFY_LLVM_PROBES_H
#define PTXSPEC_VERIFY_LLVM_PROBES_H

#include "verify/verify.h"
#include "llvm/llc.h"

typedef struct LlcProbe {
  const Binding *binding;
  Clause pair;
  // llc is expected to select it. Such probes are tried together, in one
  // module.
  bool is_expected;

  bool is_selected;   // llc printed the variant's mnemonic.
  const char *reason; // If it did not: llc's complaint, or what happened.
} LlcProbe;

typedef VEC(LlcProbe *) LlcProbes;

// Initialize the first three fields, and leave the rest zero.
typedef struct LlcProber {
  Verification *verification;
  Llc llc;
  const LlvmRelease *llvm; // The release of that llc.
  Map files;               // The names of the modules written so far.
} LlcProber;

// Answers them all, or returns false after reporting that llc is unusable.
bool run_llc_probes(LlcProber *prober, LlcProbes probes);
// A job that asks one again, after it was answered; NULL if it cannot be made.
Job *llc_probe_job(LlcProber *prober, const LlcProbe *probe);

#endif
