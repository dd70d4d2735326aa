// Runs the independent parts of a stage on all cores. The result is the same as
// if they had run in order.
#ifndef PTXSPEC_BASE_PARALLEL_H
#define PTXSPEC_BASE_PARALLEL_H

#include "base/diagnostics.h"

// Runs one part. It must allocate from the arena of the diagnostics that it is
// given, which lives as long as the caller's arena. It must not change anything
// that another part reads, nor grow an array that was allocated before
// run_parts, since that may update the caller's arena.
typedef void RunPart(void *context, size_t index, Diagnostics *diagnostics);

// Returns when all parts have finished, with their diagnostics added in index
// order. With one thread, the parts also run in that order.
void run_parts(Diagnostics *diagnostics, size_t count, size_t threads,
               RunPart *run, void *context);

// How many cores this process may use.
size_t core_count(void);

#endif
