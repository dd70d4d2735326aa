// Draws the line on a terminal that says what a check is doing.
#include "verify/verify.h"

// Back to the line's start, and erase it.
#define CLEAR_LINE "\r\033[K"

void draw_progress(void *context, size_t done, size_t total) {
  const Verification *verification = context;
  if (!verification->step)
    return;
  // Cut short, since a line that wraps cannot be erased.
  fprintf(verification->options->progress, CLEAR_LINE "%s: %.50s",
          checks[verification->check].name, verification->step);
  if (total > 1)
    fprintf(verification->options->progress, " [%zu/%zu]", done, total);
  fflush(verification->options->progress);
}

void verify_step(Verification *verification, const char *format, ...) {
  if (!verification->options->progress)
    return;
  Buffer step = {.arena = verification->arena};
  va_list arguments;
  va_start(arguments, format);
  buffer_vprintf(&step, format, arguments);
  va_end(arguments);
  verification->step = buffer_text(&step);
  draw_progress(verification, 0, 0);
}

void clear_progress(const Verification *verification) {
  if (!verification->options->progress)
    return;
  fputs(CLEAR_LINE, verification->options->progress);
  fflush(verification->options->progress);
}
