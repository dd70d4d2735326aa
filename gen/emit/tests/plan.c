// Chooses the pairs at which a test runs llc.
#include "emit/tests/plan.h"

static bool llc_knows(const Isa *isa, const LlvmRelease *llvm,
                      const Target *target, PtxVersion ptx) {
  const IsaVersion *version = isa_version(isa, ptx);
  return version && release_compiles_for(llvm, target, *version);
}

static Clause older_version(const Isa *isa, const LlvmRelease *llvm,
                            const Target *target, const Availability *allowed) {
  PtxVersion ptx = llc_version_below(isa, llvm, target,
                                     allowed->min_versions[target->index]);
  return (Clause){ptx, ptx ? target : NULL};
}

// Keeps the minimum PTX version, so that the target alone causes the rejection.
static Clause older_target(const Isa *isa, const LlvmRelease *llvm,
                           Clause minimum, const Availability *allowed) {
  for (uint32_t i = minimum.target->index; i-- > 0;) {
    const Target *target = isa->targets.items[i];
    if (!target->successor && llc_knows(isa, llvm, target, minimum.ptx) &&
        !availability_allows(allowed, target, minimum.ptx))
      return (Clause){minimum.ptx, target};
  }
  return (Clause){0};
}

// Prefers a later PTX version on the minimum target, so that the version
// alone causes the rejection.
static Clause withdrawn_pair(const Isa *isa, const LlvmRelease *llvm,
                             Clause minimum, const Availability *allowed) {
  for (uint32_t i = minimum.target->index; i < isa->targets.count; i++) {
    const Target *target = isa->targets.items[i];
    PtxVersion end = allowed->ends[i];
    PtxVersion ptx = end ? llc_version_from(isa, llvm, target, end) : 0;
    if (ptx)
      return (Clause){ptx, target};
  }
  return allowed->withdrawn ? llc_minimum(isa, llvm, allowed->withdrawn)
                            : (Clause){0};
}

TestPlan plan_test(const Isa *isa, const LlvmRelease *llvm,
                   const Availability *legal, const Availability *selected) {
  const Availability *both = availability_and(isa, legal, selected);
  const Availability *either = availability_or(isa, legal, selected);
  Clause minimum = llc_minimum(isa, llvm, both);
  if (!minimum.target)
    return (TestPlan){.minimum = availability_minimum(isa, both)};
  return (TestPlan){.minimum = minimum,
                    .older_version =
                        older_version(isa, llvm, minimum.target, either),
                    .older_target = older_target(isa, llvm, minimum, either),
                    .withdrawn = withdrawn_pair(isa, llvm, minimum, either)};
}

// The flag shortens only the pointers into a space.
static PointerModes narrow_modes(PointerModes modes, const Type *type) {
  if (type->kind != TYPE_POINTER || !type->address_bits)
    return modes;
  bool is_long = type->address_bits == GENERIC_ADDRESS_BITS;
  if (!type->space)
    return is_long ? modes : POINTERS_NEITHER;
  PointerModes own = is_long ? POINTERS_LONG : POINTERS_SHORT;
  return modes == POINTERS_EITHER || modes == own ? own : POINTERS_NEITHER;
}

PointerModes plan_pointers(TestCase test) {
  PointerModes modes = POINTERS_EITHER;
  const Binding *binding = test.binding;
  if (!binding) {
    VEC_EACH_REF(const Operand *, operand, test.variant->operands) {
      modes = narrow_modes(modes, &operand->type);
    }
    return modes;
  }
  for (uint32_t i = 0; i < binding->intrinsic->parameters.count; i++)
    modes = narrow_modes(modes, &binding->arguments[i].type);
  for (uint32_t i = 0; i < binding->intrinsic->results.count; i++)
    modes = narrow_modes(modes, &binding->results[i].type);
  return modes;
}
