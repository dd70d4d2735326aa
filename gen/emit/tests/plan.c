// Chooses the pairs at which a test runs llc.
#include "emit/tests/plan.h"

static bool llc_knows(const Isa *isa, const LlvmRelease *llvm,
                      const Target *target, PtxVersion ptx) {
  const IsaVersion *version = isa_version(isa, ptx);
  return version && release_compiles_for(llvm, target, *version);
}

static Clause older_version(const Isa *isa, const LlvmRelease *llvm,
                            const Target *target, const Availability *allowed) {
  PtxVersion ptx =
      llc_version_below(isa, llvm, target, allowed->floors[target->index]);
  return (Clause){ptx, ptx ? target : NULL};
}

// It keeps the floor's version, so that the target alone is the cause.
static Clause older_target(const Isa *isa, const LlvmRelease *llvm,
                           Clause floor, const Availability *allowed) {
  for (uint32_t i = floor.target->index; i-- > 0;) {
    const Target *target = isa->targets.items[i];
    if (llc_knows(isa, llvm, target, floor.ptx) &&
        !availability_allows(allowed, target, floor.ptx))
      return (Clause){floor.ptx, target};
  }
  return (Clause){0};
}

Plan plan_test(const Isa *isa, const LlvmRelease *llvm,
               const Availability *legal, const Availability *selected) {
  const Availability *both = availability_and(isa, legal, selected);
  const Availability *either = availability_or(isa, legal, selected);
  Clause floor = llc_floor(isa, llvm, both);
  if (!floor.target)
    return (Plan){.floor = availability_floor(isa, both)};
  return (Plan){floor, older_version(isa, llvm, floor.target, either),
                older_target(isa, llvm, floor, either)};
}
