// The parts of the `cc` check, which proves the device headers with clang, nvcc
// and NVRTC. It compiles probes: kernels that each call one wrapper. All that
// it expects comes from the model and docs/c-headers.md, and none from an
// emitter.
#ifndef PTXSPEC_VERIFY_CC_CC_H
#define PTXSPEC_VERIFY_CC_CC_H

#include "verify/cc/calls.h"
#include "verify/verify.h"

typedef enum CompilerKind {
  COMPILER_CLANG,
  COMPILER_NVCC,
  COMPILER_NVRTC
} CompilerKind;

typedef struct Compiler {
  Verification *verification;
  const Tool *tool;
  CompilerKind kind;
  const char *program;        // What runs the tool, which may be a library.
  const Assembler *assembler; // For its PTX; NULL if there is none.
  const bool *knows;          // By Target.index.
  // The range of PTX versions that it can write and that its ptxas can
  // assemble.
  PtxVersion oldest_ptx, newest_ptx;
  PtxVersion last_known_ptx; // It can write no later one; 0 if that is unknown.
} Compiler;

// compiler.c

// Returns the first nvcc that has the headers and host compiler that it needs,
// or NULL.
const Tool *find_complete_nvcc(Verification *verification);
// Asks the tool which targets it knows. Returns NULL if it reported that the
// tool cannot be used.
const Compiler *compiler_open(Verification *verification, const Tool *tool,
                              CompilerKind kind);
// Returns a job that compiles the file to PTX, unless the caller adds other
// flags. Jobs run in the check's folder and use relative file names, because
// nvcc passes its arguments to a shell.
Job *compiler_job(const Compiler *compiler, const Target *target,
                  const char *source, const char *output);
// Makes an nvcc job leave its preprocessed source in a folder, and then fail.
void only_preprocess(Job *job, const char *folder);
// Returns the source that such a job left, or NULL.
const char *preprocessed_text(Arena *arena, const Job *job, const char *folder,
                              const char *source);
// Returns a file that a job wrote in its folder, or NULL.
const char *read_job_file(const Job *job, const char *name);

// probe.c

typedef enum ProbePurpose {
  PROBE_TO_BUILD,  // It has legal calls, and asserts the signature.
  PROBE_GUARD,     // It has one legal call.
  PROBE_TO_REFUSE, // It has calls with illegal immediates.
} ProbePurpose;

// A source file with one line for each wrapper. Unless it is to be built, it
// ends with a line that no compiler accepts, whose error shows that the whole
// file was read.
typedef struct ProbeFile {
  const char *name; // In the check's folder.
  Wrappers wrappers;
  size_t first_line;
} ProbeFile;

// Returns NULL if it reported that the file cannot be written.
const ProbeFile *write_probes(Verification *verification, const char *name,
                              Wrappers wrappers, ProbePurpose purpose);

typedef struct ProbeErrors {
  // The first message about each line, or NULL, and how many it has.
  const char **messages;
  uint32_t *counts;
  const char *elsewhere; // The first error in another place, or NULL.
  size_t count;
} ProbeErrors;

// Sorts a compiler's error messages by the probe that they refer to.
ProbeErrors read_probe_errors(const Job *job, const ProbeFile *probes);
// Reports an error that belongs to no one probe, and counts them all as failed.
void report_broken_header(const Compiler *compiler, ReportRow *row,
                          const Job *job, const ProbeFile *probes);

// inspect.c

// Cuts PTX or LLVM IR into the kernels of `count` wrappers, by kernel_number.
// One that is not there is NULL.
const char **split_kernels(Arena *arena, const char *text, size_t count);
// Each returns what is wrong with a compiled kernel, or NULL.
const char *instruction_fault(Arena *arena, const Wrapper *wrapper,
                              ImmediateTrial trial, const char *ptx);
const char *effects_fault(Arena *arena, const Wrapper *wrapper,
                          ImmediateTrial trial, const char *ir);

// plan.c

// Wrappers that are compiled together.
typedef struct WrapperBatch {
  const Target *target;
  PtxVersion ptx;
  Wrappers wrappers;
} WrapperBatch;

typedef VEC(WrapperBatch) WrapperBatches;

// Whether the variant's wrappers may be used on the target.
bool is_usable_on(const Isa *isa, const Variant *variant, const Target *target);
// A wrapper that the compiler or its ptxas cannot build for any target is
// counted as out of reach.
WrapperBatches plan_batches(const Compiler *compiler, ReportRow *row,
                            Wrappers wrappers);

// build.c. Each wrapper is compiled, inspected and assembled, on one target
// that has it. The caller runs the jobs that each step adds, before the next.

typedef VEC(struct Build *) Builds;

Builds start_builds(const Compiler *compiler, ReportRow *row, Wrappers wrappers,
                    Jobs *jobs);
void inspect_builds(Builds builds, Jobs *jobs);
void finish_builds(Builds builds);

// guards.c. Each wrapper is tried on each target, in steps as above.

typedef VEC(const Target *) Targets;

typedef struct GuardTrials {
  const Compiler *compiler;
  ReportRow *row;
  const ProbeFile *probes;
  Jobs jobs;
} GuardTrials;

// The compiler must know the targets.
GuardTrials start_guards(const Compiler *compiler, ReportRow *row,
                         Wrappers wrappers, Targets targets, Jobs *jobs);
void finish_guards(const GuardTrials *trials);

#endif
