// Copies of a model with only some intrinsics, so that the ordinary emitters
// write just what a tree lacks.
#ifndef PTXSPEC_PATCH_NARROW_H
#define PTXSPEC_PATCH_NARROW_H

#include "model/model.h"

// A model whose one spec has `wanted`, which are all of `spec`, with the forms,
// variants and bindings that lead to them. No variant keeps its plain IR, its
// synonyms or its options, and no intrinsic says which releases have it.
const Model *narrow_model(const Model *model, const Spec *spec,
                          Intrinsics wanted);

#endif
