// Compiles the wrappers in batches, inspects the PTX and assembles it. If a
// tool rejects one wrapper, the others of its batch count as not run.
#include "base/text.h"
#include "verify/cc/cc.h"

#include <stdlib.h>

typedef struct Build {
  const Compiler *compiler;
  ReportRow *row;
  const WrapperBatch *batch;
  const ProbeFile *probes, *illegal_probes;
  const char *ptx_name, *ir_name, *cubin_name;
  Job *to_ptx;
  Job *to_ir;     // Only clang's.
  Job *to_errors; // Only clang's, and only for immediates with limits.
  Job *to_cubin;  // Once there is PTX.
  Strings assembled_lines;
  // For each probe, the name of its last diagnostic, or NULL.
  const char **last_faults;
  size_t open; // The probes that are not yet counted.
} Build;

static uint32_t count_illegal(const Wrapper *wrapper) {
  return count_varied(wrapper, TRIAL_ABOVE) +
         count_varied(wrapper, TRIAL_BETWEEN);
}

// Makes clang try the immediates that the macros must reject.
static bool start_refusals(Build *build, const char *stem) {
  Arena *arena = build->row->arena;
  Wrappers with_limits = {0};
  VEC_EACH(const Wrapper *, wrapper, build->batch->wrappers) {
    if (count_illegal(wrapper) > 0)
      VEC_PUSH(arena, &with_limits, wrapper);
  }
  if (with_limits.count == 0)
    return true;
  build->illegal_probes = write_probes(build->compiler->verification,
                                       text_format(arena, "%s-illegal.c", stem),
                                       with_limits, PROBE_TO_REFUSE);
  if (!build->illegal_probes)
    return false;
  build->to_errors = compiler_job(build->compiler, build->batch->target,
                                  build->illegal_probes->name, "illegal.ptx");
  job_add(build->to_errors, "-fsyntax-only");
  return true;
}

static Build *start_build(const Compiler *compiler, ReportRow *row,
                          const WrapperBatch *batch, uint32_t number) {
  Arena *arena = row->arena;
  const char *stem = text_format(arena, "%s%u", row->name, number);
  const ProbeFile *probes =
      write_probes(compiler->verification, text_format(arena, "%s.c", stem),
                   batch->wrappers, PROBE_TO_BUILD);
  if (!probes)
    return NULL;
  Build *build = NEW(arena, Build);
  *build = (Build){.compiler = compiler,
                   .row = row,
                   .batch = batch,
                   .probes = probes,
                   .ptx_name = text_format(arena, "%s.ptx", stem),
                   .ir_name = text_format(arena, "%s.ll", stem),
                   .cubin_name = text_format(arena, "%s.cubin", stem),
                   .last_faults =
                       NEW_ARRAY(arena, const char *, batch->wrappers.count),
                   .open = batch->wrappers.count};
  build->to_ptx =
      compiler_job(compiler, batch->target, probes->name, build->ptx_name);
  if (compiler->kind != COMPILER_CLANG)
    return build;
  job_add(build->to_ptx, "-O2");
  // The probes have the documented types, so a macro should convert nothing.
  job_add(build->to_ptx, "-Werror=conversion");
  job_add(build->to_ptx, "-Werror=invalid-noreturn");
  job_add(build->to_ptx, "--cuda-feature=+ptx%d", batch->ptx);
  build->to_ir =
      compiler_job(compiler, batch->target, probes->name, build->ir_name);
  job_add(build->to_ir, "-emit-llvm");
  job_add(build->to_ir, "--cuda-feature=+ptx%d", batch->ptx);
  return start_refusals(build, stem) ? build : NULL;
}

// Counts a probe as failed once, but lets each stage report a fault of its own.
// `fault` follows the wrapper's name.
static void fail_probe(Build *build, size_t index, const Job *job,
                       const char *name, const char *fault) {
  if (!fault || text_same(build->last_faults[index], name))
    return;
  if (!build->last_faults[index]) {
    build->open--;
    build->row->failed++;
  }
  build->last_faults[index] = name;
  Verification *verification = build->compiler->verification;
  const Wrapper *wrapper = build->batch->wrappers.items[index];
  Diagnostic *diagnostic = report_error(
      verification->diagnostics, wrapper->variant->form->syntax_span, name,
      "with %s for %s, %s %s", build->compiler->tool->name,
      build->batch->target->name, wrapper->name, fault);
  verify_add_repeat(verification, diagnostic, job);
}

