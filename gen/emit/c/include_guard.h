// Include guards for headers that may be included together with headers from
// another run of ptxspec. A guard that is named after the file alone would
// silently skip a different file of that name, so these are named after a hash
// of the contents.
#ifndef PTXSPEC_EMIT_C_INCLUDE_GUARD_H
#define PTXSPEC_EMIT_C_INCLUDE_GUARD_H

#include "base/buffer.h"

// Writes the body inside a guard. A different body with the same `name` is not
// skipped.
void write_once(Buffer *out, const char *name, const Buffer *body);

// Like write_once, but another body of the same `name` is an error. So is one
// behind `first_release_guard`, which may be NULL. `what` names the body in the
// error message.
void write_exclusively(Buffer *out, const char *name,
                       const char *first_release_guard, const char *what,
                       const Buffer *body);

// Calls write_exclusively for a spec's header of the kind "header" or "table".
void write_spec_body(Buffer *out, const char *kind, const char *identifier,
                     const Buffer *body);

#endif
