// Names the different availabilities of a spec's variants, so that a header or
// a table states each once.
#ifndef PTXSPEC_EMIT_C_REQUIREMENTS_H
#define PTXSPEC_EMIT_C_REQUIREMENTS_H

#include "model/model.h"

// Targets for which no current compiler can emit a withdrawn instruction.
typedef struct LostTargets {
  const Target *target;
  bool is_alone; // If false, it covers every target that meets `target`.
} LostTargets;

// A name spells out all that its guard tests, so it means the same in headers
// that were generated apart, and does not change when a form is added.
typedef struct NamedRequirement {
  const Availability *availability;
  const char *name; // "86_sm100a_sm101a_90_sm110a"
  const char *upper_name;
  VEC(LostTargets) lost;
} NamedRequirement;

typedef struct NamedRequirements {
  VEC(const NamedRequirement *) list; // In order of first use.
  Map by_availability;
} NamedRequirements;

NamedRequirements name_requirements(Arena *arena, const Isa *isa,
                                    Variants variants);
const NamedRequirement *named_requirement(const NamedRequirements *requirements,
                                          const Variant *variant);

#endif
