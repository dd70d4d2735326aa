// The parts of the `cc` check, which proves the device headers with clang and
// nvcc. Both of its passes compile probes: a kernel a line, each calling one
// wrapper.
#ifndef PTXSPEC_VERIFY_CC_CC_H
#define PTXSPEC_VERIFY_CC_CC_H

#include "verify/verify.h"

typedef struct Compiler {
  Verification *verification;
  const Tool *tool;
  bool is_nvcc;
  const Assembler *assembler; // For its PTX; NULL if there is none.
  const bool *knows;          // By Target.index.
  PtxVersion oldest_ptx, newest_ptx;
} Compiler;

// compiler.c

// The first nvcc that has what it needs to compile, or NULL.
const Tool *find_whole_nvcc(Verification *verification);
// Asks the tool which targets it knows. Returns NULL if it reported that the
// tool cannot be used.
const Compiler *compiler_open(Verification *verification, const Tool *tool,
                              bool is_nvcc);
// Compiles the file to PTX, unless flags are added. Jobs run in the check's
// folder and name files there: nvcc hands its arguments to a shell.
Job *compiler_job(const Compiler *compiler, const Target *target,
                  const char *source, const char *output);
// What a job wrote there, or NULL.
const char *read_job_file(const Job *job, const char *name);

// probe.c

typedef struct Probes {
  const char *name; // Of the file, in the check's folder.
  Variants variants;
  size_t first_line;
} Probes;

#define PROBE_PREFIX "probe_"

// With `ends_in_error`, one more line follows, which no compiler accepts.
// Returns NULL if it reported that the file cannot be written.
const Probes *write_probes(Verification *verification, const char *name,
                           Variants variants, bool ends_in_error);
// The value that a probe gives an immediate.
int64_t probe_immediate(const Type *type);

typedef struct ProbeErrors {
  // The first message about each probe, or NULL; then that of the last line.
  const char **messages;
  const char *elsewhere; // The first error in another place, or NULL.
  size_t count;
} ProbeErrors;

// What clang or nvcc said of the probes.
ProbeErrors read_probe_errors(const Job *job, const Probes *probes);
// Reports an error that belongs to no one probe, and counts them all as failed.
void report_broken_header(const Compiler *compiler, Row *row, const Job *job,
                          const Probes *probes);

// inspect.c

// Cuts PTX or LLVM IR into each probe's text; NULL for one that is not there.
const char **split_probes(Arena *arena, const char *text, size_t count);
// Each returns what is wrong with a compiled probe, or NULL.
const char *instruction_fault(Arena *arena, const Variant *variant,
                              const char *ptx);
const char *effects_fault(Arena *arena, const Variant *variant, const char *ir);

// plan.c

// Wrappers that are compiled together.
typedef struct Batch {
  const Target *target;
  PtxVersion ptx;
  Variants variants;
} Batch;

typedef VEC(Batch) Batches;

// Counts a wrapper that the compiler or its ptxas can build nowhere as out of
// reach.
Batches plan_batches(const Compiler *compiler, Row *row);

// build.c

// Compiles, inspects and assembles each wrapper, on one target that has it.
void build_wrappers(const Compiler *compiler, Row *row);

// guards.c

// Tries each wrapper on each of the targets, which the compiler must know.
typedef VEC(const Target *) Targets;
void check_guards(const Compiler *compiler, Row *row, Targets targets);

#endif
