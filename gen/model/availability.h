// Where something is legal: a set of (target, PTX version) pairs. On each
// target the versions form one range, which has an end only if PTX withdrew the
// instruction. Equal sets are one object: compare them as pointers.
#ifndef PTXSPEC_MODEL_AVAILABILITY_H
#define PTXSPEC_MODEL_AVAILABILITY_H

#include "model/isa.h"

// `ptx VERSION and TARGET`.
typedef struct Clause {
  PtxVersion ptx;
  const Target *target;
} Clause;

typedef struct Availability {
  // Both are indexed by Target.index. A minimum is the lowest legal version, or
  // 0 if there is none. An end is the first version after that which is illegal
  // again, or 0 if there is none.
  const PtxVersion *min_versions, *ends;
  // The set is an *or* of these clauses, without the pairs in `withdrawn`.
  // Predicates, guards and prose are all written from them. The oldest target
  // comes first, and the empty set has none.
  VEC(Clause) clauses;
  const struct Availability *withdrawn; // NULL if nothing is withdrawn.
  // False if a spec cannot express the set, which happens only for sets that
  // were measured with a tool. The clauses then describe a subset.
  bool is_exact;
  // The clauses as `requires` writes them: "ptx 8.6 and (sm_100f or sm_101f)".
  const char *requirement;
  // The whole set on one line: "ptx 2.0 and sm_20; withdrawn ptx 6.4 and
  // sm_70".
  const char *summary;
  // And as prose: "PTX ISA 8.0 and sm_90 or later".
  const char *prose;
  // The two halves of `prose`: the clauses alone, and the withdrawal, as in "in
  // PTX ISA 6.4 for sm_70 or later". The second may be NULL.
  const char *requirement_prose, *withdrawal_prose;
} Availability;

// The pool holds every set that has been created. Any thread may add one.
struct AvailabilityPool *availability_pool_new(Arena *arena);

// Each array has an entry for each target, and `ends` may be NULL. A minimum
// below its target's first version is raised.
const Availability *availability_of_ranges(const Isa *isa,
                                           const PtxVersion *min_versions,
                                           const PtxVersion *ends);
// `target` may be NULL and `ptx` 0, to leave that part unconstrained.
const Availability *availability_of_clause(const Isa *isa, Clause clause);
const Availability *availability_and(const Isa *isa, const Availability *a,
                                     const Availability *b);
// If the two have separate ranges on one target, the result also includes the
// versions between them.
const Availability *availability_or(const Isa *isa, const Availability *a,
                                    const Availability *b);
// `withdrawn` has no ends of its own.
const Availability *availability_without(const Isa *isa,
                                         const Availability *availability,
                                         const Availability *withdrawn);

static inline bool availability_is_empty(const Availability *availability) {
  return availability->is_exact && availability->clauses.count == 0;
}

static inline bool availability_allows(const Availability *availability,
                                       const Target *target, PtxVersion ptx) {
  PtxVersion minimum = availability->min_versions[target->index];
  PtxVersion end = availability->ends[target->index];
  return minimum != 0 && ptx >= minimum && (end == 0 || ptx < end);
}

// Whether the set has a pair with this target and version. A NULL target and a
// version of 0 stand for any.
bool availability_has(const Isa *isa, const Availability *availability,
                      const Target *target, PtxVersion ptx);

// The last legal version on the target, or 0 if its range has no end.
static inline PtxVersion availability_last(const Isa *isa,
                                           const Availability *availability,
                                           const Target *target) {
  return isa_version_before(isa, availability->ends[target->index]);
}

// Returns the oldest legal target with its minimum version. The target is NULL
// if the set is empty.
Clause availability_minimum(const Isa *isa, const Availability *availability);

#endif
