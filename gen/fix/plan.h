// Turns remedies into edits of one spec.
#ifndef PTXSPEC_FIX_PLAN_H
#define PTXSPEC_FIX_PLAN_H

#include "fix/edits.h"
#include "verify/verify.h"

// Each adds a note to `log` for each form that it edits. `file` is the syntax
// tree of the edits' source.

// The forms' `requires` and `withdrawn` statements.
void plan_requirements(SpecEdits *edits, const FileNode *file,
                       const Verification *verification, Diagnostics *log);
// The `selected` statements of their intrinsics.
void plan_selections(SpecEdits *edits, const FileNode *file,
                     const Verification *verification, Diagnostics *log);

#endif
