// The driver of the checks: it writes the outputs, and runs the checks
// concurrently.
#include "verify/verify.h"

#include "base/files.h"
#include "base/text.h"
#include "tools/nvrtc.h"
#include "llvm/release_view.h"

const Check checks[CHECK_KIND_COUNT] = {
    [CHECK_PTXAS] = {"ptxas", 0, verify_ptxas},
    [CHECK_LLVM] = {"llvm",
                    OUTPUT_BIT(OUTPUT_INTRINSICS) | OUTPUT_BIT(OUTPUT_ISEL) |
                        OUTPUT_BIT(OUTPUT_TESTS),
                    verify_llvm},
    [CHECK_CC] = {"cc", OUTPUT_BIT(OUTPUT_HEADER), verify_cc},
    [CHECK_DOCS] = {"docs", OUTPUT_BIT(OUTPUT_DOCS), verify_docs},
};

typedef struct VerifyState {

  bool has_opened_assembler;
  const Assembler *assembler;
} VerifyState;

static bool is_wanted(const VerifyOptions *options, CheckKind kind) {
  return !options->named_checks || (options->named_checks & (1U << kind));
}

static OutputKinds needed_outputs(const VerifyOptions *options) {
  OutputKinds kinds = 0;
  for (CheckKind kind = 0; kind < CHECK_KIND_COUNT; kind++)
    if (is_wanted(options, kind))
      kinds |= checks[kind].reads;
  return kinds;
}

// Unless --llvm is given, the release is the newest that is not later than the
// installed LLVM.
static void choose_release(Verification *verification, Model *model) {
  verification->llvm = verification->options->llvm;
  if (!needed_outputs(verification->options))
    return;
  if (!verification->llvm) {
    const Llvm *found = toolchain_llvm(verification->toolchain);
    verification->llvm =
        found ? release_numbered(found->release) : default_release();
  }
  verification->other_releases =
      keep_release(model, verification->llvm->release);
}

static const Map *covered_forms(const Verification *verification) {
  Map *forms = NEW(verification->arena, Map);
  forms->arena = verification->arena;
  VEC_EACH(const Variant *, variant, verification->variants) {
    map_add_bytes(forms, (const void *)&variant->form, sizeof(const Form *),
                  variant->form);
  }
  return forms;
}

static const char *write_outputs(Verification *verification,
                                 OutputKinds kinds) {
  Arena *arena = verification->arena;
  Model covered = *verification->model;
  covered.specs.items = verification->specs.items;
  covered.specs.count = verification->specs.count;
  verification->inexpressible = NEW(arena, Inexpressible);
  *verification->inexpressible =
      (Inexpressible){{.arena = arena}, {.arena = arena}};
  Emission emission = {.arena = arena,
                       .diagnostics = verification->diagnostics,
                       .model = &covered,
                       .llvm = verification->llvm,
                       .inexpressible = verification->inexpressible,
                       .selected_forms = covered_forms(verification)};
  // Whatever cannot be expressed for this LLVM release is reported, and the
  // rest is still checked.
  emit_outputs(&emission, kinds);
  VEC_EACH(const OutputFile *, file, emission.files) {
    if (!scratch_write(verification->scratch,
                       path_join(arena, "out", file->path),
                       buffer_text(&file->text)))
      return NULL;
  }
  return scratch_folder(verification->scratch, "out");
}

static bool prepare_outputs(Verification *verification) {
  const VerifyOptions *options = verification->options;
  OutputKinds kinds = needed_outputs(options);
  if (!kinds)
    return true;
  verification->outputs = options->from
                              ? path_resolve(verification->arena, options->from)
                              : write_outputs(verification, kinds);
  return verification->outputs != NULL;
}

static bool is_inside(Arena *arena, const char *path, const char *folder) {
  const char *inner = path_resolve(arena, path);
  const char *outer = path_resolve(arena, folder);
  return inner && outer &&
         text_starts_with(path_join(arena, inner, ""),
                          path_join(arena, outer, ""));
}

// The folder of --keep is emptied first, so it must hold no input.
static bool folders_are_usable(const Verification *verification) {
  const VerifyOptions *options = verification->options;
  Arena *arena = verification->arena;
  if (options->from && !is_folder(options->from)) {
    report_unusable(verification->diagnostics, "usage",
                    "--from names '%s', which is not a folder", options->from);
    return false;
  }
  Strings inputs = {0};
  if (options->from)
    VEC_PUSH(arena, &inputs, options->from);
  VEC_EACH(const char *, path, verification->model->files_read) {
    VEC_PUSH(arena, &inputs, path);
  }
  VEC_EACH(const char *, path, inputs) {
    if (options->keep && is_inside(arena, path, options->keep)) {
      report_unusable(verification->diagnostics, "usage",
                      "--keep needs a folder of its own, and '%s' holds '%s'",
                      options->keep, path);
      return false;
    }
  }
  return true;
}

static void run_check(void *context) {
  Verification *verification = context;
  if (interrupt_is_waiting())
    return;
  verify_step(verification, "starting");
  checks[verification->check].run(verification);
}

// A check has its own rows and diagnostics, so that their order in the report
// does not depend on which tool ends first.
static Verification *part_for(const Verification *whole, CheckKind kind) {
  Verification *part = NEW(whole->arena, Verification);
  *part = *whole;
  part->check = kind;
  part->diagnostics = NEW(whole->arena, Diagnostics);
  part->diagnostics->arena = whole->arena;
  part->runner.progress_context = part;
  return part;
}

