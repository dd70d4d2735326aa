#include "draft/draft.h"

#include "base/text.h"
#include "compile/compile.h"
#include "draft/form.h"

// A tool's message may contain any bytes, so unprintable ones are replaced to
// keep the comment intact.
static void write_comment(Buffer *out, const char *first_prefix,
                          const char *prefix, const char *text) {
  char *plain = text_copy(out->arena, text, strlen(text));
  for (char *at = plain; *at; at++)
    if (*at < ' ' || *at > '~')
      *at = '?';
  buffer_wrap(out, first_prefix, prefix, plain);
}

static void write_opening(Buffer *out, const LlvmSurvey *survey,
                          const char *globs) {
  write_comment(
      out, "// ", "// ",
      text_format(
          survey->arena,
          "A draft of %s, from LLVM %s and ptxas %s. The spellings, "
          "operands and properties are LLVM's, and the requirements are "
          "ptxas's. Each " TO_JUDGE "marks what a person must still "
          "judge. Give the forms, variables and operands the names that "
          "the PTX manual uses.",
          globs, survey->llc.tool->version, survey->assembler->ptxas->version));
}

// Returns how many subjects are drafted.
static size_t report_obstacles(const Draft *draft, Buffer *out) {
  Diagnostics *diagnostics = draft->survey->diagnostics;
  size_t drafted = 0;
  bool has_heading = false;
  VEC_EACH(const DraftSubject *, subject, draft->subjects) {
    bool is_drafted = subject->usages.count > 0;
    drafted += is_drafted;
    if (!subject->obstacle)
      continue;
    const char *text = text_format(
        draft->arena, "%s is %s: %s", subject->record->name,
        is_drafted ? "drafted only in part" : "not drafted", subject->obstacle);
    report(diagnostics, SEVERITY_WARNING, NO_SPAN, "not-drafted", "%s", text);
    if (!has_heading)
      buffer_puts(out,
                  "\n// " TO_JUDGE "write what is missing, or leave it out.\n");
    has_heading = true;
    write_comment(out, "// - ", "//   ", text);
  }
  return drafted;
}

// Each intrinsic has compiled alone, but two may still clash.
static void check_whole(Diagnostics *diagnostics, const Buffer *text) {
  compile_text(diagnostics, "draft" SPEC_EXTENSION, buffer_text(text),
               text->size);
}

static void write_draft(const Draft *draft, const char *globs, Buffer *out) {
  Diagnostics *diagnostics = draft->survey->diagnostics;
  Buffer text = {.arena = draft->arena};
  write_opening(&text, draft->survey, globs);
  write_folded_forms(&text, draft->isa, spellings_in_use(draft));
  size_t drafted = report_obstacles(draft, &text);
  if (drafted == 0) {
    report(diagnostics, SEVERITY_ERROR, NO_SPAN, "nothing-drafted",
           "no intrinsic that matches can be drafted");
    return;
  }
  check_whole(diagnostics, &text);
  buffer_puts(out, buffer_text(&text));
  report(diagnostics, SEVERITY_NOTE, NO_SPAN, "draft-summary",
         "drafted %zu of %u intrinsic%s", drafted, draft->subjects.count,
         plural(draft->subjects.count));
}

static bool fill_draft(Draft *draft) {
  Callees callees = {0};
  if (!call_intrinsics(draft->survey, &callees))
    return false;
  VEC_EACH_REF(const Callee *, callee, callees) { add_subject(draft, callee); }
  check_subjects(draft);
  if (!measure_with_ptxas(draft))
    return false;
  check_subjects(draft);
  return true;
}

void draft_spec(Diagnostics *diagnostics, SurveyOptions options, Buffer *out) {
  const Model *prelude = compile_prelude(diagnostics);
  LlvmSurvey *survey =
      prelude ? survey_open(diagnostics, prelude, options) : NULL;
  if (!survey)
    return;
  Draft draft = {.survey = survey,
                 .arena = survey->arena,
                 .isa = survey->isa,
                 .spellings_by_key.arena = survey->arena};
  bool is_filled = fill_draft(&draft);
  survey_close(survey);
  if (is_filled)
    write_draft(&draft, options.globs, out);
}
