// The `cc` check: finds the compilers, and shares the work between them.
#include "verify/cc/cc.h"

#include "base/files.h"
#include "base/text.h"
#include "tools/nvrtc.h"
#include "verify/sampling.h"

// One compiler's part of the check.
typedef struct CompilerWork {
  const Compiler *compiler; // NULL if it is missing or unusable.
  ReportRow *build_row, *guard_row;
  Targets guard_targets;
  Builds builds;
  GuardTrials guards;
} CompilerWork;

static CompilerWork open_work(Verification *verification, const char *name,
                              const Tool *tool, CompilerKind kind,
                              size_t count) {
  CompilerWork work = {.build_row =
                           verify_row(verification, name, "wrappers", tool)};
  if (!tool) {
    verify_missing_tool(verification, work.build_row, count, name);
    return work;
  }
  work.compiler = compiler_open(verification, tool, kind);
  if (!work.compiler)
    row_not_run(work.build_row, count, "%s cannot be used", name);
  else if (!work.compiler->assembler)
    verify_missing_tool(verification, work.build_row, count, "ptxas");
  return work;
}

static const Tool *nvrtc_of(Arena *arena, const Compiler *nvcc) {
  const char *path = nvcc ? path_resolve(arena, nvcc->tool->path) : NULL;
  return path ? nvrtc_at(arena, path_folder(arena, path_folder(arena, path)))
              : NULL;
}

// NVRTC's guards are not tried, since it has the same front end and macros as
// nvcc. The check can do without NVRTC.
static CompilerWork open_nvrtc(Verification *verification, const Compiler *nvcc,
                               size_t count) {
  const Tool *library = nvrtc_of(verification->arena, nvcc);
  CompilerWork work = {
      .build_row = verify_row(verification, "nvrtc", "wrappers", library)};
  const char *program =
      library && nvcc->assembler
          ? verify_nvrtc_program(verification, library, "nvrtc_nvcc")
          : NULL;
  if (program) {
    Compiler *nvrtc = NEW(verification->arena, Compiler);
    *nvrtc = *nvcc;
    nvrtc->tool = library;
    nvrtc->kind = COMPILER_NVRTC;
    nvrtc->program = program;
    work.compiler = nvrtc;
  }
  if (!work.compiler)
    row_not_run(work.build_row, count,
                library ? "NVRTC cannot be used" : "NVRTC was not found");
  return work;
}

// A compiler takes thirty times as long to compile a wrapper as ptxas takes to
// assemble its instruction, and the wrappers of one form are much alike. So
// large forms are only sampled.
static Variants variants_to_compile(Verification *verification) {
  enum { MOST_TRIED_WHOLE = 64 };
  CoveringSample sample = covering_sample_new(verification->arena);
  Variants chosen = {0};
  VEC_EACH(const Variant *, variant, verification->variants) {
    if (verification->options->is_exhaustive ||
        variant->form->variants.count <= MOST_TRIED_WHOLE ||
        (variant->has_wrapper && covering_sample_takes(&sample, "", variant)))
      VEC_PUSH(verification->arena, &chosen, variant);
  }
  return chosen;
}

static void state_sample(Verification *verification, Variants chosen) {
  VEC_EACH(ReportRow *, row, verification->rows) {
    if (chosen.count < verification->variants.count)
      row->sample = text_format(
          row->arena, "%u of %u variants, which cover each large form",
          chosen.count, verification->variants.count);
  }
}

// NVRTC is as slow as nvcc, and differs from it only in the macros that all
// wrappers share. So it gets only the first and last wrapper of each form, and
// a few in between.
static Wrappers sample_for_nvrtc(Verification *verification,
                                 Wrappers wrappers) {
  enum { STRIDE = 16 };
  Wrappers sample = {0};
  uint32_t place = 0;
  VEC_EACH(const Wrapper *, wrapper, wrappers) {
    bool is_last = wrapper_index + 1 == wrappers.count ||
                   wrappers.items[wrapper_index + 1]->variant->form !=
                       wrapper->variant->form;
    if (is_last || place % STRIDE == 0 || verification->options->is_exhaustive)
      VEC_PUSH(verification->arena, &sample, wrapper);
    place = is_last ? 0 : place + 1;
  }
  return sample;
}

