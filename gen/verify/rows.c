// Counts the work that a row of the report did not do.
#include "verify/verify.h"

#include "base/text.h"

PRINTF_LIKE(4, 0)
static void omit(Arena *arena, Omissions *omissions, size_t count,
                 const char *format, va_list arguments) {
  Buffer what = {.arena = arena};
  buffer_vprintf(&what, format, arguments);
  VEC_EACH_REF(Omission *, omission, *omissions) {
    if (text_equal(omission->what, buffer_text(&what))) {
      omission->count += count;
      return;
    }
  }
  if (count)
    VEC_PUSH(arena, omissions, (Omission){buffer_text(&what), count});
}

void row_not_run(ReportRow *row, size_t count, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  omit(row->arena, &row->not_run, count, format, arguments);
  va_end(arguments);
}

void row_out_of_reach(ReportRow *row, size_t count, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  omit(row->arena, &row->out_of_reach, count, format, arguments);
  va_end(arguments);
}

size_t omissions_total(Omissions omissions) {
  size_t total = 0;
  VEC_EACH(Omission, omission, omissions) { total += omission.count; }
  return total;
}

void verify_missing_tool(Verification *verification, ReportRow *row,
                         size_t count, const char *tool_name) {
  row_not_run(row, count, "no usable %s was found", tool_name);
  if (!(verification->options->named_checks & (1U << row->check)))
    return;
  const char *message = text_format(
      row->arena, "the check '%s' needs %s, and no usable one was found",
      checks[row->check].name, tool_name);
  VEC_EACH(const Diagnostic *, earlier, verification->diagnostics->list) {
    if (text_equal(earlier->message, message))
      return;
  }
  add_note(
      report_unusable(verification->diagnostics, "tool-missing", "%s", message),
      NO_SPAN, "put the tools on PATH, or give --ptxas or --llvm-bin");
}
