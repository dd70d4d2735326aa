// Compiles many small modules with llc, each one separately. llc crashes when
// it cannot select an instruction, so no two modules can share a process.
#ifndef PTXSPEC_LLVM_LLC_H
#define PTXSPEC_LLVM_LLC_H

#include "tools/scratch.h"
#include "llvm/installation.h"
#include "llvm/release.h"

// Initialize the first four fields, and leave the rest zero.
typedef struct Llc {
  Toolchain *toolchain;
  Scratch *scratch;
  const Runner *runner;
  const Tool *tool;
  size_t module_count;
  bool has_built_plugin;
  const char *plugin; // llc_forks.c as a library, or NULL.
} Llc;

typedef struct LlcRun {
  const char *module; // From llc_write_module.
  Clause pair;
  const char *flag; // An extra option for llc, or NULL.

  int ending; // The exit status, or the negated signal number.
  // The PTX if `ending` is 0, and otherwise llc's error output.
  const char *text;
} LlcRun;

typedef VEC(LlcRun *) LlcRuns;

// Returns the module's name, or NULL if it reported a failure.
const char *llc_write_module(Llc *llc, const char *text);
// Returns a job that performs the run in a process of its own.
Job *llc_job(const Llc *llc, const LlcRun *run);
// Performs all the runs. Returns NULL on success, or else a job that hung, did
// not start or gave PTX for another target. That job's `context` is its run,
// and the caller must report the failure.
const Job *llc_run_all(Llc *llc, LlcRuns runs);

// Whether the PTX is for the requested target and version. llc only warns about
// a target or a version that it does not know, and then carries on.
bool llc_wrote_for(Arena *arena, const char *text, Clause pair);
// Returns the first line of llc's error message, without the addresses of DAG
// nodes, or NULL if there is none.
const char *llc_complaint(Arena *arena, const char *text);

#endif
