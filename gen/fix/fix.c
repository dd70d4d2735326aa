// Where llc selects an intrinsic is worth recording only once the `requires`
// statements are right. So the specs are verified again after each change, and
// `selected` is written only when the requirements no longer change.
#include "fix/fix.h"

#include "base/files.h"
#include "base/text.h"
#include "compile/compile.h"
#include "fix/plan.h"
#include "syntax/parse.h"
#include "write/changes.h"

#include <sys/stat.h>
#include <unistd.h>

// Requirements may need two rounds, since options are tried only where their
// variants are available.
enum { MOST_CHANGES = 4 };

typedef struct FileRewrite {
  const char *path;
  const char *old_bytes, *new_bytes;
} FileRewrite;

typedef VEC(FileRewrite) FileRewrites;

typedef void Planner(SpecEdits *edits, const FileNode *file,
                     const Verification *verification, Diagnostics *log);

// The file keeps its permissions, and a link stays a link.
static bool replace_file(Diagnostics *diagnostics, const char *path,
                         const char *bytes) {
  Arena *arena = diagnostics->arena;
  const char *real = path_resolve(arena, path);
  struct stat status;
  if (!real || stat(real, &status) != 0 || access(real, W_OK) != 0)
    return report_unwritable(diagnostics, "write", path);
  const char *temporary = temporary_beside(arena, real, 0);
  if (write_file(arena, temporary, bytes, strlen(bytes)) &&
      chmod(temporary, status.st_mode) == 0 && rename(temporary, real) == 0)
    return true;
  report_unwritable(diagnostics, "write", path);
  unlink(temporary);
  return false;
}

// Returns false if it reported that the file is no longer what was verified.
static bool plan_spec(Diagnostics *diagnostics, const SpecEdits *edits,
                      FileRewrites *rewrites) {
  Arena *arena = diagnostics->arena;
  const Source *source = edits->source;
  Diagnostics ignored = {.arena = arena};
  size_t size = 0;
  const char *bytes =
      is_file(source->path) ? read_file(arena, source->path, &size) : NULL;
  const Source *now =
      bytes ? decode_source(&ignored, source->path, bytes, size) : NULL;
  if (!now || !text_equal(now->text, source->text)) {
    report_unusable(
        diagnostics, "not-fixed",
        "'%s' is not a regular file, or has changed since it was read",
        source->path);
    return false;
  }
  Buffer text = {.arena = arena};
  apply_edits(&text, edits, bytes);
  VEC_PUSH(arena, rewrites,
           (FileRewrite){source->path, bytes, buffer_text(&text)});
  return true;
}

static bool still_compiles(Diagnostics *diagnostics, Strings paths) {
  Diagnostics own = {.arena = diagnostics->arena};
  if (compile_specs(&own, paths))
    return true;
  Diagnostic *error = report(
      diagnostics, SEVERITY_ERROR, NO_SPAN, "not-fixed",
      "the specs would not compile with the advice, so it is not written");
  VEC_EACH(const Diagnostic *, cause, own.list) {
    if (cause->severity >= SEVERITY_ERROR)
      add_note(error, NO_SPAN, "%s", cause->message);
  }
  return false;
}

// Either all the files change, or none does.
static bool write_all(Diagnostics *diagnostics, FileRewrites rewrites,
                      Strings paths) {
  InterruptHold hold = interrupts_hold();
  uint32_t written = 0;
  while (written < rewrites.count &&
         replace_file(diagnostics, rewrites.items[written].path,
                      rewrites.items[written].new_bytes))
    written++;
  bool is_kept =
      written == rewrites.count && still_compiles(diagnostics, paths);
  for (uint32_t i = 0; !is_kept && i < written; i++)
    replace_file(diagnostics, rewrites.items[i].path,
                 rewrites.items[i].old_bytes);
  interrupts_release(hold);
  return is_kept;
}

// Returns whether it changed a file.
static bool follow_advice(Diagnostics *diagnostics,
                          const Verification *verification, Planner *plan) {
  Arena *arena = diagnostics->arena;
  if (!verification || verification->diagnostics->status == STATUS_UNUSABLE ||
      diagnostics->status != STATUS_DONE)
    return false;
  Diagnostics log = {.arena = arena}, ignored = {.arena = arena};
  FileRewrites rewrites = {0};
  VEC_EACH(const Spec *, spec, verification->specs) {
    SpecEdits edits = {.arena = arena, .source = spec->source};
    plan(&edits, parse_source(&ignored, spec->source), verification, &log);
    if (edits.list.count > 0 && !plan_spec(diagnostics, &edits, &rewrites))
      return false;
  }
  if (rewrites.count == 0 ||
      !write_all(diagnostics, rewrites, verification->options->spec_paths))
    return false;
  diagnostics_append(diagnostics, &log);
  return true;
}

// The run gets diagnostics of its own, since a later edit would make them out
// of date.
static Verification *verify_afresh(Diagnostics *own, Arena *arena,
                                   const VerifyOptions *options) {
  *own = (Diagnostics){.arena = arena};
  Model *model = compile_specs(own, options->spec_paths);
  return model ? verify_model(own, model, options) : NULL;
}

static void warn_of_partial_forms(Diagnostics *diagnostics,
                                  const Remedies *remedies) {
  VEC_EACH(FormRemedy, remedy, remedies->forms) {
    if (remedy.is_partial)
      report(diagnostics, SEVERITY_WARNING, remedy.form->span, "not-fixed",
             "form '%s' is left alone, since only some of its variants were "
             "checked",
             remedy.form->name);
  }
}

const Verification *fix_and_verify(Diagnostics *diagnostics,
                                   const VerifyOptions *options) {
  Arena *arena = diagnostics->arena;
  Diagnostics own;
  // The other checks are slow, and fail for a wrong `requires` too.
  VerifyOptions ptxas_alone = *options;
  ptxas_alone.named_checks = 1U << CHECK_PTXAS;
  if (!options->named_checks ||
      (options->named_checks & ptxas_alone.named_checks &&
       options->named_checks != ptxas_alone.named_checks))
    follow_advice(diagnostics, verify_afresh(&own, arena, &ptxas_alone),
                  plan_requirements);
  Verification *verification = verify_afresh(&own, arena, options);
  for (int changes = 1;
       changes < MOST_CHANGES &&
       (follow_advice(diagnostics, verification, plan_requirements) ||
        follow_advice(diagnostics, verification, plan_selections));
       changes++)
    verification = verify_afresh(&own, arena, options);
  diagnostics_append(diagnostics, &own);
  if (!verification)
    return NULL;
  warn_of_partial_forms(diagnostics, verification->remedies);
  verification->diagnostics = diagnostics;
  return verification;
}
