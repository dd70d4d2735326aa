// The parts of `list --json` that are about targets and versions.
#ifndef PTXSPEC_QUERY_LIST_ISA_H
#define PTXSPEC_QUERY_LIST_ISA_H

#include "base/json.h"
#include "model/model.h"

// Each legal target with its lowest version.
json_t *list_targets_json(const Isa *isa, const Availability *availability);
// Each target on which it was withdrawn, with its last version.
json_t *list_last_versions_json(const Isa *isa,
                                const Availability *availability);
// NULL if nothing is withdrawn.
const char *list_withdrawn_text(const Availability *availability);

// The targets, versions, state spaces and LLVM releases.
json_t *list_isa_json(const Isa *isa);

// Each distinct requirement of the variants, their options and `accepted`.
typedef VEC(const Availability *) ListedRequirements;
ListedRequirements list_requirements(Arena *arena, Variants variants);
json_t *list_requirement_json(const Isa *isa, const Availability *availability);

#endif
