// Makes a copy of a model with only some of its intrinsics, so that the
// ordinary emitters write just what a checkout lacks.
#ifndef PTXSPEC_PATCH_NARROW_H
#define PTXSPEC_PATCH_NARROW_H

#include "model/model.h"

// Returns a model with a single spec, which has the intrinsics `wanted` and the
// forms, variants and bindings that lead to them. All of `wanted` must belong
// to `spec`. No variant keeps its plain IR, its synonyms or its options, and no
// intrinsic says which releases have it.
const Model *narrow_model(const Model *model, const Spec *spec,
                          Intrinsics wanted);

#endif
