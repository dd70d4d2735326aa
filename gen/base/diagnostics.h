// Diagnostics are data: every stage adds to one list, and the command prints it
// at the end. Each has a name, which is printed in brackets and which
// docs/diagnostics.md explains.
#ifndef PTXSPEC_BASE_DIAGNOSTICS_H
#define PTXSPEC_BASE_DIAGNOSTICS_H

#include "base/map.h"
#include "base/source.h"

#include <stdbool.h>
#include <stdio.h>

typedef enum ExitStatus {
  STATUS_DONE,
  STATUS_FAULT,   // A spec has an error, or a check, audit or look-up failed.
  STATUS_UNUSABLE // Wrong usage, or a tool or file that cannot be used.
} ExitStatus;

typedef enum Severity {
  SEVERITY_NOTE,
  SEVERITY_WARNING,
  SEVERITY_ERROR,   // Gives STATUS_FAULT.
  SEVERITY_UNUSABLE // Prints as an error, and gives STATUS_UNUSABLE.
} Severity;

#define LIMIT_NAME "limit"

// A note with a span prints as a second location. A note that has no span
// prints as `= message`.
typedef struct Note {
  Span span;
  const char *message;
} Note;

typedef struct Diagnostic {
  Arena *arena;
  const char *name;
  Severity severity;
  bool fails_if_strict;
  bool is_once;    // It comes from report_once.
  bool is_summary; // Its notes are only for the JSON.
  Span span;
  const char *message;
  VEC(Note) notes;
} Diagnostic;

// Start one as `Diagnostics diagnostics = {.arena = arena};`.
typedef struct Diagnostics {
  Arena *arena;
  VEC(Diagnostic *) list;
  size_t error_count; // Includes the repeats that report_once dropped.
  ExitStatus status;
  Map reported_once;
  // Set after an error named LIMIT_NAME, or after too many diagnostics. Reading
  // and expansion then stop, so that oversized input is rejected quickly.
  bool is_past_limit;
} Diagnostics;

PRINTF_LIKE(5, 6)
Diagnostic *report(Diagnostics *diagnostics, Severity severity, Span span,
                   const char *name, const char *format, ...);

// Like report, but drops repeats, because a mistake in one statement shows up
// in many variants. Returns NULL if `name` was already reported at `span`, or
// if MAX_DIAGNOSTICS is reached. A warning and an error are not repeats of each
// other.
PRINTF_LIKE(5, 6)
Diagnostic *report_once(Diagnostics *diagnostics, Severity severity, Span span,
                        const char *name, const char *format, ...);

#define report_error(diagnostics, span, ...)                                   \
  report_once((diagnostics), SEVERITY_ERROR, (span), __VA_ARGS__)
#define report_warning(diagnostics, span, ...)                                 \
  report_once((diagnostics), SEVERITY_WARNING, (span), __VA_ARGS__)
#define report_unusable(diagnostics, ...)                                      \
  report((diagnostics), SEVERITY_UNUSABLE, NO_SPAN, __VA_ARGS__)

// Both do nothing if `diagnostic` is NULL.
PRINTF_LIKE(3, 4)
void add_note(Diagnostic *diagnostic, Span span, const char *format, ...);
// Adds "did you mean" if a candidate is close, and says whether one was.
bool add_suggestion(Diagnostic *diagnostic, const char *typed,
                    Strings candidates);

// Marks a warning that `verify --strict` treats as an error, and returns it.
// `warning` may be NULL.
Diagnostic *fail_if_strict(Diagnostic *warning);
// Turns the warnings that fail_if_strict has marked so far into errors.
void diagnostics_be_strict(Diagnostics *diagnostics);

// Appends diagnostics that were collected in a separate list.
void diagnostics_append(Diagnostics *diagnostics, const Diagnostics *part);

// Like diagnostics_append, but applies report_once's removal of repeats and its
// limit as if each diagnostic had been reported here.
void diagnostics_replay(Diagnostics *diagnostics, const Diagnostics *part);

// Prints the list and empties it; the status stays. Uses colour if `stream` is
// a terminal and NO_COLOR is not set.
void diagnostics_flush(Diagnostics *diagnostics, FILE *stream);

#endif
