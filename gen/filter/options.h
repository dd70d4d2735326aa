// The filter's command line: its own flags, among llc's.
#ifndef PTXSPEC_FILTER_OPTIONS_H
#define PTXSPEC_FILTER_OPTIONS_H

#include "base/diagnostics.h"
#include "model/isa.h"

typedef struct FilterOptions {
  bool wants_help, rewrites_all;
  const char *index, *llc;
  const char *dump;    // --prepare, or NULL.
  const char *release; // --llvm, or NULL.

  // These are read from llc's own flags. Each may be NULL or 0.
  bool wants_version;
  const char *input, *triple, *target;
  PtxVersion ptx;
  const char *short_pointer_flag;
  // The arguments for the real llc. They omit the input file, since it reads
  // standard input.
  Strings llc_arguments;
} FilterOptions;

FilterOptions read_filter_options(Arena *arena, int count, char **arguments);

#endif
