// The state of the `ptxas` check, and the steps that ptxas.c puts together.
#ifndef PTXSPEC_VERIFY_PTXAS_TRIAL_H
#define PTXSPEC_VERIFY_PTXAS_TRIAL_H

#include "verify/ptxas/finding.h"

typedef struct PtxasTrial {
  Verification *verification;
  const Isa *isa;
  const Assembler *assembler;
  // The newest PTX version and target that both ptxas and the specs know.
  PtxVersion newest;
  const Target *latest;
  Prober prober;
  ReportRow *accept, *reject, *assemble, *directions;
  ReportRow *nvrtc; // It counts all the claims that NVRTC judges.
  Arena *arena;     // Lasts for one slice of the work.
  Probes waiting;
} PtxasTrial;

static inline bool clause_is_past_ptxas(const PtxasTrial *trial,
                                        Clause clause) {
  return later_version(clause.ptx, clause.target->first_ptx) > trial->newest;
}

// It adds the rows that try_claims counts in.
PtxasTrial trial_new(Verification *verification, const Assembler *assembler,
                     Arena *slice);

// Lets NVRTC judge the versions and targets that are too new for ptxas, if
// there is an NVRTC that knows more.
void trial_add_nvrtc(PtxasTrial *trial);
// The only version that NVRTC assembles, or 0 if it cannot judge this.
PtxVersion trial_nvrtc_version(const PtxasTrial *trial, const Variant *variant,
                               const Target *target);

// Each function that returns a bool returns false if it reported that ptxas
// failed.

// Checks that this ptxas rejects an invalid instruction, and reports it on the
// right line.
bool trial_can_refuse(PtxasTrial *trial);
// Queues a probe, which the next trial_answer runs.
Probe *trial_ask(PtxasTrial *trial, Probe question);
bool trial_answer(PtxasTrial *trial, const char *step);
// Returns a copy that outlives the current slice of the work.
const Probe *trial_keep(const PtxasTrial *trial, const Probe *probe);

// Tries what the spec claims about each spelling, and fills in its finding.
bool try_claims(PtxasTrial *trial, PtxasFindings findings);
// Finds out which operands are read and written, once the claims are tried.
bool try_directions(PtxasTrial *trial, PtxasFindings findings);
// Tries the options of the findings in `plain`, which have already been tried
// themselves, and adds a finding for each.
bool try_options(PtxasTrial *trial, PtxasFindings plain);

#endif
