// Lets one header reach the wrappers of several specs, as c_headers.txt
// lists them.
#ifndef PTXSPEC_EMIT_C_INCLUDES_H
#define PTXSPEC_EMIT_C_INCLUDES_H

#include "emit/emit.h"

// The text is the same whichever other specs the run has.
void write_related_includes(Buffer *out, const Spec *spec);
// Writes the headers that only include others.
void emit_umbrella_headers(Emission *emission);

#endif
