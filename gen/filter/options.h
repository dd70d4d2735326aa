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

  // What llc is asked for. Each may be NULL, or 0.
  bool wants_version;
  const char *input, *triple, *target;
  PtxVersion ptx;
  const char *short_pointer_flag;
  // For an llc that reads standard input, and so without the input's name.
  Strings llc_arguments;
} FilterOptions;

FilterOptions read_filter_options(Arena *arena, int count, char **arguments);

#endif
