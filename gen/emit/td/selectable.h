// Finds what cannot be expressed in a selection pattern.
#ifndef PTXSPEC_EMIT_TD_SELECTABLE_H
#define PTXSPEC_EMIT_TD_SELECTABLE_H

#include "emit/emit.h"

// Reports a `cannot-say` error for each such problem in the intrinsic's
// operands.
void check_selectable(Emission *emission, const Intrinsic *intrinsic);

#endif
