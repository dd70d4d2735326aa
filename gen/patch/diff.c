// Prints the changes as git does. The system's diff finds the hunks of a file
// that is edited. One that is added or deleted is a single hunk.
#include "patch/plan.h"

#include "base/text.h"

#include <stdlib.h>

#define NO_FILE "/dev/null"

typedef struct FileDiff {
  const TreeChange *file;
  const char *text; // The file as it is after the patch.
  Job *job;         // NULL if the file is added or deleted.
} FileDiff;

static int compare_paths(const void *a, const void *b) {
  return strcmp(((const FileDiff *)a)->file->path,
                ((const FileDiff *)b)->file->path);
}

static Job *diff_job(const PatchPlan *plan, const char *diff,
                     const TreeChange *file, const char *text,
                     uint32_t number) {
  Arena *arena = plan->arena;
  const Scratch *scratch = plan->tree->scratch;
  const char *old = scratch_write(scratch, text_format(arena, "old/%u", number),
                                  file->old->text);
  const char *new =
      old ? scratch_write(scratch, text_format(arena, "new/%u", number), text)
          : NULL;
  if (!new)
    return NULL;
  Job *job = job_new(arena, diff, "-a", "-u", "-L",
                     text_format(arena, "a/%s", file->path), "-L",
                     text_format(arena, "b/%s", file->path), old, new, NULL);
  job_set_variable(job, "LC_ALL", "C");
  return job;
}

static void write_whole_file(Buffer *out, FileDiff diff) {
  const TreeChange *file = diff.file;
  const char *text = file->old ? file->old->text : diff.text;
  Strings lines = text_split(out->arena, text, '\n');
  const char *range =
      lines.count == 1 ? "1" : text_format(out->arena, "1,%u", lines.count);
  if (file->old)
    buffer_line(out,
                "deleted file mode 100644\n--- a/%s\n+++ " NO_FILE
                "\n@@ -%s +0,0 @@",
                file->path, range);
  else
    buffer_line(
        out, "new file mode 100644\n--- " NO_FILE "\n+++ b/%s\n@@ -0,0 +%s @@",
        file->path, range);
  VEC_EACH(const char *, line, lines) {
    buffer_line(out, "%c%s", file->old ? '-' : '+', line);
  }
  if (!text_ends_with(text, "\n"))
    buffer_line(out, "\\ No newline at end of file");
}

static bool write_file_diff(const PatchPlan *plan, Buffer *out, FileDiff diff) {
  const char *path = diff.file->path;
  const Job *job = diff.job;
  if (job && (job->end != JOB_EXITED || job->code != 1 ||
              !text_starts_with(job->out, "--- "))) {
    report_job_failure(plan->diagnostics, job,
                       text_format(plan->arena, "comparing %s", path));
    return false;
  }
  buffer_line(out, "diff --git a/%s b/%s", path, path);
  if (job)
    buffer_append(out, job->out, job->out_size);
  else
    write_whole_file(out, diff);
  return true;
}

bool write_diff(const PatchPlan *plan, Buffer *out) {
  const char *program = find_on_path(plan->arena, "diff");
  if (!program) {
    report_unusable(plan->diagnostics, "tool-missing",
                    "cannot find diff on PATH");
    return false;
  }
  VEC(FileDiff) diffs = {0};
  Jobs jobs = {0};
  VEC_EACH(const TreeChange *, file, plan->changes.files) {
    FileDiff diff = {file, change_result(plan->arena, file), NULL};
    if (file->old && text_equal(diff.text, file->old->text))
      continue;
    if (file->old && !file->is_deleted) {
      diff.job = diff_job(plan, program, file, diff.text, file_index);
      if (!diff.job)
        return false;
      VEC_PUSH(plan->arena, &jobs, diff.job);
    }
    VEC_PUSH(plan->arena, &diffs, diff);
  }
  if (diffs.count > 0)
    qsort(diffs.items, diffs.count, sizeof(FileDiff), compare_paths);
  run_jobs(&plan->tree->runner, jobs);
  VEC_EACH(FileDiff, diff, diffs) {
    if (!write_file_diff(plan, out, diff))
      return false;
  }
  return true;
}
