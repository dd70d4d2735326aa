// Runs the generated tests under lit, on llc or through the filter, and counts
// the ptxas lines that really ran.
#include "verify/llvm/llvm.h"

#include "base/files.h"
#include "base/text.h"
#include "verify/llvm/failure.h"
#include "verify/llvm/selection.h"
#include "verify/llvm/test_demands.h"

#define EXEC_ROOT "llvm/lit"
#define LACKS_FEATURES "unavailable features: "

// Added to the time limit for each test, unless the user set one.
enum { SECONDS_PER_TEST = 5 };

typedef struct Lit {
  LlvmCheck *check;
  Verification *verification;
  ReportRow *on_llc, *filtered, *assembled;
  const Tool *ptxas;
  const char *why_unfiltered; // NULL if there is a filter.
  TestFiles files;
  Job *job;
} Lit;

// Below test/.
static const char *test_path(Arena *arena, const TestFile *file) {
  return path_join(arena, file->form->spec->name, file->name);
}

static bool is_covered(const Verification *verification, const TestFile *file) {
  VEC_EACH(TestCase, test, file->cases) {
    if (verify_covers(verification, test.variant))
      return true;
  }
  return false;
}

// Whether the test needs the filter, and the filter needs a pattern that could
// not be written.
static bool lacks_selection(const LlvmCheck *check, const TestFile *file) {
  VEC_EACH(TestCase, test, file->cases) {
    const Intrinsic *intrinsic = test.binding ? test.binding->intrinsic : NULL;
    if (intrinsic &&
        lacks_patterns(check->verification->inexpressible, intrinsic) &&
        !(check->installed && records_find(check->installed, intrinsic->name)))
      return true;
  }
  return false;
}

static void leave_out_unselectable(Lit *lit) {
  Verification *verification = lit->verification;
  TestFiles kept = {0};
  VEC_EACH_REF(const TestFile *, file, lit->files) {
    if (!test_file_lacks_declaration(file, verification->inexpressible) &&
        !lacks_selection(lit->check, file)) {
      VEC_PUSH(verification->arena, &kept, *file);
      continue;
    }
    row_not_run(lit->filtered, 1, CANNOT_BE_WRITTEN, verification->llvm->name);
    row_not_run(lit->assembled, 1, CANNOT_BE_WRITTEN, verification->llvm->name);
  }
  lit->files = kept;
}

static TestFiles covered_files(Verification *verification) {
  Arena *arena = verification->arena;
  TestFiles covered = {0};
  VEC_EACH(const Spec *, spec, verification->specs) {
    TestFiles files = test_files_of(arena, &verification->model->isa,
                                    verification->llvm, spec);
    VEC_EACH_REF(const TestFile *, file, files) {
      if (is_covered(verification, file))
        VEC_PUSH(arena, &covered, *file);
    }
  }
  return covered;
}

static const char *whole_path_of(const Lit *lit, const TestFile *file) {
  Arena *arena = lit->verification->arena;
  return text_format(arena, "%s/test/%s", lit->verification->outputs,
                     test_path(arena, file));
}

static void check_demands(const Lit *lit) {
  Verification *verification = lit->verification;
  VEC_EACH(const Spec *, spec, verification->specs) {
    Strings paths = {0};
    bool has_all = true; // A missing file has its own error.
    VEC_EACH_REF(const TestFile *, file, lit->files) {
      if (file->form->spec != spec)
        continue;
      VEC_PUSH(verification->arena, &paths, whole_path_of(lit, file));
      has_all &= is_file(VEC_LAST(paths));
    }
    if (has_all)
      check_test_demands(verification, lit->on_llc, spec, paths);
  }
}

static void add_filter(Lit *lit, const char *index) {
  const Tool *filter =
      toolchain_companion(lit->verification->toolchain, FILTER_PROGRAM);
  int release = default_release()->release;
  if (!filter) {
    lit->why_unfiltered = FILTER_PROGRAM " was not found";
  } else if (lit->check->llvm->release != release) {
    lit->why_unfiltered = text_format(lit->verification->arena,
                                      "the filter needs LLVM %d", release);
  } else if (!index) {
    lit->why_unfiltered =
        "the selection check produced no index for the filter";
  } else {
    job_add(lit->job, "-Dfilter=%s", filter->path);
    job_add(lit->job, "-Dindex=%s", index);
  }
}