static void give_up(Build *build, const Job *job, const char *doing) {
  verify_job_failure(build->compiler->verification, job, doing);
  row_not_run(build->row, build->open, "a tool failed");
}

static void leave_rest(Build *build) {
  if (build->open > 0)
    row_not_run(build->row, build->open, "built with a wrapper that failed");
}

static void judge_refusal(Build *build, const Job *job) {
  ProbeErrors errors = read_probe_errors(job, build->probes);
  if (job->end != JOB_EXITED || errors.count == 0) {
    give_up(build, job, "compiling the wrappers");
  } else if (errors.elsewhere) {
    report_broken_header(build->compiler, build->row, job, build->probes);
  } else {
    for (size_t i = 0; i < build->batch->wrappers.count; i++)
      if (errors.messages[i])
        fail_probe(build, i, job, "cc-compile",
                   text_format(job->arena, "does not compile: %s",
                               errors.messages[i]));
    leave_rest(build);
  }
}

// nvcc runs ptxas on the PTX that it wrote. Errors from that are ignored here,
// because our own run of ptxas reports them.
static bool has_compiled(const Job *job) {
  return job_succeeded(job) ||
         (job->end == JOB_EXITED && strstr(job->err, "ptxas fatal"));
}

typedef const char *Inspector(Arena *, const Wrapper *, ImmediateTrial,
                              const char *);

// Returns the job's output if it contains every probe. Otherwise returns NULL,
// having counted all the probes in the row.
static const char *inspect(Build *build, const Job *job, const char *file,
                           Inspector *find_fault, const char *name) {
  const char *text = has_compiled(job) ? read_job_file(job, file) : NULL;
  if (!text) {
    judge_refusal(build, job);
    return NULL;
  }
  Wrappers wrappers = build->batch->wrappers;
  Arena arena = {0};
  const char **kernels = split_kernels(&arena, text, wrappers.count);
  for (size_t i = 0; text && i < kernel_number(wrappers.count, 0); i++) {
    const Wrapper *wrapper = wrappers.items[i / TRIAL_COUNT];
    ImmediateTrial trial = (ImmediateTrial)(i % TRIAL_COUNT);
    // NVRTC cannot tell a constant from a variable.
    if (trial == TRIAL_CONSTANT && build->compiler->kind == COMPILER_NVRTC)
      continue;
    if (kernels[i]) {
      fail_probe(build, i / TRIAL_COUNT, job, name,
                 find_fault(&arena, wrapper, trial, kernels[i]));
    } else if (trial == TRIAL_ORDINARY) {
      give_up(build, job, "compiling the wrappers, some of which it left out");
      text = NULL;
    }
  }
  arena_release(&arena);
  return text;
}

// Returns false if clang failed, in which case every probe has been counted in
// the row.
static bool judge_immediates(Build *build) {
  const Job *job = build->to_errors;
  ProbeErrors errors = read_probe_errors(job, build->illegal_probes);
  if (job->end != JOB_EXITED ||
      !errors.messages[build->illegal_probes->wrappers.count]) {
    give_up(build, job, "trying illegal immediates");
    return false;
  }
  const uint32_t *refusals = errors.counts;
  VEC_EACH(const Wrapper *, wrapper, build->batch->wrappers) {
    uint32_t tried = count_illegal(wrapper);
    if (tried > 0 && *refusals++ < tried)
      fail_probe(build, wrapper_index, job, "cc-immediate",
                 "takes an immediate that the spec refuses");
  }
  return true;
}

// The number of the kernel that starts on this line; SIZE_MAX if none does.
static size_t kernel_starting(const char *line) {
  static const char start[] = ".entry " KERNEL_PREFIX;
  const char *found = strstr(line, start);
  return found ? strtoul(found + strlen(start), NULL, 10) : SIZE_MAX;
}

