// The result of a verification, for a reader and for a script.
#ifndef PTXSPEC_VERIFY_REPORT_H
#define PTXSPEC_VERIFY_REPORT_H

#include "verify/verify.h"

// Writes a table with one line per row, then the work that was left out, then
// the verdict.
void write_report(Buffer *out, const Verification *verification);
// Writes the same as JSON, together with the diagnostics; see docs/verify.md.
void write_report_json(Buffer *out, const Verification *verification);

#endif
