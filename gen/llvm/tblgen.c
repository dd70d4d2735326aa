#include "llvm/tblgen.h"

#include "base/files.h"
#include "base/text.h"

#include <errno.h>

#define BLOCK_OPENING "let TargetPrefix = \"nvvm\" in {"

static const char *next_line(const char *line) {
  line += strcspn(line, "\n");
  return *line ? line + 1 : line;
}

const char *tblgen_skip_trivia(const char *at) {
  const char *end = NULL;
  if (text_starts_with(at, "//"))
    return at + strcspn(at, "\n");
  if (text_starts_with(at, "/*"))
    return (end = strstr(at + 2, "*/")) ? end + 2 : at + strlen(at);
  if (text_starts_with(at, "[{"))
    return (end = strstr(at + 2, "}]")) ? end + 2 : at + strlen(at);
  if (*at != '"')
    return at;
  for (end = at + 1; *end && *end != '"' && *end != '\n'; end++)
    end += end[0] == '\\' && end[1];
  return *end == '"' ? end + 1 : end;
}

// The brace that closes the one just before `at`, or NULL.
static const char *closing_brace(const char *at) {
  for (int depth = 1; *at;) {
    const char *after = tblgen_skip_trivia(at);
    if (after != at) {
      at = after;
      continue;
    }
    depth += (*at == '{') - (*at == '}');
    if (depth == 0)
      return at;
    at++;
  }
  return NULL;
}

bool find_nvvm_block(const char *text, size_t *begin, size_t *end) {
  const char *line = text;
  while (*line && !text_starts_with(line, BLOCK_OPENING))
    line = next_line(line);
  const char *brace =
      *line ? closing_brace(line + strlen(BLOCK_OPENING)) : NULL;
  if (!brace)
    return false;
  while (brace[-1] == ' ' || brace[-1] == '\t')
    brace--;
  *begin = (size_t)(next_line(line) - text);
  *end = (size_t)(brace - text);
  return brace[-1] == '\n';
}

static const char *read_included(const Tblgen *tblgen, const char *name) {
  Arena *arena = tblgen->diagnostics->arena;
  const char *path = path_join(arena, tblgen->include_folder, name);
  const char *text = read_file(arena, path, NULL);
  if (!text)
    report_unusable(tblgen->diagnostics, "missing-file", "cannot read %s: %s",
                    path, strerror(errno));
  return text;
}

static bool write_overlay(const Tblgen *tblgen, const char *name,
                          const char *text) {
  Arena *arena = tblgen->diagnostics->arena;
  const char *path = path_join(arena, tblgen->overlay, name);
  if (write_file(arena, path, text, strlen(text)))
    return true;
  report_unusable(tblgen->diagnostics, "cannot-write", "cannot write %s: %s",
                  path, strerror(errno));
  return false;
}

static bool blank_other_targets(const Tblgen *tblgen, const char *text) {
  static const char opening[] = "include \"llvm/IR/Intrinsics";
  for (const char *line = text; *line; line = next_line(line)) {
    if (!text_starts_with(line, opening))
      continue;
    const char *rest = line + strlen(opening);
    while (is_word_char(*rest))
      rest++;
    const char *name = strchr(line, '"') + 1;
    if (!text_starts_with(rest, ".td\"") ||
        text_starts_with(name, INTRINSICS_NVVM_TD))
      continue;
    name = text_format(tblgen->diagnostics->arena, "%.*s.td",
                       (int)(rest - name), name);
    if (!write_overlay(tblgen, name, ""))
      return false;
  }
  return true;
}

// LLVM's own tests use this macro to get the classes with no intrinsic at all.
static bool omit_generic_intrinsics(const Tblgen *tblgen, const char *text) {
  static const char macro[] = "TEST_INTRINSICS_SUPPRESS_DEFS";
  if (!tblgen->omits_upstream)
    return true;
  if (strstr(text, macro))
    text = text_format(tblgen->diagnostics->arena,
                       "#define %s\n%s\ninclude \"" INTRINSICS_NVVM_TD "\"\n",
                       macro, text);
  return write_overlay(tblgen, INTRINSICS_TD, text);
}

bool tblgen_prepare(const Tblgen *tblgen) {
  Arena *arena = tblgen->diagnostics->arena;
  const char *top = read_included(tblgen, INTRINSICS_TD);
  if (!top || !blank_other_targets(tblgen, top) ||
      !omit_generic_intrinsics(tblgen, top))
    return false;
  const char *text = tblgen->nvvm_text
                         ? tblgen->nvvm_text
                         : read_included(tblgen, INTRINSICS_NVVM_TD);
  if (!text)
    return false;
  if (!tblgen->declarations && !tblgen->omits_upstream)
    return !tblgen->nvvm_text ||
           write_overlay(tblgen, INTRINSICS_NVVM_TD, text);
  size_t begin = 0;
  size_t end = 0;
  if (!find_nvvm_block(text, &begin, &end)) {
    report_unusable(
        tblgen->diagnostics, "missing-anchor",
        "%s has no `" BLOCK_OPENING " ... }`",
        path_join(arena, tblgen->include_folder, INTRINSICS_NVVM_TD));
    return false;
  }
  return write_overlay(
      tblgen, INTRINSICS_NVVM_TD,
      text_format(
          arena, "%.*s%s\n%s", (int)(tblgen->omits_upstream ? begin : end),
          text, tblgen->declarations ? tblgen->declarations : "", text + end));
}

Job *tblgen_job(const Tblgen *tblgen, const char *action, const char *file,
                const char *output) {
  Arena *arena = tblgen->diagnostics->arena;
  const char *folder =
      tblgen->omits_upstream ? tblgen->overlay : tblgen->include_folder;
  return job_new(arena, tblgen->program, action, "-I", tblgen->overlay, "-I",
                 tblgen->include_folder,
                 file ? file : path_join(arena, folder, INTRINSICS_TD), "-o",
                 output, NULL);
}

bool tblgen_succeeded(const Tblgen *tblgen, const Job *job,
                      const char **complaint) {
  if (job_succeeded(job))
    return true;
  if (complaint && job->end == JOB_EXITED && strstr(job->err, "error"))
    *complaint = job->err;
  else
    report_job_failure(tblgen->diagnostics, job, "reading the intrinsics");
  return false;
}

json_t *tblgen_dump(const Tblgen *tblgen, const char *file,
                    const char **complaint) {
  Diagnostics *diagnostics = tblgen->diagnostics;
  const char *output =
      path_join(diagnostics->arena, tblgen->overlay, "records.json");
  Job *job = tblgen_job(tblgen, "--dump-json", file, output);
  run_job(tblgen->runner, job);
  if (!tblgen_succeeded(tblgen, job, complaint))
    return NULL;
  json_error_t error;
  json_t *dump = json_load_file(output, 0, &error);
  if (json_is_object(json_object_get(dump, "!instanceof")))
    return dump;
  json_decref(dump);
  report_job_failure(diagnostics, job, "writing its records as JSON");
  return NULL;
}

json_t *tblgen_resolve(const json_t *dump, const json_t *reference) {
  const char *name = json_string_value(json_object_get(reference, "def"));
  return name ? json_object_get(dump, name) : NULL;
}

bool tblgen_is_a(const json_t *record, const char *class_name) {
  json_t *classes = json_object_get(record, "!superclasses");
  for (size_t i = 0; i < json_array_size(classes); i++)
    if (text_same(json_string_value(json_array_get(classes, i)), class_name))
      return true;
  return false;
}

const char *tblgen_string(const json_t *record, const char *field) {
  const char *text = json_string_value(json_object_get(record, field));
  return text ? text : "";
}
