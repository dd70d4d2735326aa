#include "verify/llvm/test_text.h"

#include "base/files.h"
#include "base/text.h"

#define ANCHOR "{{^}} "

// What follows the prefix, or NULL if the text does not start with it.
static const char *after(const char *text, const char *prefix) {
  return text_starts_with(text, prefix) ? text + strlen(prefix) : NULL;
}

static const char *after_gap(const char *text) {
  static const char *const gaps[] = {ANCHOR, "{{^[[:space:]]*}}",
                                     "{{^[[:space:]]+}}"};
  for (size_t i = 0; i < COUNT_OF(gaps); i++)
    if (text_starts_with(text, gaps[i]))
      return after(text, gaps[i]);
  return NULL;
}

static void add_line(Arena *arena, WrittenFunction *function, const char *line,
                     uint32_t number) {
  const char *label = after(line, "; CHECK-LABEL: ");
  const char *same = after(line, "; CHECK-SAME: ");
  const char *pattern = after(line, "; CHECK: ");
  if (!pattern)
    pattern = after(line, "; CHECK-DAG: ");
  if (label) {
    function->has_label = text_starts_with(label, function->name);
  } else if (same && after_gap(same) && function->checks.count > 0) {
    WrittenCheck *last = &VEC_LAST(function->checks);
    last->pattern = text_format(arena, "%s %s", last->pattern, after_gap(same));
  } else if (pattern) {
    const char *anchored = after(pattern, ANCHOR);
    if (!anchored)
      anchored = after(pattern, "{{^|;}} ");
    VEC_PUSH(arena, &function->checks,
             (WrittenCheck){anchored ? anchored : pattern, anchored != NULL,
                            number});
  } else if (line[0] != ';') {
    buffer_line(&function->body, "%s", line);
  }
}

WrittenTest read_written_test(Arena *arena, const char *path) {
  WrittenTest test = {0};
  const char *text = read_file(arena, path, NULL);
  Strings lines = text_split(arena, text ? text : "", '\n');
  VEC_EACH(const char *, line, lines) {
    const char *run = after(line, "; RUN: ");
    const char *name = after(line, "define ") ? strchr(line, '@') : NULL;
    if (run)
      VEC_PUSH(arena, &test.runs, run);
    else if (name)
      VEC_PUSH(arena, &test.functions,
               (WrittenFunction){
                   .name = text_copy(arena, name + 1, strcspn(name + 1, "(")),
                   .line = line_index + 1,
                   .body = {.arena = arena}});
    else if (test.functions.count > 0)
      add_line(arena, &VEC_LAST(test.functions), line, line_index + 1);
  }
  return test;
}