// Returns false if it reported a test that is not there.
static bool add_test_paths(Lit *lit) {
  Verification *verification = lit->verification;
  const Spec *last = NULL;
  VEC_EACH_REF(const TestFile *, file, lit->files) {
    const char *path = verify_output(
        verification, path_join(verification->arena, "test",
                                test_path(verification->arena, file)));
    if (!path)
      return false;
    if (verification->options->only)
      job_add(lit->job, "%s", path);
    else if (file->form->spec != last)
      job_add(lit->job, "%s", path_folder(verification->arena, path));
    last = file->form->spec;
  }
  return true;
}

// Returns lit's report, or NULL if it reported that there is none.
static json_t *run_lit(Lit *lit, const char *index) {
  Verification *verification = lit->verification;
  const char *folder = scratch_folder(verification->scratch, EXEC_ROOT);
  if (!folder)
    return NULL;
  const char *report = path_join(verification->arena, folder, "report.json");
  Job *job = lit->job =
      job_new(verification->arena, lit->on_llc->tool->path, "-o", report, NULL);
  job_add(job, "-j%zu", runner_width(&verification->runner));
  job_add(job, "-Dllvm_bin=%s", lit->check->llvm->bin);
  job_add(job, "-Dptxas=%s", lit->ptxas ? lit->ptxas->path : "");
  job_add(job, "-Dexec_root=%s", folder);
  // The user's own options could leave tests out.
  job_set_variable(job, "LIT_OPTS", "");
  job_set_variable(job, "LIT_FILTER", ".*");
  job_set_variable(job, "LIT_FILTER_OUT", "^$");
  // A failure is explained from all that llc printed.
  job_set_variable(job, "FILECHECK_OPTS", "--dump-input-filter=all");
  if (!verification->runner.time_limit)
    job->time_limit =
        DEFAULT_TIME_LIMIT + SECONDS_PER_TEST * (int)lit->files.count;
  add_filter(lit, index);
  if (!add_test_paths(lit))
    return NULL;
  verify_step(verification, "running %u tests", lit->files.count);
  run_job(&verification->runner, job);
  json_t *results = job->end == JOB_EXITED && job->code <= 1
                        ? json_load_file(report, 0, NULL)
                        : NULL;
  if (!results)
    verify_job_failure(verification, job, "running the tests");
  return results;
}

static void count_assembly(Lit *lit, const TestFile *file) {
  Verification *verification = lit->verification;
  Clause minimum = file->plan.minimum;
  const Assembler *assembler = verify_assembler(verification);
  if (is_file(scratch_path(verification->scratch,
                           EXEC_ROOT "/%s/Output/%s.tmp.cubin",
                           file->form->spec->name, file->name)))
    lit->assembled->proven++;
  else if (!assembler)
    row_not_run(lit->assembled, 1, "no usable ptxas was found");
  else if (minimum.ptx > assembler->newest_ptx)
    row_out_of_reach(lit->assembled, 1, "PTX " PTX_FORMAT,
                     PTX_PARTS(minimum.ptx));
  else if (!assembler_knows(assembler, minimum.target, minimum.ptx))
    row_out_of_reach(lit->assembled, 1, "%s", minimum.target->name);
  else
    row_not_run(lit->assembled, 1, "the test has no ptxas line that applies");
}

// lit lists what the test needs: intrinsics, a target or a version.
static void count_unsupported(Lit *lit, const char *output) {
  const char *start = strstr(output, LACKS_FEATURES);
  Strings features =
      text_split(lit->verification->arena,
                 start ? start + strlen(LACKS_FEATURES) : output, ',');
  const char *last = features.count ? VEC_LAST(features) : "";
  last += strspn(last, " ");
  if (!text_starts_with(last, INTRINSIC_PREFIX)) {
    row_out_of_reach(lit->on_llc, 1, "%s", last);
    row_out_of_reach(lit->assembled, 1, "%s", last);
    return;
  }
  const char *why = lit->why_unfiltered ? lit->why_unfiltered : last;
  row_not_run(lit->filtered, 1, "%s", why);
  row_not_run(lit->assembled, 1, "%s", why);
}

static bool is_selected_elsewhere(const Lit *lit, const TestFile *file) {
  VEC_EACH(TestCase, test, file->cases) {
    if (test.binding &&
        map_get(&lit->check->selected_elsewhere, test.binding->intrinsic->name))
      return true;
  }
  return false;
}

