// Describes how LLVM releases differ in what ptxspec must write for them. The
// table in release.c is the only place that records this. `patch` starts from
// one row of it, and adjusts that to match the checkout's own files.
#ifndef PTXSPEC_LLVM_RELEASE_H
#define PTXSPEC_LLVM_RELEASE_H

#include "model/model.h"

// The two ways to ask llc for 32-bit pointers to shared memory.
#define SHORT_POINTER_OPTION "--nvptx-short-ptr"
#define SHORT_POINTER_ABI "-target-abi=shortptr"

#define CONSTANT_POINTER_TYPE "llvm_constant_ptr_ty"

// How a selection pattern asks for a target and a PTX version.
typedef enum PredicateStyle {
  PREDICATES_ARCH_ONLY, // hasPTX<>, hasSM<>, `a` targets, and no `f` ones.
  PREDICATES_SM_LISTS,  // Also PTXWithAccelSMs<> and PTXWithFamilySMs<>.
  // A record for each version and target, and PredOr<>. A renamed target has
  // only its successor's records.
  PREDICATES_FEATURES,
} PredicateStyle;

typedef struct LlvmRelease {
  const char *name;                 // As --llvm takes it.
  const char *short_pointer_flag;   // For llc.
  const char *missing_pointer_type; // A Space.llvm_type that it lacks, or NULL.
  int release;          // Compared with `first_llvm`; main is the next release.
  uint32_t max_results; // Of one intrinsic; llvm-tblgen rejects more.
  PredicateStyle predicates;
  // An `a` target that was introduced by this PTX version has a hasSM record of
  // its own.
  PtxVersion newest_named_arch;
  // These describe revisions in which PTX versions were still written hasPTX<>
  // although targets were features, and PredOr<> or PredNot<> did not exist
  // yet.
  bool has_version_class, lacks_pred_or, lacks_pred_not;
  bool has_reg_or_imm; // One instruction can take a register or a constant.
  bool has_markdown_docs;
  bool has_arg_info;
  bool has_family_traits; // MLIR can require an `f` target.
  // An MLIR operation's assembly format must mention each of its attributes.
  bool has_strict_properties;
} LlvmRelease;

// Oldest first, and ended by an entry with no name.
extern const LlvmRelease llvm_releases[];

const LlvmRelease *default_release(void);
// NULL for an unknown name.
const LlvmRelease *release_named(const char *name);
// Returns the newest release that is not later than the number, or else the
// oldest.
const LlvmRelease *release_numbered(int release);

// Returns the names of the releases that a spec's `since` and `until` include,
// oldest first.
Strings releases_claimed(Arena *arena, ReleaseClaim claim);

// Whether the release supports a target or PTX version, given its `first_llvm`.
static inline bool release_has(const LlvmRelease *llvm, int first_llvm) {
  return first_llvm != 0 && first_llvm <= llvm->release;
}

// Whether the release's llc compiles for the target, under that name, at the
// PTX version.
bool release_compiles_for(const LlvmRelease *llvm, const Target *target,
                          IsaVersion version);
// Returns the lowest PTX version, at or above `ptx`, that the release's llc
// accepts with the target, or 0.
PtxVersion llc_version_from(const Isa *isa, const LlvmRelease *llvm,
                            const Target *target, PtxVersion ptx);
// The highest such version below `ptx`, or 0.
PtxVersion llc_version_below(const Isa *isa, const LlvmRelease *llvm,
                             const Target *target, PtxVersion ptx);
// Returns the oldest (target, PTX version) pair in the availability that llc
// accepts. The result has no target if there is none. A current ptxas does not
// know a target that was renamed, so such a target is the last resort.
Clause llc_minimum(const Isa *isa, const LlvmRelease *llvm,
                   const Availability *availability);

#endif
