// Which of a model's intrinsics are written for one LLVM release.
#ifndef PTXSPEC_LLVM_RELEASE_VIEW_H
#define PTXSPEC_LLVM_RELEASE_VIEW_H

#include "model/model.h"

// False for one that LLVM had removed by then, and for a later one that takes
// the place of another which the release still has. Any other later one is
// written, since a tree can take it early.
bool intrinsic_suits_release(const Intrinsic *intrinsic, int release);

// Whether it does not suit, and must not even be compared with the release or
// brought back into it: its name means another there, or it was never shipped.
bool intrinsic_is_superseded(const Intrinsic *intrinsic, int release);

// Takes the others out of the model, with their bindings, and returns them.
Intrinsics keep_release(Model *model, int release);

#endif
