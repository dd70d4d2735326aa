#include "survey/survey.h"

#include "base/text.h"
#include "lower/ir.h"

#include <fnmatch.h>

// A glob may leave out the prefix that all the names have.
static const char *name_for(const char *glob, const Record *record) {
  bool is_whole = text_starts_with(glob, "llvm.") || *glob == '*';
  return is_whole ? record->name : short_name(record->name);
}

static bool glob_matches(const char *glob, const Record *record) {
  return fnmatch(glob, name_for(glob, record), 0) == 0;
}

// A glob that matches nothing is probably a typo, which would silently leave
// intrinsics out.
static bool check_glob(const LlvmSurvey *survey, const Records *records,
                       const char *glob) {
  Strings names = {0};
  VEC_EACH(const Record *, record, records->list) {
    if (glob_matches(glob, record))
      return true;
    VEC_PUSH(survey->arena, &names, name_for(glob, record));
  }
  add_suggestion(report_unusable(survey->diagnostics, "no-match",
                                 "'%s' matches no NVVM intrinsic of LLVM %d",
                                 glob, survey->llvm.release),
                 glob, names);
  return false;
}

static bool choose_records(LlvmSurvey *survey, const Records *records,
                           const char *text) {
  Strings globs = text_split(survey->arena, text, ',');
  if (globs.count == 0)
    VEC_PUSH(survey->arena, &globs, text);
  VEC_EACH(const char *, glob, globs) {
    if (!check_glob(survey, records, glob))
      return false;
  }
  VEC_EACH(const Record *, record, records->list) {
    bool is_chosen = false;
    VEC_EACH(const char *, glob, globs) {
      is_chosen |= glob_matches(glob, record);
    }
    if (is_chosen)
      VEC_PUSH(survey->arena, &survey->records, record);
  }
  return true;
}

static bool read_records(LlvmSurvey *survey, const char *globs) {
  Verification *verification = &survey->verification;
  Toolchain *toolchain = verification->toolchain;
  Tblgen tblgen = {.diagnostics = survey->diagnostics,
                   .runner = &verification->runner,
                   .program =
                       toolchain_llvm_tool(toolchain, "llvm-tblgen")->path,
                   .include_folder = toolchain_llvm(toolchain)->include,
                   .overlay = scratch_path(verification->scratch, "overlay")};
  Job *job = records_job(&tblgen);
  if (!job)
    return false;
  run_job(tblgen.runner, job);
  const Records *records = records_of_job(&tblgen, job, NULL);
  return records && choose_records(survey, records, globs);
}

static bool find_llvm(LlvmSurvey *survey, const char *command) {
  Toolchain *toolchain = survey->verification.toolchain;
  const Llvm *llvm = toolchain_llvm(toolchain);
  survey->llc.tool = toolchain_llvm_tool(toolchain, "llc");
  if (!survey->llc.tool || !llvm->include ||
      !toolchain_llvm_tool(toolchain, "llvm-tblgen")) {
    add_note(report_unusable(survey->diagnostics, "tool-missing",
                             "%s needs an LLVM with llc, llvm-tblgen and "
                             "Intrinsics.td, and none was found",
                             command),
             NO_SPAN, "name the folder of its programs with --llvm-bin");
    return false;
  }
  survey->llvm = installed_release(llvm);
  return true;
}

static bool find_ptxas(LlvmSurvey *survey, const char *command) {
  Verification *verification = &survey->verification;
  const Tool *ptxas = toolchain_ptxas(verification->toolchain);
  if (ptxas)
    survey->assembler = assembler_open(
        survey->diagnostics, &verification->runner, ptxas, survey->isa);
  else
    add_note(report_unusable(survey->diagnostics, "tool-missing",
                             "%s needs ptxas, and none was found", command),
             NO_SPAN, "put it on PATH, or name it with --ptxas");
  return survey->assembler != NULL;
}

static void report_llc_failure(const LlvmSurvey *survey, const Job *job) {
  Clause pair = ((const LlcRun *)job->context)->pair;
  report_job_failure(survey->diagnostics, job,
                     text_format(survey->arena,
                                 "compiling for %s at PTX " PTX_FORMAT,
                                 pair.target->name, PTX_PARTS(pair.ptx)));
}

// An llc without the NVPTX back end would seem to select nothing.
static bool llc_compiles(LlvmSurvey *survey) {
  LlcRun run = {
      .module = llc_write_module(&survey->llc, "define void @f() { ret void }"),
      .pair = llc_minimum(survey->isa, &survey->llvm,
                          availability_of_clause(survey->isa, (Clause){0}))};
  if (!run.module)
    return false;
  Job *job = llc_job(&survey->llc, &run);
  if (run_job(survey->llc.runner, job) &&
      llc_wrote_for(survey->arena, job->out, run.pair))
    return true;
  report_llc_failure(survey, job);
  return false;
}

LlvmSurvey *survey_open(Diagnostics *diagnostics, const Model *model,
                        SurveyOptions options) {
  LlvmSurvey *survey = NEW(diagnostics->arena, LlvmSurvey);
  Verification *verification = &survey->verification;
  *survey = (LlvmSurvey){.arena = diagnostics->arena,
                         .diagnostics = diagnostics,
                         .model = model,
                         .isa = &model->isa,
                         .verify_options = {.tools = options.tools,
                                            .command = options.command,
                                            .progress = options.progress}};
  *verification = (Verification){
      .arena = survey->arena,
      .diagnostics = diagnostics,
      .options = &survey->verify_options,
      .model = model,
      .runner = {.on_progress = options.progress ? draw_progress : NULL,
                 .progress_context = verification}};
  verification->toolchain =
      toolchain_new(diagnostics, &verification->runner, options.tools);
  if (!verification->toolchain || !find_llvm(survey, options.command) ||
      !find_ptxas(survey, options.command))
    return NULL;
  verification->scratch =
      scratch_open(diagnostics, &verification->runner, NULL);
  if (!verification->scratch)
    return NULL;
  survey->llc.toolchain = verification->toolchain;
  survey->llc.scratch = verification->scratch;
  survey->llc.runner = &verification->runner;
  if (read_records(survey, options.globs) && llc_compiles(survey))
    return survey;
  survey_close(survey);
  return NULL;
}

void survey_close(LlvmSurvey *survey) {
  clear_progress(&survey->verification);
  scratch_close(survey->verification.scratch);
}

bool survey_run_llc(LlvmSurvey *survey, LlcRuns runs, const char *step) {
  verify_step(&survey->verification, "%s", step);
  const Job *failed = llc_run_all(&survey->llc, runs);
  if (failed)
    report_llc_failure(survey, failed);
  return !failed;
}

Clause survey_newest_pair(const LlvmSurvey *survey, const Target *target) {
  return (Clause){
      llc_version_below(survey->isa, &survey->llvm, target, UINT16_MAX),
      target};
}