static void run_checks(Verification *verification) {
  const VerifyOptions *options = verification->options;
  // The checks share these, so they are looked for before any check starts.
  if (options->named_checks != 1U << CHECK_DOCS)
    verify_assembler(verification);
  if (options->named_checks != 1U << CHECK_PTXAS)
    toolchain_llvm(verification->toolchain);
  Turns turns = {.lock = PTHREAD_MUTEX_INITIALIZER};
  verification->runner.turns = &turns;
  Task tasks[CHECK_KIND_COUNT];
  size_t count = 0;
  for (CheckKind kind = 0; kind < CHECK_KIND_COUNT; kind++)
    if (is_wanted(options, kind))
      tasks[count++] =
          (Task){.run = run_check, .context = part_for(verification, kind)};
  run_in_turns(&turns, tasks, count);
  verification->runner.turns = NULL;
  for (size_t i = 0; i < count; i++) {
    const Verification *part = tasks[i].context;
    diagnostics_append(verification->diagnostics, part->diagnostics);
    VEC_EACH(ReportRow *, row, part->rows) {
      VEC_PUSH(verification->arena, &verification->rows, row);
    }
  }
  clear_progress(verification);
}

static const char *why_nothing_ran(size_t not_run, size_t out_of_reach) {
  if (out_of_reach)
    return "the tools do not know these variants' targets or PTX versions";
  return not_run ? "put the tools on PATH, or give --ptxas or --llvm-bin"
                 : "these variants give the chosen checks nothing to try";
}

// Makes sure that the exit status agrees with the counts in the report.
static void judge_rows(const Verification *verification) {
  Diagnostics *diagnostics = verification->diagnostics;
  size_t judged = 0, not_run = 0, out_of_reach = 0;
  VEC_EACH(const ReportRow *, row, verification->rows) {
    judged += row->proven + row->warned;
    not_run += omissions_total(row->not_run);
    out_of_reach += omissions_total(row->out_of_reach);
    if (row->failed && diagnostics->status == STATUS_DONE)
      report_error(diagnostics, NO_SPAN, "check-failed", "%s failed %zu %s",
                   row->name, row->failed, row->unit);
  }
  if (judged == 0 && diagnostics->status == STATUS_DONE)
    add_note(report_unusable(diagnostics, "nothing-ran", "nothing was proven"),
             NO_SPAN, "%s", why_nothing_ran(not_run, out_of_reach));
}

static bool find_named_nvrtc(Verification *verification) {
  const char *path = verification->options->nvrtc;
  verification->nvrtc = path ? nvrtc_at(verification->arena, path) : NULL;
  if (path && !verification->nvrtc)
    report_unusable(verification->diagnostics, "tool-missing",
                    "--nvrtc names '%s', where there is no libnvrtc.so", path);
  return !path || verification->nvrtc;
}

Verification *verify_model(Diagnostics *diagnostics, Model *model,
                           const VerifyOptions *options) {
  Arena *arena = diagnostics->arena;
  Verification *verification = NEW(arena, Verification);
  *verification = (Verification){
      .arena = arena,
      .diagnostics = diagnostics,
      .options = options,
      .model = model,
      .runner = {.width = options->width,
                 .time_limit = options->time_limit,
                 .on_progress = options->progress ? draw_progress : NULL,
                 .progress_context = verification},
      .covered = {.arena = arena},
      .remedies = NEW(arena, Remedies),
      .state = NEW(arena, VerifyState)};

  verification->toolchain =
      toolchain_new(diagnostics, &verification->runner, options->tools);
  if (!verification->toolchain || !find_named_nvrtc(verification))
    return NULL;
  choose_release(verification, model);
  if (!verify_choose_work(verification) || !folders_are_usable(verification))
    return NULL;
  verification->scratch =
      scratch_open(diagnostics, &verification->runner, options->keep);
  if (!verification->scratch)
    return NULL;
  bool can_start = prepare_outputs(verification);
  if (can_start) {
    run_checks(verification);
    judge_rows(verification);
    if (options->is_strict)
      diagnostics_be_strict(diagnostics);
  }
  scratch_close(verification->scratch);
  return can_start ? verification : NULL;
}

const char *verify_output(Verification *verification, const char *name) {
  const char *path =
      path_join(verification->arena, verification->outputs, name);
  if (is_file(path))
    return path;
  report_unusable(verification->diagnostics, "missing-file", "there is no %s",
                  path);
  return NULL;
}

const Assembler *verify_assembler(Verification *verification) {
  VerifyState *state = verification->state;
  if (state->has_opened_assembler)
    return state->assembler;
  state->has_opened_assembler = true;
  const Tool *ptxas = toolchain_ptxas(verification->toolchain);
  if (ptxas)
    state->assembler =
        assembler_open(verification->diagnostics, &verification->runner, ptxas,
                       &verification->model->isa);
  return state->assembler;
}

const char *verify_nvrtc_program(Verification *verification,
                                 const Tool *library, const char *name) {
  const char *folder = checks[verification->check].name;
  Job *job = nvrtc_program_job(verification->arena, verification->scratch,
                               library, folder, name);
  if (!job)
    return NULL;
  if (run_job(&verification->runner, job))
    return scratch_path(verification->scratch, "%s/%s", folder, name);
  verify_job_failure(verification, job, "building a program that calls NVRTC");
  return NULL;
}

ReportRow *verify_row(Verification *verification, const char *name,
                      const char *unit, const Tool *tool) {
  ReportRow *row = NEW(verification->arena, ReportRow);
  *row = (ReportRow){.arena = verification->arena,
                     .check = verification->check,
                     .name = name,
                     .unit = unit,
                     .tool = tool};
  VEC_PUSH(verification->arena, &verification->rows, row);
  return row;
}

Severity verify_strictness(const Verification *verification) {
  return verification->options->is_strict ? SEVERITY_ERROR : SEVERITY_WARNING;
}
