// Which of a model's intrinsics are written for one LLVM release.
#ifndef PTXSPEC_LLVM_RELEASE_VIEW_H
#define PTXSPEC_LLVM_RELEASE_VIEW_H

#include "model/model.h"

// Returns false for an intrinsic that LLVM had removed by that release, and for
// a later one that replaces another which the release still has. Any other
// later intrinsic is written, since a checkout can adopt it early.
bool intrinsic_suits_release(const Intrinsic *intrinsic, int release);

// Whether the intrinsic does not suit the release, and must not even be
// compared with it or restored to it. That is so if the name means a different
// intrinsic there, or if the intrinsic was never shipped.
bool intrinsic_is_superseded(const Intrinsic *intrinsic, int release);

// Removes the intrinsics that do not suit the release from the model, with
// their bindings, and returns them.
Intrinsics keep_release(Model *model, int release);

#endif
