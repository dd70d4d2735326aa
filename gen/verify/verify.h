// Proves a model with real tools. A check runs jobs, reports what is wrong as
// diagnostics, and counts its work in rows. The table in verify.c is the only
// list of checks.
#ifndef PTXSPEC_VERIFY_VERIFY_H
#define PTXSPEC_VERIFY_VERIFY_H

#include "emit/emit.h"
#include "tools/assembler.h"
#include "tools/scratch.h"
#include "verify/remedies.h"
#include "llvm/installation.h"

typedef enum CheckKind {
  CHECK_PTXAS,
  CHECK_LLVM,
  CHECK_CC,
  CHECK_DOCS,
  CHECK_KIND_COUNT
} CheckKind;

typedef struct VerifyOptions {
  unsigned named_checks; // --with, as one bit per CheckKind; 0 runs them all.
  bool is_strict, is_exhaustive;
  const char *keep;        // --keep, or NULL.
  const char *from;        // --from: outputs to check in place of fresh ones.
  const char *only;        // --only: globs with commas, or NULL.
  const LlvmRelease *llvm; // --llvm, or NULL for that of the LLVM found.
  int width, time_limit;   // As in a Runner.
  ToolchainOptions tools;
  const char *nvrtc;  // --nvrtc, or NULL.
  Strings spec_paths; // As given, for the commands that repeat a failure.
  // The name of another command that reuses a check's code, or NULL for
  // `verify` itself.
  const char *command;
  FILE *progress; // A terminal, or NULL.
} VerifyOptions;

// Some of a row's work that was not done, and why.
typedef struct Omission {
  const char *what; // "sm_88", "PTX 9.2", "nvcc was not found".
  size_t count;
} Omission;

typedef VEC(Omission) Omissions;

// One line of the report. Add to `proven` and `failed` directly; whatever is
// counted as failed must also have an error among the diagnostics.
typedef struct ReportRow {
  Arena *arena;
  CheckKind check;
  const char *name; // Unique in its check, and a JSON value: "llc", "filter".
  const char *unit; // What it counts, in the plural: "tests", "wrappers".
  const Tool *tool; // NULL if it is missing.
  size_t proven, failed;
  size_t warned; // They disagree with the tool, but only by a warning.
  Omissions not_run, out_of_reach;
  // Describes the sample that was tried, or is NULL if all the work was tried.
  const char *sample;
  Strings items; // What it ran, if a reader needs the names; only in the JSON.
} ReportRow;

typedef struct Verification {
  Arena *arena;
  Diagnostics *diagnostics;
  const VerifyOptions *options;
  const Model *model;

  // What to check: the whole model, or the part that --only selects. An
  // intrinsic or a spec is included if one of its variants is, or if one of the
  // stand-ins of a declared-only form is, so `variants` may be empty. The
  // outputs may contain more than this.
  VEC(const Spec *) specs;
  Variants variants;
  Intrinsics intrinsics;
  Map covered;               // The variants that --only matches, by C name.
  Intrinsics other_releases; // Left out of the model; see keep_release.

  // The absolute folder of the generated files (td/, include/, docs/, test/).
  // Read them from there, and never write there: it may be the user's.
  const char *outputs;
  const LlvmRelease *llvm; // The release that they are written for.
  // The intrinsics that the generated TableGen leaves out. A check counts them
  // as not run.
  Inexpressible *inexpressible;

  Remedies *remedies; // All the checks add to these.

  Toolchain *toolchain;
  const Tool *nvrtc; // The library that --nvrtc names, or NULL.
  Scratch *scratch;  // A check writes below its own name: "cc/probe.c".
  Runner runner;
  // Each check works on its own copy of this struct, with its own diagnostics
  // and rows.
  CheckKind check;
  const char *step; // What the progress line says of it.
  VEC(ReportRow *) rows;
  struct VerifyState *state; // Private to verify.c.
} Verification;

// The reason for work that was not run. It is formatted with the LLVM release's
// name.
#define CANNOT_BE_WRITTEN "they cannot be written for LLVM %s"

typedef struct Check {
  const char *name;  // As --with takes it.
  OutputKinds reads; // What it needs in `outputs`.
  void (*run)(Verification *verification);
} Check;

extern const Check checks[CHECK_KIND_COUNT];

void verify_ptxas(Verification *verification);
void verify_llvm(Verification *verification);
void verify_cc(Verification *verification);
void verify_docs(Verification *verification);

// Runs the checks. Returns NULL if it reported that none could start.
Verification *verify_model(Diagnostics *diagnostics, Model *model,
                           const VerifyOptions *options);

// Fills in `specs`, `variants` and `intrinsics` for verify_model. Returns false
// if it reported that there is nothing to check.
bool verify_choose_work(Verification *verification);

// The rest is for the checks.

// Whether --only selects the variant.
bool verify_covers(const Verification *verification, const Variant *variant);
bool verify_covers_intrinsic(const Verification *verification,
                             const Intrinsic *intrinsic);

// The absolute path of a file below `outputs`; NULL if it reported that there
// is none.
const char *verify_output(Verification *verification, const char *name);

// What the toolchain's ptxas knows; NULL if it is missing or unusable.
const Assembler *verify_assembler(Verification *verification);

// Builds one of the programs of tools/nvrtc.h, and returns its path; or NULL if
// that cannot be done.
const char *verify_nvrtc_program(Verification *verification,
                                 const Tool *library, const char *name);

// Adds a row to the running check.
ReportRow *verify_row(Verification *verification, const char *name,
                      const char *unit, const Tool *tool);
// Each adds `count` to the omission with that text. Neither is a failure.
PRINTF_LIKE(3, 4)
void row_not_run(ReportRow *row, size_t count, const char *format, ...);
// The text names the target or version that the tool does not know.
PRINTF_LIKE(3, 4)
void row_out_of_reach(ReportRow *row, size_t count, const char *format, ...);
size_t omissions_total(Omissions omissions);
// Like row_not_run, for a tool that the check cannot do without. If --with
// names the check, the tool is also reported as unusable.
void verify_missing_tool(Verification *verification, ReportRow *row,
                         size_t count, const char *tool_name);

// Names the work on the progress line, where run_jobs then counts its jobs.
PRINTF_LIKE(2, 3)
void verify_step(Verification *verification, const char *format, ...);

// draw_progress is the Runner's on_progress, and clear_progress erases the
// line.
void draw_progress(void *context, size_t done, size_t total);
void clear_progress(const Verification *verification);

// A warning, or an error under --strict.
Severity verify_strictness(const Verification *verification);

// Adds the command that repeats a failure: the job's own under --keep, and else
// one that runs this check again and keeps its files. `diagnostic` may be NULL.
void verify_add_repeat(const Verification *verification, Diagnostic *diagnostic,
                       const Job *job);
// report_job_failure, with that command.
void verify_job_failure(Verification *verification, const Job *job,
                        const char *doing);

#endif
