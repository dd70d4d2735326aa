// Shows that a wrapper is refused on exactly the targets that the spec refuses,
// and with the spec's requirement as the reason.
#include "verify/cc/cc.h"

#include <string.h>

// What is wrong with the outcome of one use, or NULL.
static const char *guard_fault(const Variant *variant, const Target *target,
                               const char *message) {
  const Availability *availability = variant->availability;
  if (availability->floors[target->index])
    return message ? "is refused, but the spec allows it" : NULL;
  if (!message)
    return "is accepted, but the spec refuses it";
  return strstr(message, availability->prose)
             ? NULL
             : "is refused, but not with the spec's requirement";
}

static void judge_target(const Compiler *compiler, Row *row, const Job *job,
                         const Probes *probes) {
  Verification *verification = compiler->verification;
  const Target *target = job->context;
  ProbeErrors errors = read_probe_errors(job, probes);
  if (job->end == JOB_EXITED && errors.elsewhere) {
    report_broken_header(compiler, row, job, probes);
    return;
  }
  if (job->end != JOB_EXITED || !errors.messages[probes->variants.count]) {
    verify_job_failure(verification, job, "trying the wrappers' guards");
    row_not_run(row, probes->variants.count, "%s failed", compiler->tool->name);
    return;
  }
  VEC_EACH(const Variant *, variant, probes->variants) {
    const char *message = errors.messages[variant_index];
    const char *fault = guard_fault(variant, target, message);
    ++*(fault ? &row->failed : &row->proven);
    if (!fault)
      continue;
    Diagnostic *diagnostic = report_error(
        verification->diagnostics, variant->requires_span, "cc-guard",
        "on %s, %s %s", target->name, variant->c_name, fault);
    if (message)
      add_note(diagnostic, NO_SPAN, "%s says: %s", compiler->tool->name,
               message);
    verify_add_repeat(verification, diagnostic, job);
  }
}

void check_guards(const Compiler *compiler, Row *row, Targets targets) {
  Verification *verification = compiler->verification;
  const Probes *probes =
      write_probes(verification, "guards.c", verification->variants, true);
  if (!probes)
    return;
  Jobs jobs = {0};
  VEC_EACH(const Target *, target, targets) {
    // The error on the last line stops both compilers after their front ends.
    Job *job = compiler_job(compiler, target, probes->name, "guards.ptx");
    if (!compiler->is_nvcc)
      job_add(job, "-fsyntax-only");
    job->context = target;
    VEC_PUSH(verification->arena, &jobs, job);
    VEC_PUSH(verification->arena, &row->items, target->name);
  }
  verify_step(verification, "trying the guards with %s", compiler->tool->name);
  run_jobs(&verification->runner, jobs);
  VEC_EACH(const Job *, job, jobs) { judge_target(compiler, row, job, probes); }
}
