// The state of the `ptxas` check, and the steps that ptxas.c puts together.
#ifndef PTXSPEC_VERIFY_PTXAS_TRIAL_H
#define PTXSPEC_VERIFY_PTXAS_TRIAL_H

#include "verify/ptxas/finding.h"

typedef struct Trial {
  Verification *verification;
  const Isa *isa;
  const Assembler *assembler;
  // The newest PTX version and target that both ptxas and the specs know.
  PtxVersion newest;
  const Target *latest;
  Prober prober;
  Row *accept, *reject, *assemble, *directions;
  Row *nvrtc;   // It counts all the claims that NVRTC judges.
  Arena *arena; // Lasts for one slice of the work.
  Probes waiting;
} Trial;

// It adds the rows that try_claims counts in.
Trial trial_new(Verification *verification, const Assembler *assembler,
                Arena *slice);

// Lets NVRTC judge the versions and targets that are too new for ptxas, if
// there is an NVRTC that knows more.
void trial_add_nvrtc(Trial *trial);
// The only version that NVRTC assembles, or 0 if it cannot judge this.
PtxVersion trial_nvrtc_version(const Trial *trial, const Variant *variant,
                               const Target *target);

// Each function that returns a bool returns false if it reported that ptxas
// failed.

// Checks that this ptxas rejects an invalid instruction, and reports it on the
// right line.
bool trial_can_refuse(Trial *trial);
// Queues a probe, which the next trial_answer runs.
Probe *trial_ask(Trial *trial, Probe question);
bool trial_answer(Trial *trial, const char *step);
// A copy that outlives the slice.
const Probe *trial_keep(const Trial *trial, const Probe *probe);

// Tries what the spec claims about each spelling, and fills in its finding.
bool try_claims(Trial *trial, Findings findings);
// Finds out which operands are read and written, once the claims are tried.
bool try_directions(Trial *trial, Findings findings);
// Adds findings with options to these, which have been tried, and tries them.
bool try_options(Trial *trial, Findings plain);

#endif
