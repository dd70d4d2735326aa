#include "llvm/release.h"

#include "base/text.h"

const LlvmRelease llvm_releases[] = {
    {.name = "21",
     .release = 21,
     .max_results = 9,
     .short_pointer_flag = SHORT_POINTER_OPTION,
     .predicates = PREDICATES_ARCH_ONLY,
     .newest_named_arch = 87,
     .missing_pointer_type = CONSTANT_POINTER_TYPE},
    {.name = "22",
     .release = 22,
     .max_results = 257,
     .short_pointer_flag = SHORT_POINTER_OPTION,
     .predicates = PREDICATES_SM_LISTS,
     .has_arg_info = true},
    {.name = "23",
     .release = 23,
     .max_results = 257,
     .short_pointer_flag = SHORT_POINTER_OPTION,
     .predicates = PREDICATES_SM_LISTS,
     .has_arg_info = true,
     .has_family_traits = true},
    {.name = "main",
     .release = 24,
     .max_results = 257,
     .has_markdown_docs = true,
     .short_pointer_flag = SHORT_POINTER_ABI,
     .predicates = PREDICATES_FEATURES,
     .has_reg_or_imm = true,
     .has_arg_info = true,
     .has_family_traits = true,
     .has_strict_properties = true},
    {0},
};

const LlvmRelease *default_release(void) { return release_named("22"); }

const LlvmRelease *release_named(const char *name) {
  for (const LlvmRelease *llvm = llvm_releases; llvm->name; llvm++)
    if (text_equal(llvm->name, name))
      return llvm;
  return NULL;
}

const LlvmRelease *release_numbered(int release) {
  const LlvmRelease *found = llvm_releases;
  for (const LlvmRelease *llvm = llvm_releases; llvm->name; llvm++)
    if (llvm->release <= release)
      found = llvm;
  return found;
}

Strings releases_claimed(Arena *arena, ReleaseClaim claim) {
  Strings names = {0};
  for (const LlvmRelease *llvm = llvm_releases; llvm->name; llvm++)
    if (claim_includes(claim, llvm->release))
      VEC_PUSH(arena, &names, llvm->name);
  return names;
}

bool release_compiles_for(const LlvmRelease *llvm, const Target *target,
                          IsaVersion version) {
  return release_has(llvm, target->first_llvm) &&
         release_has(llvm, version.first_llvm) &&
         version.version >= target->first_ptx &&
         !(target->successor &&
           version.version >= target->successor->first_ptx);
}

PtxVersion llc_version_from(const Isa *isa, const LlvmRelease *llvm,
                            const Target *target, PtxVersion ptx) {
  VEC_EACH(IsaVersion, known, isa->versions) {
    if (known.version >= ptx && release_compiles_for(llvm, target, known))
      return known.version;
  }
  return 0;
}

PtxVersion llc_version_below(const Isa *isa, const LlvmRelease *llvm,
                             const Target *target, PtxVersion ptx) {
  PtxVersion highest = 0;
  VEC_EACH(IsaVersion, known, isa->versions) {
    if (known.version < ptx && release_compiles_for(llvm, target, known))
      highest = known.version;
  }
  return highest;
}

Clause llc_minimum(const Isa *isa, const LlvmRelease *llvm,
                   const Availability *availability) {
  Clause renamed = {0};
  VEC_EACH(const Target *, target, isa->targets) {
    PtxVersion minimum = availability->min_versions[target->index];
    PtxVersion ptx = minimum ? llc_version_from(isa, llvm, target, minimum) : 0;
    if (!availability_allows(availability, target, ptx))
      continue;
    if (!target->successor)
      return (Clause){ptx, target};
    if (!renamed.target)
      renamed = (Clause){ptx, target};
  }
  return renamed;
}
