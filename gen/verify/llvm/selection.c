// Runs llvm-tblgen on the selection fragments, and has the patterns that it
// read compared with the model.
#include "verify/llvm/selection.h"

#include "base/embedded.h"
#include "base/text.h"
#include "verify/llvm/llvm.h"
#include "verify/llvm/selection_pairs.h"
#include "llvm/pattern_index.h"

#define FOLDER "llvm/selection"
#define STAND_IN_FOLDER "gen/emit/td/data/"

typedef struct SelectionCheck {
  Arena *arena;
  Verification *verification;
  ReportRow *row;
  Comparer comparer;
} SelectionCheck;

static const char *write_stand_in_file(const Verification *verification,
                                       const char *name) {
  Arena *arena = verification->arena;
  return scratch_write(
      verification->scratch, text_format(arena, FOLDER "/%s", name),
      embedded_file(text_format(arena, STAND_IN_FOLDER "%s", name))->text);
}

// Returns the file to give llvm-tblgen, or NULL.
static const char *write_target(Verification *verification) {
  const char *includes = include_fragments(verification, "isel.td");
  if (!includes || !write_stand_in_file(verification, "standin.td") ||
      !write_stand_in_file(verification, "standin-22.td") ||
      !scratch_write(verification->scratch, FOLDER "/NVPTXIntrinsics.td",
                     includes))
    return NULL;
  return write_stand_in_file(verification,
                             text_format(verification->arena, "standin-%s.td",
                                         verification->llvm->name));
}

// The start of the first line with an error or a warning, or NULL. A warning is
// how llvm-tblgen says that a pattern can never match.
static const char *find_complaint(const char *printed) {
  const char *at = strstr(printed, "error:");
  at = at ? at : strstr(printed, "warning:");
  while (at && at > printed && at[-1] != '\n')
    at--;
  return at;
}

static bool tblgen_accepted(Verification *verification, const Job *job) {
  const char *complaint = find_complaint(job->err);
  if (job_succeeded(job) && !complaint)
    return true;
  if (job->end != JOB_EXITED || !complaint) {
    verify_job_failure(verification, job, "reading the selection");
    return false;
  }
  Diagnostic *diagnostic = report(
      verification->diagnostics, SEVERITY_ERROR, NO_SPAN, "selection-refused",
      "llvm-tblgen %s refuses the selection on the stand-in target",
      job->words.items[1]);
  // llvm-tblgen may print a whole record before its error, so that part is
  // skipped.
  Job shortened = *job;
  shortened.err = complaint;
  add_job_output(diagnostic, &shortened);
  verify_add_repeat(verification, diagnostic, job);
  return false;
}

// Returns the dump, or NULL if it reported a failure.
static json_t *run_tblgen(Verification *verification, const Tblgen *tblgen) {
  static const char *const actions[][2] = {{"--dump-json", "records.json"},
                                           {"-gen-dag-isel", "isel.inc"},
                                           {"-gen-asm-writer", "writer.inc"}};
  const char *target = write_target(verification);
  if (!target || !tblgen_prepare(tblgen))
    return NULL;
  Jobs jobs = {0};
  for (size_t i = 0; i < COUNT_OF(actions); i++) {
    Job *job = tblgen_job(
        tblgen, actions[i][0], target,
        scratch_path(verification->scratch, FOLDER "/%s", actions[i][1]));
    job->folder = scratch_path(verification->scratch, FOLDER);
    VEC_PUSH(verification->arena, &jobs, job);
  }
  verify_step(verification, "reading the selection");
  run_jobs(&verification->runner, jobs);
  VEC_EACH(const Job *, job, jobs) {
    if (!tblgen_accepted(verification, job))
      return NULL;
  }
  json_t *dump = json_load_file(
      scratch_path(verification->scratch, FOLDER "/%s", actions[0][1]), 0,
      NULL);
  if (!dump)
    verify_job_failure(verification, jobs.items[0], "writing JSON");
  return dump;
}

// Counts as not run those that the fragments leave out, and returns the rest.
static size_t count_bindings(const Verification *verification, ReportRow *row) {
  size_t count = 0;
  VEC_EACH(const Variant *, variant, verification->variants) {
    VEC_EACH(const Binding *, binding, variant->bindings) {
      if (lacks_patterns(verification->inexpressible, binding->intrinsic))
        row_not_run(row, 1, CANNOT_BE_WRITTEN, verification->llvm->name);
      else
        count++;
    }
  }
  return count;
}

// A `Pat` that was not read could select anything.
static void refuse_unread_patterns(SelectionCheck *check, Strings places) {
  check->row->failed += places.count;
  if (places.count > 0)
    report(check->verification->diagnostics, SEVERITY_ERROR, NO_SPAN,
           "stray-pattern", "%s has a separate `Pat`, which cannot be checked",
           *places.items[0] ? places.items[0] : "the selection");
}

// Returns false if it reported why there are none.
static bool read_patterns(SelectionCheck *check, size_t count,
                          Selectables *selectables) {
  Verification *verification = check->verification;
  const Llvm *llvm = toolchain_llvm(verification->toolchain);
  if (!check->row->tool || !llvm->include) {
    verify_missing_tool(verification, check->row, count,
                        check->row->tool ? INTRINSICS_TD : "llvm-tblgen");
    return false;
  }
  Tblgen tblgen = {
      .diagnostics = verification->diagnostics,
      .runner = &verification->runner,
      .program = check->row->tool->path,
      .include_folder = llvm->include,
      .overlay = scratch_path(verification->scratch, FOLDER "/overlay"),
      .declarations = include_fragments(verification, "intrinsics.td"),
      .omits_upstream = true};
  json_t *dump = tblgen.declarations ? run_tblgen(verification, &tblgen) : NULL;
  if (!dump) {
    check->row->failed += count;
    return false;
  }
  *selectables = selectables_of_dump(check->arena, dump);
  refuse_unread_patterns(check, selectables->unread_places);
  json_decref(dump);
  return true;
}

const char *verify_selection(Verification *verification) {
  Arena *arena = verification->arena;
  SelectionCheck check = {
      arena, verification,
      verify_row(verification, "selection", "patterns",
                 toolchain_llvm_tool(verification->toolchain, "llvm-tblgen")),
      (Comparer){verification, {.arena = arena}}};
  Selectables selectables;
  size_t count = count_bindings(verification, check.row);
  if (count == 0 || !read_patterns(&check, count, &selectables))
    return NULL;
  VEC_EACH(const Intrinsic *, intrinsic, verification->intrinsics) {
    const Selectable *found =
        map_get(&selectables.by_record, intrinsic->record);
    if (!lacks_patterns(verification->inexpressible, intrinsic))
      check_patterns(&check.comparer, check.row, intrinsic,
                     found ? found->patterns : (Patterns){0});
  }
  const char *index = scratch_path(verification->scratch, FOLDER "/index");
  return index_write(verification->diagnostics, index, &selectables,
                     &verification->model->isa, verification->llvm)
             ? index
             : NULL;
}
