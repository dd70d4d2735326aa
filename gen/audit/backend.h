// Checks the PTX that an installed LLVM's back end prints against what ptxas
// accepts.
#ifndef PTXSPEC_AUDIT_BACKEND_H
#define PTXSPEC_AUDIT_BACKEND_H

#include "survey/survey.h"

// Writes each finding as a line, with the intrinsic's name first, and then the
// IR that shows it, indented. Returns their count.
size_t audit_backend(Diagnostics *diagnostics, const Model *model,
                     SurveyOptions options, Buffer *out);

#endif
