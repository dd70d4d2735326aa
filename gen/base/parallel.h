// Runs the independent parts of a stage on all cores. The result is the same as
// if they had run in order.
#ifndef PTXSPEC_BASE_PARALLEL_H
#define PTXSPEC_BASE_PARALLEL_H

#include "base/diagnostics.h"

// A part allocates from the arena of the diagnostics that it is given, which
// lasts as long as the caller's. It changes nothing that another part reads.
typedef void RunPart(void *context, size_t index, Diagnostics *diagnostics);

// Returns when all are over, with their diagnostics added in order of index.
// With one thread, they also run in that order.
void run_parts(Diagnostics *diagnostics, size_t count, size_t threads,
               RunPart *run, void *context);

// How many cores this process may use.
size_t core_count(void);

#endif
