// Collects diagnostics. diagnostics_print.c lays them out.
#include "base/diagnostics.h"

#include "base/buffer.h"
#include "base/input_limits.h"
#include "base/text.h"

static void count(Diagnostics *diagnostics, Severity severity) {
  if (severity < SEVERITY_ERROR)
    return;
  diagnostics->error_count++;
  if (diagnostics->status != STATUS_UNUSABLE)
    diagnostics->status =
        severity == SEVERITY_ERROR ? STATUS_FAULT : STATUS_UNUSABLE;
}

PRINTF_LIKE(2, 0)
static const char *format_message(Arena *arena, const char *format,
                                  va_list arguments) {
  Buffer message = {.arena = arena};
  buffer_vprintf(&message, format, arguments);
  return buffer_text(&message);
}

static Diagnostic *add(Diagnostics *diagnostics, Severity severity, Span span,
                       const char *name, const char *message) {
  Diagnostic *diagnostic = NEW(diagnostics->arena, Diagnostic);
  *diagnostic = (Diagnostic){.arena = diagnostics->arena,
                             .name = name,
                             .severity = severity,
                             .span = span,
                             .message = message};
  VEC_PUSH(diagnostics->arena, &diagnostics->list, diagnostic);
  return diagnostic;
}

Diagnostic *report(Diagnostics *diagnostics, Severity severity, Span span,
                   const char *name, const char *format, ...) {
  count(diagnostics, severity);
  va_list arguments;
  va_start(arguments, format);
  const char *message = format_message(diagnostics->arena, format, arguments);
  va_end(arguments);
  return add(diagnostics, severity, span, name, message);
}

void diagnostics_append(Diagnostics *diagnostics, const Diagnostics *part) {
  VEC_EACH(Diagnostic *, diagnostic, part->list) {
    VEC_PUSH(diagnostics->arena, &diagnostics->list, diagnostic);
  }
  diagnostics->error_count += part->error_count;
  if (part->status > diagnostics->status)
    diagnostics->status = part->status;
}

Diagnostic *fail_if_strict(Diagnostic *warning) {
  if (warning)
    warning->fails_if_strict = true;
  return warning;
}

void diagnostics_be_strict(Diagnostics *diagnostics) {
  VEC_EACH(Diagnostic *, diagnostic, diagnostics->list) {
    if (diagnostic->fails_if_strict &&
        diagnostic->severity == SEVERITY_WARNING) {
      diagnostic->severity = SEVERITY_ERROR;
      count(diagnostics, SEVERITY_ERROR);
    }
  }
}

// A warning must not hide an error of the same name at the same place: the
// error would be missing from the list, and diagnostics_replay would not count
// it.
static bool is_first_report(Diagnostics *diagnostics, Severity severity,
                            Span span, const char *name) {
  if (!span.source)
    return true;
  struct {
    Span span;
    bool is_error;
    char name[47];
  } key = {span, severity >= SEVERITY_ERROR, {0}};
  strncpy(key.name, name, sizeof key.name - 1);
  Map *seen = &diagnostics->reported_once;
  seen->arena = diagnostics->arena;
  if (map_get_bytes(seen, &key, sizeof key))
    return false;
  const char *kept = text_copy(seen->arena, (const char *)&key, sizeof key);
  map_add_bytes(seen, kept, sizeof key, kept);
  return true;
}

// Counts a diagnostic from report_once, and returns whether it is to be shown.
static bool admit(Diagnostics *diagnostics, Severity severity, Span span,
                  const char *name) {
  // However many warnings came before it, the first error is shown.
  bool is_first_error =
      severity >= SEVERITY_ERROR && diagnostics->error_count == 0;
  count(diagnostics, severity);
  size_t reported = diagnostics->reported_once.count;
  if (severity >= SEVERITY_ERROR &&
      (reported >= MAX_DIAGNOSTICS || text_equal(name, LIMIT_NAME)))
    diagnostics->is_past_limit = true;
  if ((reported > MAX_DIAGNOSTICS && !is_first_error) ||
      !is_first_report(diagnostics, severity, span, name))
    return false;
  if (reported < MAX_DIAGNOSTICS)
    return true;
  if (reported == MAX_DIAGNOSTICS)
    add(diagnostics, SEVERITY_NOTE, NO_SPAN, LIMIT_NAME,
        text_format(diagnostics->arena, "only %d diagnostics are shown",
                    MAX_DIAGNOSTICS));
  return is_first_error;
}

Diagnostic *report_once(Diagnostics *diagnostics, Severity severity, Span span,
                        const char *name, const char *format, ...) {
  if (!admit(diagnostics, severity, span, name))
    return NULL;
  va_list arguments;
  va_start(arguments, format);
  const char *message = format_message(diagnostics->arena, format, arguments);
  va_end(arguments);
  Diagnostic *diagnostic = add(diagnostics, severity, span, name, message);
  diagnostic->is_once = true;
  return diagnostic;
}

void diagnostics_replay(Diagnostics *diagnostics, const Diagnostics *part) {
  VEC_EACH(Diagnostic *, it, part->list) {
    // Skip the part's own note about the limit on diagnostics, since the
    // combined list may not reach that limit.
    if (diagnostics->is_past_limit ||
        (it->severity == SEVERITY_NOTE && text_equal(it->name, LIMIT_NAME)))
      continue;
    if (!it->is_once)
      count(diagnostics, it->severity);
    if (!it->is_once || admit(diagnostics, it->severity, it->span, it->name))
      VEC_PUSH(diagnostics->arena, &diagnostics->list, it);
  }
  // If the part dropped diagnostics, the combined list needs the note too.
  if (part->reported_once.count > MAX_DIAGNOSTICS &&
      diagnostics->reported_once.count == MAX_DIAGNOSTICS)
    admit(diagnostics, SEVERITY_NOTE, part->list.items[0]->span, LIMIT_NAME);
  diagnostics->is_past_limit |= part->is_past_limit;
}

void add_note(Diagnostic *diagnostic, Span span, const char *format, ...) {
  if (!diagnostic)
    return;
  va_list arguments;
  va_start(arguments, format);
  Note note = {span, format_message(diagnostic->arena, format, arguments)};
  va_end(arguments);
  VEC_PUSH(diagnostic->arena, &diagnostic->notes, note);
}

bool add_suggestion(Diagnostic *diagnostic, const char *typed,
                    Strings candidates) {
  const char *nearest = diagnostic ? text_nearest(typed, candidates) : NULL;
  if (nearest)
    add_note(diagnostic, NO_SPAN, "did you mean '%s'?", nearest);
  return nearest != NULL;
}
