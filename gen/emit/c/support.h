// The macros and functions that the device headers use from their support
// header, which support_header.c writes.
#ifndef PTXSPEC_EMIT_C_SUPPORT_H
#define PTXSPEC_EMIT_C_SUPPORT_H

#include "base/buffer.h"
#include "model/isa.h"

// Relative to include/ptx. A spec's stem has no slash, so no spec's header can
// have this path.
#define DEVICE_SUPPORT "support/device.h"

// There is a PTXSPEC_EACH_N for each power of two between these.
enum { SHORTEST_RUN = 4, LONGEST_RUN = 128 };

// The macros that work on lists of arguments go up to this many.
enum { LONGEST_LIST = 16 };

// Defines those macros for lists of `from` to `to` arguments.
void write_list_macros(Buffer *out, uint32_t from, uint32_t to);

// The macro that is true where the compiler's target meets this one.
const char *target_macro(Arena *arena, const Target *target);
// The test that is true on this target alone.
const char *exact_target_test(Arena *arena, const Target *target);
// `verb` is "to", "from" or "expect". The space must have a `cvta`.
const char *space_function(Arena *arena, const char *verb, const Space *space);

// Whether it is the shared memory of a CTA or of a cluster.
bool is_shared_space(const Space *space);

#endif
