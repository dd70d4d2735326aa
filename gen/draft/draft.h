// Writes a spec for intrinsics of an installed LLVM, from their records, from
// what llc prints for them, and from where ptxas takes that.
#ifndef PTXSPEC_DRAFT_DRAFT_H
#define PTXSPEC_DRAFT_DRAFT_H

#include "survey/survey.h"

// Each intrinsic that is left out draws a warning, and it is an error if all
// are.
void draft_spec(Diagnostics *diagnostics, SurveyOptions options, Buffer *out);

#endif