// Leaves out the kernels that try other constants. Their text has been
// compared, and whether ptxas takes such a value is for the `ptxas` check to
// judge.
static Strings lines_to_assemble(Arena *arena, const char *ptx) {
  Strings lines = text_split(arena, ptx, '\n'), kept = {0};
  bool is_kept = true;
  VEC_EACH(const char *, line, lines) {
    size_t number = kernel_starting(line);
    if (number != SIZE_MAX)
      is_kept = number % TRIAL_COUNT == TRIAL_ORDINARY;
    if (is_kept)
      VEC_PUSH(arena, &kept, line);
  }
  return kept;
}

static void judge_compilation(Build *build) {
  const char *ptx = inspect(build, build->to_ptx, build->ptx_name,
                            instruction_fault, "cc-instruction");
  if (!ptx || (build->to_ir && !inspect(build, build->to_ir, build->ir_name,
                                        effects_fault, "cc-effects")))
    return;
  if (build->to_errors && !judge_immediates(build))
    return;
  Arena *arena = build->row->arena;
  build->assembled_lines = lines_to_assemble(arena, ptx);
  const char *input = text_concat(arena, "assembled-", build->ptx_name);
  if (!scratch_write(build->compiler->verification->scratch,
                     text_concat(arena, "cc/", input),
                     text_join(arena, build->assembled_lines, "\n")))
    return;
  const Assembler *assembler = build->compiler->assembler;
  build->to_cubin = job_new(
      arena, assembler->ptxas->path, input, "-o", build->cubin_name, "-O0",
      "-arch", assembler->archs[build->batch->target->index], NULL);
  build->to_cubin->folder = build->to_ptx->folder;
}

// Returns the probe that a line of the PTX belongs to, or SIZE_MAX if it
// belongs to none.
static size_t probe_at(Strings ptx_lines, size_t line) {
  for (; line > 0 && line <= ptx_lines.count; line--) {
    size_t number = kernel_starting(ptx_lines.items[line - 1]);
    if (number != SIZE_MAX)
      return number / TRIAL_COUNT;
  }
  return SIZE_MAX;
}

// Returns whether any of ptxas's errors was about a probe.
static bool blame_lines(Build *build, const Job *job) {
  PtxasErrors errors = read_ptxas_errors(job);
  bool found = false;
  VEC_EACH(PtxasError, error, errors) {
    size_t index = probe_at(build->assembled_lines, error.line);
    if (index >= build->batch->wrappers.count)
      continue;
    found = true;
    fail_probe(build, index, job, "cc-assemble",
               text_format(job->arena, "does not assemble: %s", error.text));
  }
  return found;
}

static void judge_assembly(Build *build) {
  const Job *job = build->to_cubin;
  if (job_succeeded(job) && read_job_file(job, build->cubin_name))
    build->row->proven += build->open;
  else if (job->end == JOB_EXITED && blame_lines(build, job))
    leave_rest(build);
  else
    give_up(build, job, "assembling the wrappers");
}

Builds start_builds(const Compiler *compiler, ReportRow *row, Wrappers wrappers,
                    Jobs *jobs) {
  WrapperBatches batches = plan_batches(compiler, row, wrappers);
  Builds builds = {0};
  VEC_EACH_REF(const WrapperBatch *, batch, batches) {
    Build *build = start_build(compiler, row, batch, batch_index);
    if (!build)
      break;
    VEC_PUSH(row->arena, &builds, build);
    Job *own[] = {build->to_ptx, build->to_ir, build->to_errors};
    for (size_t i = 0; i < COUNT_OF(own) && own[i]; i++)
      VEC_PUSH(row->arena, jobs, own[i]);
  }
  return builds;
}

void inspect_builds(Builds builds, Jobs *jobs) {
  VEC_EACH(Build *, build, builds) {
    judge_compilation(build);
    if (build->to_cubin)
      VEC_PUSH(build->row->arena, jobs, build->to_cubin);
  }
}

void finish_builds(Builds builds) {
  VEC_EACH(Build *, build, builds) {
    if (build->to_cubin)
      judge_assembly(build);
  }
}
