// The search for the PTX versions at which ptxas takes one spelling, on every
// target. Many searches run side by side, so that they share their processes.
#ifndef PTXSPEC_VERIFY_PTXAS_SEARCH_H
#define PTXSPEC_VERIFY_PTXAS_SEARCH_H

#include "verify/ptxas/trial.h"

typedef struct Search {
  Sample *sample;
  bool is_assembled; // It counts only what becomes machine code.
  Probes *answers;   // By Target.index.
} Search;

typedef VEC(Search *) Searches;

Search *search_new(PtxasTrial *trial, Sample *sample, bool is_assembled);
void search_learn(PtxasTrial *trial, Search *search, Probe *probe);
// Returns false if it reported that ptxas failed.
bool finish_searches(PtxasTrial *trial, Searches searches);

// If ptxas accepted the spelling nowhere, returns the rejected probe that best
// explains why. Otherwise returns NULL.
const Probe *search_refusal(const PtxasTrial *trial, const Search *search);
// Returns where ptxas accepts the spelling. For versions that this ptxas does
// not know, the result follows the spec.
const Availability *search_result(const PtxasTrial *trial,
                                  const Search *search);

#endif