static void report_failure(Lit *lit, ReportRow *row, const TestFile *file,
                           const char *output) {
  Verification *verification = lit->verification;
  Arena *arena = verification->arena;
  const char *path = test_path(arena, file);
  const char *whole_path = whole_path_of(lit, file);
  TestFailure failure = read_test_failure(arena, file, whole_path, output);
  // The edges check has already reported that llc selects this intrinsic
  // elsewhere than the spec says.
  Severity severity =
      failure.is_about_availability && is_selected_elsewhere(lit, file)
          ? verify_strictness(verification)
          : SEVERITY_ERROR;
  ++*(severity == SEVERITY_ERROR ? &row->failed : &row->warned);
  if (failure.is_from_ptxas)
    lit->assembled->failed++;
  else
    row_not_run(lit->assembled, 1, "the test failed");
  const Binding *binding = failure.test.binding;
  Diagnostic *diagnostic = report(
      verification->diagnostics, severity,
      binding ? binding->rule->span : file->form->syntax_span, "test-failed",
      "test/%s fails %s: %s", path,
      row == lit->filtered ? "through the filter" : "on llc", failure.cause);
  VEC_EACH(const char *, line, failure.details) {
    add_note(diagnostic, NO_SPAN, "%s", line);
  }
  Job *again = job_new(arena, lit->job->words.items[0], "-v", NULL);
  VEC_EACH(const char *, word, lit->job->words) {
    if (text_starts_with(word, "-D"))
      job_add(again, "%s", word);
  }
  job_add(again, "%s", whole_path);
  verify_add_repeat(verification, diagnostic, again);
}

static void judge_test(Lit *lit, const TestFile *file, const json_t *result) {
  Arena *arena = lit->verification->arena;
  const char *code = tblgen_string(result, "code");
  const char *output = tblgen_string(result, "output");
  if (text_equal(code, "UNSUPPORTED")) {
    count_unsupported(lit, output);
    return;
  }
  ReportRow *row =
      strstr(output, FILTER_INDEX_FLAG) ? lit->filtered : lit->on_llc;
  VEC_PUSH(arena, &row->items, test_path(arena, file));
  if (!text_equal(code, "PASS")) {
    report_failure(lit, row, file, output);
    return;
  }
  row->proven++;
  count_assembly(lit, file);
}

static void judge_tests(Lit *lit, const json_t *results) {
  Arena *arena = lit->verification->arena;
  Map by_path = {.arena = arena};
  json_t *tests = json_object_get(results, "tests");
  for (size_t i = 0; i < json_array_size(tests); i++) {
    json_t *result = json_array_get(tests, i);
    const char *path = strstr(tblgen_string(result, "name"), " :: ");
    if (path)
      map_add(&by_path, path + strlen(" :: "), result);
  }
  size_t left_out = 0;
  VEC_EACH_REF(const TestFile *, file, lit->files) {
    const json_t *result = map_get(&by_path, test_path(arena, file));
    if (result)
      judge_test(lit, file, result);
    else
      left_out++;
  }
  row_not_run(lit->on_llc, left_out, "lit left the test out");
  row_not_run(lit->assembled, left_out, "lit left the test out");
  if (left_out)
    verify_job_failure(lit->verification, lit->job,
                       "running the tests, some of which it left out");
}

// Without one of these, every test would fail for no fault of the spec.
static const char *missing_program(Toolchain *toolchain) {
  static const char *const names[] = {"lit", "llc", "opt", "FileCheck", "not"};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (!toolchain_llvm_tool(toolchain, names[i]))
      return names[i];
  return NULL;
}

void check_llvm_tests(LlvmCheck *check, const char *index) {
  Verification *verification = check->verification;
  const Tool *program = toolchain_llvm_tool(verification->toolchain, "lit");
  Lit lit = {.check = check,
             .verification = verification,
             .ptxas = toolchain_ptxas(verification->toolchain),
             .files = covered_files(verification)};
  lit.on_llc = verify_row(verification, "llc", "tests", program);
  lit.filtered = verify_row(verification, "filter", "tests", program);
  lit.assembled = verify_row(verification, "ptxas-lines", "tests", lit.ptxas);
  check_demands(&lit);
  leave_out_unselectable(&lit);
  if (lit.files.count == 0)
    return;
  const char *missing = missing_program(verification->toolchain);
  if (missing) {
    verify_missing_tool(verification, lit.on_llc, lit.files.count, missing);
    verify_missing_tool(verification, lit.assembled, lit.files.count, missing);
    return;
  }
  json_t *results = run_lit(&lit, index);
  if (results) {
    judge_tests(&lit, results);
  } else {
    row_not_run(lit.on_llc, lit.files.count, "lit gave no results");
    row_not_run(lit.assembled, lit.files.count, "lit gave no results");
  }
  json_decref(results);
}
