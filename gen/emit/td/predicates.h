// Writes an availability as the predicates of a selection pattern.
#ifndef PTXSPEC_EMIT_TD_PREDICATES_H
#define PTXSPEC_EMIT_TD_PREDICATES_H

#include "emit/emit.h"

// The records that hold together exactly where the availability does, on every
// target and version that the release compiles for. They have layout.h's
// marks. Returns false if the release has no such records.
bool predicates_of(const Emission *emission, const Availability *availability,
                   Strings *predicates);

#endif
