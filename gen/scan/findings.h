// The diagnostics of a scan, of which there may be one for each instruction.
#ifndef PTXSPEC_SCAN_FINDINGS_H
#define PTXSPEC_SCAN_FINDINGS_H

#include "base/diagnostics.h"

typedef struct Findings {
  Diagnostics *diagnostics;
  size_t spent; // Toward MAX_SCAN_DIAGNOSTICS.
} Findings;

// Past the limit, it only sets the status, and returns NULL.
Diagnostic *scan_report(Findings *findings, Severity severity, Span span,
                        const char *name, const char *message);

#endif
