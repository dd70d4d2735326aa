// Asks an installed LLVM what its NVVM intrinsics are, with no spec: it reads
// their records, calls each, and sees what llc prints. `draft` turns the
// answers into a spec, and `audit` holds them against ptxas.
#ifndef PTXSPEC_SURVEY_SURVEY_H
#define PTXSPEC_SURVEY_SURVEY_H

#include "verify/verify.h"
#include "llvm/llc.h"
#include "llvm/records.h"

typedef struct SurveyOptions {
  const char *command; // Its name, for messages.
  const char *globs;   // With commas between them.
  ToolchainOptions tools;
  FILE *progress; // A terminal, or NULL.
} SurveyOptions;

typedef struct Survey {
  Arena *arena;
  Diagnostics *diagnostics;
  const Model *model; // Only its Isa and its effect rules are read.
  const Isa *isa;
  LlvmRelease llvm; // What the installed llc knows.
  Llc llc;
  const Assembler *assembler;
  VEC(const Record *) records; // Those that the globs match, by name.
  // The ptxas check of `verify` does all the work with ptxas. It finds its
  // scratch folder, its runner and its progress line here.
  Verification verification;
  VerifyOptions verify_options;
} Survey;

// Returns NULL if it reported that a tool is missing or that a glob matches
// nothing. Close any other.
Survey *survey_open(Diagnostics *diagnostics, const Model *model,
                    SurveyOptions options);
void survey_close(Survey *survey);

// Returns false if it reported that llc is unusable.
bool survey_run_llc(Survey *survey, LlcRuns runs, const char *step);
// The target with the last version that llc takes for it, which is 0 if llc
// does not know the target.
Clause survey_newest_pair(const Survey *survey, const Target *target);

#endif
