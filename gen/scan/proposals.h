// Finds the proposed intrinsics that LLVM does not need, for `verify` and
// `patch`.
#ifndef PTXSPEC_SCAN_PROPOSALS_H
#define PTXSPEC_SCAN_PROPOSALS_H

#include "base/diagnostics.h"
#include "llvm/release.h"

// `intrinsics` are those that the user's LLVM lacks. Warns of each one whose
// instruction the release can already emit, according to the built-in specs.
// An intrinsic with `since` or `until` is skipped, unless it is `proposed`.
void warn_of_needless_proposals(Diagnostics *diagnostics, Intrinsics intrinsics,
                                const LlvmRelease *llvm);

#endif
