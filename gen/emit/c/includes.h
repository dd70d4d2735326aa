// Lets one header reach the wrappers of several specs, as c_headers.txt
// lists them.
#ifndef PTXSPEC_EMIT_C_INCLUDES_H
#define PTXSPEC_EMIT_C_INCLUDES_H

#include "emit/emit.h"

// Includes the headers of related specs. The text does not depend on which
// other specs are generated in this run.
void write_related_includes(Buffer *out, const Spec *spec);
// Writes the headers that only include others.
void emit_umbrella_headers(Emission *emission);

#endif
