// The search for the lowest PTX version at which ptxas takes one variant on one
// target. It only chooses and records: the caller runs the probes, so that the
// steps of many searches share their processes.
#ifndef PTXSPEC_VERIFY_PTXAS_SEARCH_H
#define PTXSPEC_VERIFY_PTXAS_SEARCH_H

#include "verify/ptxas/probe.h"

// The floor lies above `rejected`, up to `accepted`. Zero it to start.
typedef struct Search {
  PtxVersion rejected, accepted;
  PtxVersion hint;      // The highest version that a refusal asked for.
  const Probe *refused; // At `rejected`.
} Search;

void search_learn(Search *search, const Probe *answered);
// The version to try next, or 0 when the search is over.
PtxVersion search_next(const Search *search, const Isa *isa,
                       const Assembler *assembler, const Target *target);

// Both take a variant's finished searches, by Target.index.

// If ptxas took it nowhere, the refusal that best tells why; else NULL.
const Probe *searches_refusal(const Isa *isa, const Search *searches);
// Where ptxas takes it. `stated` fills in the versions that ptxas cannot see.
const Availability *searches_result(const Isa *isa, const Assembler *assembler,
                                    const Search *searches,
                                    const Availability *stated);

#endif
