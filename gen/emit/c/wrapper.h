// Writes one variant's wrapper: a macro, which calls a function unless the
// variant takes an immediate. A variant with options also gets a macro that
// takes them. data/device_calls.h has what these macros expand to.
#ifndef PTXSPEC_EMIT_C_WRAPPER_H
#define PTXSPEC_EMIT_C_WRAPPER_H

#include "base/buffer.h"
#include "emit/c/requirements.h"

void write_wrapper(Buffer *out, const Variant *variant,
                   const NamedRequirement *requirement);

#endif
