// Finds out, without a spec, what the NVVM intrinsics of an installed LLVM do:
// it reads their records, calls each, and sees what llc prints. `draft` turns
// the answers into a spec, and `audit` checks them with ptxas.
#ifndef PTXSPEC_SURVEY_SURVEY_H
#define PTXSPEC_SURVEY_SURVEY_H

#include "verify/verify.h"
#include "llvm/llc.h"
#include "llvm/records.h"

typedef struct SurveyOptions {
  const char *command; // Its name, for messages.
  const char *globs;   // Separated by commas.
  ToolchainOptions tools;
  FILE *progress; // A terminal, or NULL.
} SurveyOptions;

typedef struct LlvmSurvey {
  Arena *arena;
  Diagnostics *diagnostics;
  const Model *model; // Only its Isa and its effect rules are read.
  const Isa *isa;
  LlvmRelease llvm; // The release of the installed llc.
  Llc llc;
  const Assembler *assembler;
  VEC(const Record *) records; // Those that the globs match, by name.
  // All work with ptxas is done by the code of the ptxas check of `verify`,
  // which needs these for its scratch folder, its runner and its progress line.
  Verification verification;
  VerifyOptions verify_options;
} LlvmSurvey;

// Returns NULL if it reported that a tool is missing or that a glob matches
// nothing. Otherwise the caller must call survey_close.
LlvmSurvey *survey_open(Diagnostics *diagnostics, const Model *model,
                        SurveyOptions options);
void survey_close(LlvmSurvey *survey);

// Returns false if it reported that llc is unusable.
bool survey_run_llc(LlvmSurvey *survey, LlcRuns runs, const char *step);
// Returns the target with the newest PTX version that llc accepts for it. The
// version is 0 if llc does not know the target.
Clause survey_newest_pair(const LlvmSurvey *survey, const Target *target);

#endif
