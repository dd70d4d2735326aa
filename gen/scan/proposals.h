// Finds the proposed intrinsics that LLVM does not need, for `verify` and
// `patch`.
#ifndef PTXSPEC_SCAN_PROPOSALS_H
#define PTXSPEC_SCAN_PROPOSALS_H

#include "base/diagnostics.h"
#include "llvm/release.h"

// `intrinsics` are those that the LLVM lacks. Warns of each statement that
// proposes one, with `proposed` or by naming no release, for an instruction
// that the release can already emit, as the built-in specs say.
void warn_of_needless_proposals(Diagnostics *diagnostics, Intrinsics intrinsics,
                                const LlvmRelease *llvm);

#endif
