// Shows that a wrapper is refused on exactly the targets that the spec refuses,
// and with the spec's requirement as the reason.
#include "base/text.h"
#include "verify/cc/cc.h"

// How nvcc misses a function of the library that it skipped.
#define MISSING_CUDA_FUNCTION "identifier \"__"

// What is wrong with the outcome of one use, or NULL.
static const char *guard_fault(const Isa *isa, const Variant *variant,
                               const Target *target, const char *message) {
  if (is_usable_on(isa, variant, target))
    return message ? "is refused, but the spec allows it" : NULL;
  if (!message)
    return "is accepted, but the spec refuses it";
  return strstr(message, variant->availability->prose)
             ? NULL
             : "is refused, but not with the spec's requirement";
}

static void judge_uses(const GuardTrials *trials, const Job *job,
                       const ProbeErrors *errors) {
  Verification *verification = trials->compiler->verification;
  const Target *target = job->context;
  VEC_EACH(const Wrapper *, wrapper, trials->probes->wrappers) {
    const char *message = errors->messages[wrapper_index];
    const char *fault = guard_fault(&verification->model->isa, wrapper->variant,
                                    target, message);
    ++*(fault ? &trials->row->failed : &trials->row->proven);
    if (!fault)
      continue;
    Diagnostic *diagnostic = report_error(
        verification->diagnostics, wrapper->variant->requires_span, "cc-guard",
        "on %s, %s %s", target->name, wrapper->name, fault);
    if (message)
      add_note(diagnostic, NO_SPAN, "%s says: %s", trials->compiler->tool->name,
               message);
    verify_add_repeat(verification, diagnostic, job);
  }
}

// The error on the last line stops both compilers after their front ends.
static Job *guard_job(const GuardTrials *trials, const Target *target) {
  Job *job = compiler_job(trials->compiler, target, trials->probes->name,
                          "guards.ptx");
  if (!trials->compiler->is_nvcc)
    job_add(job, "-fsyntax-only");
  job->context = target;
  return job;
}

static void judge_target(const GuardTrials *trials, Job *job) {
  const Compiler *compiler = trials->compiler;
  Verification *verification = compiler->verification;
  const Probes *probes = trials->probes;
  size_t count = probes->wrappers.count;
  ProbeErrors errors = read_probe_errors(
      job, probes, compiler->is_nvcc ? MISSING_CUDA_FUNCTION : NULL);
  // The trouble may be that the library was skipped.
  if (compiler->is_nvcc && job->end == JOB_EXITED &&
      (errors.elsewhere || !errors.messages[count])) {
    job = guard_job(trials, job->context);
    run_job(&verification->runner, job);
    errors = read_probe_errors(job, probes, NULL);
  }
  if (job->end == JOB_EXITED && errors.elsewhere) {
    report_broken_header(compiler, trials->row, job, probes);
  } else if (job->end != JOB_EXITED || !errors.messages[count]) {
    verify_job_failure(verification, job, "trying the wrappers' guards");
    row_not_run(trials->row, count, "%s failed", compiler->tool->name);
  } else {
    judge_uses(trials, job, &errors);
  }
}

static bool differ_on(const Isa *isa, Wrappers wrappers, const Target *a,
                      const Target *b) {
  VEC_EACH(const Wrapper *, wrapper, wrappers) {
    if (is_usable_on(isa, wrapper->variant, a) !=
        is_usable_on(isa, wrapper->variant, b))
      return true;
  }
  return false;
}

// The first and the last target, and both sides of each change in between.
static Targets boundary_targets(Verification *verification, Wrappers wrappers,
                                Targets targets) {
  const Isa *isa = &verification->model->isa;
  Targets kept = {0};
  VEC_EACH(const Target *, target, targets) {
    uint32_t i = target_index;
    if (i == 0 || i + 1 == targets.count ||
        differ_on(isa, wrappers, target, targets.items[i - 1]) ||
        differ_on(isa, wrappers, target, targets.items[i + 1]))
      VEC_PUSH(verification->arena, &kept, target);
  }
  return kept;
}

GuardTrials start_guards(const Compiler *compiler, Row *row, Wrappers wrappers,
                         Targets targets, Jobs *jobs) {
  Verification *verification = compiler->verification;
  Arena *arena = verification->arena;
  GuardTrials trials = {
      .compiler = compiler,
      .row = row,
      .probes = write_probes(verification, "guards.c", wrappers, PROBE_GUARD)};
  if (!trials.probes)
    return trials;
  if (verification->options->only && !verification->options->is_exhaustive)
    targets = boundary_targets(verification, wrappers, targets);
  VEC_EACH(const Target *, target, targets) {
    Job *job = guard_job(&trials, target);
    if (compiler->is_nvcc)
      skip_cuda_library(job);
    VEC_PUSH(arena, &trials.jobs, job);
    VEC_PUSH(arena, jobs, job);
    VEC_PUSH(arena, &row->items, target->name);
  }
  return trials;
}

void finish_guards(const GuardTrials *trials) {
  VEC_EACH(Job *, job, trials->jobs) { judge_target(trials, job); }
}
