// Finds a short list of clauses that describes an availability, and writes them
// as text.
#ifndef PTXSPEC_MODEL_CLAUSES_H
#define PTXSPEC_MODEL_CLAUSES_H

#include "model/availability.h"

// The lowest version at which the clause holds on the target, or 0.
PtxVersion clause_min_version(Clause clause, const Target *target);
// Fills in the rest of an availability that has only `min_versions` and `ends`.
void find_and_describe_clauses(const Isa *isa, Availability *availability);

#endif
