// Runs llvm-tblgen over an LLVM's Intrinsics.td. An overlay folder comes first
// on the include path, and replaces the other targets' files with empty ones,
// because they take most of the time.
#ifndef PTXSPEC_LLVM_TBLGEN_H
#define PTXSPEC_LLVM_TBLGEN_H

#include "tools/process.h"

#include <jansson.h>

// These are relative to an include folder.
#define INTRINSICS_TD "llvm/IR/Intrinsics.td"
#define INTRINSICS_NVVM_TD "llvm/IR/IntrinsicsNVVM.td"

typedef struct Tblgen {
  Diagnostics *diagnostics;
  const Runner *runner;
  const char *program;        // llvm-tblgen
  const char *include_folder; // Has INTRINSICS_TD.
  const char *overlay;        // A scratch folder for this Tblgen alone.
  // Generated text to stand at the end of `let TargetPrefix = "nvvm"`, or NULL.
  // It may be `include "/absolute/file.td"` lines, so that errors name the
  // file.
  const char *declarations;
  // Leaves out upstream's definitions in that block, so that `declarations` may
  // define the same intrinsics. The pointer types and classes above the block
  // stay. The target-independent intrinsics are left out too, which saves time.
  bool omits_upstream;
  // Text to use in place of the folder's INTRINSICS_NVVM_TD, or NULL.
  const char *nvvm_text;
} Tblgen;

// Writes the overlay; call it before the rest. Reports a failure.
bool tblgen_prepare(const Tblgen *tblgen);

// The job for one action ("--dump-json", "-gen-dag-isel") on `file`,
// writing to `output`, for callers that run it themselves or add -I folders. A
// NULL `file` is INTRINSICS_TD; any other must include that, as Target.td does.
Job *tblgen_job(const Tblgen *tblgen, const char *action, const char *file,
                const char *output);

// Runs --dump-json on `file` and returns the records by name; the caller calls
// json_decref. Returns NULL if it failed. If llvm-tblgen rejected the input and
// `complaint` is not NULL, `*complaint` is set to its error output and nothing
// is reported. Every other failure is reported as unusable.
json_t *tblgen_dump(const Tblgen *tblgen, const char *file,
                    const char **complaint);
// Whether a finished job succeeded. A failure is handled as in tblgen_dump.
bool tblgen_succeeded(const Tblgen *tblgen, const Job *job,
                      const char **complaint);

// The record that a `{"def": NAME}` value refers to, or NULL.
json_t *tblgen_resolve(const json_t *dump, const json_t *reference);
bool tblgen_is_a(const json_t *record, const char *class_name);
// A string field, or "" if there is none.
const char *tblgen_string(const json_t *record, const char *field);

// The end of the TableGen comment, string or code block that starts at `at`;
// `at` itself if none does.
const char *tblgen_skip_trivia(const char *at);
// In the text of IntrinsicsNVVM.td, the offsets of the first line inside
// `let TargetPrefix = "nvvm"` and of the line with its closing brace.
bool find_nvvm_block(const char *text, size_t *begin, size_t *end);

#endif
