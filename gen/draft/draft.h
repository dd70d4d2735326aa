// Drafts a spec for intrinsics of an installed LLVM. It uses their records, the
// PTX that llc prints for them, and the targets and versions on which ptxas
// accepts that PTX.
#ifndef PTXSPEC_DRAFT_DRAFT_H
#define PTXSPEC_DRAFT_DRAFT_H

#include "survey/survey.h"

// Warns about each intrinsic that is left out. It is an error if all of them
// are.
void draft_spec(Diagnostics *diagnostics, SurveyOptions options, Buffer *out);

#endif
