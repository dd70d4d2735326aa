// Writes the Make rule that tells a build when to run `generate` again.
#include "write/write.h"

#include "base/files.h"
#include "base/text.h"
#include "write/changes.h"

#include <unistd.h>

static void write_make_word(Buffer *out, const char *path) {
  for (; *path; path++) {
    if (strchr(" #$", *path))
      buffer_putc(out, *path == '$' ? '$' : '\\');
    buffer_putc(out, *path);
  }
}

bool check_depfile_is_free(Diagnostics *diagnostics, const char *path) {
  enum { FIRST_LINE_BYTES = 16 * 1024 };
  Arena *arena = diagnostics->arena;
  if (access(path, F_OK) != 0)
    return true;
  char *line = is_file(path)
                   ? read_file_start(arena, path, FIRST_LINE_BYTES, NULL)
                   : NULL;
  if (line && !*line)
    return true;
  // An earlier run may have reached it from another folder.
  Buffer target = {.arena = arena};
  write_make_word(&target, path_name(path));
  buffer_putc(&target, ':');
  if (line) {
    line[strcspn(line, "\n")] = '\0';
    if (text_ends_with(line, target.data) ||
        text_ends_with(line, text_concat(arena, target.data, " \\")))
      return true;
  }
  report_foreign_file(diagnostics, path, "file with --depfile");
  return false;
}

bool write_depfile(Diagnostics *diagnostics, const Model *model,
                   const char *path) {
  Arena *arena = diagnostics->arena;
  Buffer rule = {.arena = arena};
  write_make_word(&rule, path);
  buffer_putc(&rule, ':');
  VEC_EACH(const char *, file, model->files_read) {
    buffer_puts(&rule, " \\\n  ");
    write_make_word(&rule, file);
  }
  buffer_putc(&rule, '\n');
  // Add an empty rule for each spec, so that Make does not fail when one is
  // deleted.
  VEC_EACH(const char *, file, model->files_read) {
    write_make_word(&rule, file);
    buffer_puts(&rule, ":\n");
  }
  const char *temporary = temporary_beside(arena, path, 0);
  if (write_file(arena, temporary, rule.data, rule.size) &&
      rename(temporary, path) == 0)
    return true;
  report_unwritable(diagnostics, "write", path);
  unlink(temporary);
  return false;
}
