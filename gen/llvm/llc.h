// Compiles many small modules with llc, each by itself. llc refuses an
// instruction by crashing, so no two modules can share a process.
#ifndef PTXSPEC_LLVM_LLC_H
#define PTXSPEC_LLVM_LLC_H

#include "tools/scratch.h"
#include "llvm/installation.h"
#include "llvm/release.h"

// Start one with its first four fields.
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
  const char *flag; // One more option, or NULL.

  int ending;       // The exit status, or minus the signal.
  const char *text; // The PTX if the ending is 0, and else llc's complaint.
} LlcRun;

typedef VEC(LlcRun *) LlcRuns;

// Returns the module's name, or NULL if it reported a failure.
const char *llc_write_module(Llc *llc, const char *text);
// A job that does the run by itself.
Job *llc_job(const Llc *llc, const LlcRun *run);
// Does them all. Returns NULL, or else a job that hung, did not start or gave
// PTX for another target. `context` is then its run, and the caller reports it.
const Job *llc_run_all(Llc *llc, LlcRuns runs);

// llc only warns of a target or a version that it does not know.
bool llc_wrote_for(Arena *arena, const char *text, Clause pair);
// The first line of llc's complaint, without the addresses of a DAG's nodes.
// NULL if it has none.
const char *llc_complaint(Arena *arena, const char *text);

#endif
