// Limits the diagnostics of a scan, since every instruction may have one.
#ifndef PTXSPEC_SCAN_FINDINGS_H
#define PTXSPEC_SCAN_FINDINGS_H

#include "base/diagnostics.h"

typedef struct Findings {
  Diagnostics *diagnostics;
  size_t spent; // How much of MAX_SCAN_DIAGNOSTICS is used.
} Findings;

// Past the limit, it only sets the status, and returns NULL.
Diagnostic *scan_report(Findings *findings, Severity severity, Span span,
                        const char *name, const char *message);

#endif
