// An availability as a list of targets, for people to read.
#ifndef PTXSPEC_MODEL_TARGET_RANGES_H
#define PTXSPEC_MODEL_TARGET_RANGES_H

#include "base/buffer.h"
#include "model/availability.h"

// Writes a line for each range of versions, with the targets that have it. The
// first starts with `first_prefix`, and the others with `prefix`.
void write_target_ranges(Buffer *out, const Isa *isa,
                         const Availability *availability,
                         const char *first_prefix, const char *prefix);

#endif
