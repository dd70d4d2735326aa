#include "scan/findings.h"

#include "base/input_limits.h"

Diagnostic *scan_report(Findings *findings, Severity severity, Span span,
                        const char *name, const char *message) {
  // Printing a diagnostic takes time in proportion to its column, so one that
  // is far along a long line counts as several.
  enum { BYTES_PER_UNIT = 4096 };
  Diagnostics *diagnostics = findings->diagnostics;
  if (findings->spent >= MAX_SCAN_DIAGNOSTICS) {
    if (severity == SEVERITY_ERROR && diagnostics->status == STATUS_DONE)
      diagnostics->status = STATUS_FAULT;
    return NULL;
  }
  Diagnostic *finding =
      report(diagnostics, severity, span, name, "%s", message);
  uint32_t column =
      span.begin - source_line(span.source, span_line(span)).begin;
  findings->spent += 1 + (column / BYTES_PER_UNIT);
  if (findings->spent >= MAX_SCAN_DIAGNOSTICS)
    report(diagnostics, SEVERITY_NOTE, NO_SPAN, LIMIT_NAME,
           "no more diagnostics are shown; --json lists every instruction");
  return finding;
}
