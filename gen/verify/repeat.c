// Gives a failure the command that repeats it.
#include "verify/verify.h"

// `value` may be NULL, for an option that was not given.
static void add_option(Job *job, const char *name, const char *value) {
  if (value) {
    job_add(job, "--%s", name);
    job_add(job, "%s", value);
  }
}

static Job *command_that_keeps(const Verification *verification) {
  const VerifyOptions *options = verification->options;
  const char *program = options->tools.program;
  Job *job = job_new(verification->arena, program ? program : "ptxspec",
                     "verify", NULL);
  add_option(job, "with", checks[verification->check].name);
  add_option(job, "keep", "ptxspec-probes");
  add_option(job, "only", options->only);
  add_option(job, "from", options->from);
  add_option(job, "llvm", options->llvm ? options->llvm->name : NULL);
  add_option(job, "ptxas", options->tools.ptxas);
  add_option(job, "nvrtc", options->nvrtc);
  add_option(job, "llvm-bin", options->tools.llvm_bin);
  if (options->time_limit)
    job_add(job, "--timeout=%d", options->time_limit);
  if (options->is_strict)
    job_add(job, "--strict");
  if (options->is_exhaustive)
    job_add(job, "--exhaustive");
  VEC_EACH(const char *, path, options->spec_paths) {
    job_add(job, "%s%s", path[0] == '-' ? "./" : "", path);
  }
  return job;
}

void verify_add_repeat(const Verification *verification, Diagnostic *diagnostic,
                       const Job *job) {
  if (verification->options->command)
    return;
  if (!verification->scratch->is_kept || !job)
    job = command_that_keeps(verification);
  add_job_command(diagnostic, job);
}

void verify_job_failure(Verification *verification, const Job *job,
                        const char *doing) {
  verify_add_repeat(verification,
                    report_job_failure(verification->diagnostics, job, doing),
                    job);
}
