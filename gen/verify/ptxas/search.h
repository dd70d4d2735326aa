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

Search *search_new(Trial *trial, Sample *sample, bool is_assembled);
void search_learn(Trial *trial, Search *search, Probe *probe);
// Returns false if it reported that ptxas failed.
bool finish_searches(Trial *trial, Searches searches);

// If ptxas took it nowhere, the refusal that best tells why; else NULL.
const Probe *search_refusal(const Trial *trial, const Search *search);
// Returns where ptxas accepts the spelling. For versions that this ptxas does
// not know, the result follows the spec.
const Availability *search_result(const Trial *trial, const Search *search);

#endif
