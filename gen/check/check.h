// The checks that need the whole model. Each reports under its own name; those
// that need only one form are made while it is expanded.
#ifndef PTXSPEC_CHECK_CHECK_H
#define PTXSPEC_CHECK_CHECK_H

#include "base/diagnostics.h"
#include "model/model.h"

// c_names.c: reports wrappers with the same name, and renames the variants
// without a wrapper until their C names are unique too.
void settle_c_names(Diagnostics *diagnostics, const Model *model);
// clashes.c: finds names and spellings that would collide in an output.
void check_clashes(Diagnostics *diagnostics, const Model *model);
// effects.c: checks effects against spellings, and properties against effects.
void check_effects(Diagnostics *diagnostics, const Model *model);
// spaces.c: checks the state spaces of addresses against spellings.
void check_spaces(Diagnostics *diagnostics, const Model *model);

#endif
