// Writes an availability as the predicates of a selection pattern.
#ifndef PTXSPEC_EMIT_TD_PREDICATES_H
#define PTXSPEC_EMIT_TD_PREDICATES_H

#include "emit/emit.h"

// Finds predicate records whose conjunction holds exactly where the
// availability does, on every target and PTX version that the release supports.
// Their text contains layout.h's marks. Returns false if the release has no
// such records.
bool predicates_of(const Emission *emission, const Availability *availability,
                   Strings *predicates);

#endif