static bool knows(const CompilerWork *work, const Target *target) {
  return work->compiler && work->compiler->knows[target->index];
}

static void add_guard_row(Verification *verification, CompilerWork *work,
                          const char *name) {
  work->guard_row = verify_row(verification, name, "uses",
                               work->compiler ? work->compiler->tool : NULL);
}

// nvcc is slower than clang, so it gets only the targets that clang does not
// know, unless the run is exhaustive.
static void share_targets(Verification *verification, CompilerWork *clang,
                          CompilerWork *nvcc, size_t count) {
  VEC_EACH(const Target *, target, verification->model->isa.targets) {
    bool has_clang = knows(clang, target);
    if (has_clang)
      VEC_PUSH(verification->arena, &clang->guard_targets, target);
    if (has_clang && !verification->options->is_exhaustive)
      continue;
    if (knows(nvcc, target))
      VEC_PUSH(verification->arena, &nvcc->guard_targets, target);
    else if (!has_clang && clang->compiler && nvcc->compiler)
      row_out_of_reach(clang->guard_row, count, "%s", target->name);
    else if (!has_clang)
      row_not_run((clang->compiler ? nvcc : clang)->guard_row, count,
                  "no usable %s", clang->compiler ? "nvcc" : "clang");
  }
}

static void start_work(CompilerWork *work, Wrappers wrappers, Jobs *jobs) {
  if (!work->compiler)
    return;
  if (work->compiler->assembler)
    work->builds =
        start_builds(work->compiler, work->build_row, wrappers, jobs);
  if (work->guard_row)
    work->guards = start_guards(work->compiler, work->guard_row, wrappers,
                                work->guard_targets, jobs);
}

void verify_cc(Verification *verification) {
  Variants chosen = variants_to_compile(verification);
  Wrappers wrappers =
      wrappers_of(verification->arena, &verification->model->isa, chosen);
  if (wrappers.count == 0)
    return;
  CompilerWork clang =
      open_work(verification, "clang",
                toolchain_llvm_tool(verification->toolchain, "clang"),
                COMPILER_CLANG, wrappers.count);
  CompilerWork nvcc =
      open_work(verification, "nvcc", find_complete_nvcc(verification),
                COMPILER_NVCC, wrappers.count);
  Wrappers sample = sample_for_nvrtc(verification, wrappers);
  CompilerWork nvrtc = open_nvrtc(verification, nvcc.compiler, sample.count);
  add_guard_row(verification, &clang, "clang-guards");
  add_guard_row(verification, &nvcc, "nvcc-guards");
  share_targets(verification, &clang, &nvcc, wrappers.count);
  state_sample(verification, chosen);

  // nvcc's builds are the longest jobs, so they start first.
  Jobs compilations = {0}, assemblies = {0};
  start_work(&nvcc, wrappers, &compilations);
  start_work(&nvrtc, sample, &compilations);
  start_work(&clang, wrappers, &compilations);
  verify_step(verification, "compiling the wrappers");
  run_jobs(&verification->runner, compilations);

  inspect_builds(clang.builds, &assemblies);
  inspect_builds(nvcc.builds, &assemblies);
  inspect_builds(nvrtc.builds, &assemblies);
  verify_step(verification, "assembling the wrappers");
  run_jobs(&verification->runner, assemblies);
  finish_builds(clang.builds);
  finish_builds(nvcc.builds);
  finish_builds(nvrtc.builds);
  finish_guards(&clang.guards);
  finish_guards(&nvcc.guards);
}
