// Shows that a wrapper is refused on exactly the targets that the spec refuses,
// and with the spec's requirement as the reason.
#include "base/text.h"
#include "verify/cc/cc.h"

#include <stdlib.h>

// A compiler also rejects an instruction that is missing from the PTX version
// that it writes.
static bool is_allowed(const Compiler *compiler, const Variant *variant,
                       const Target *target) {
  const Availability *availability = variant->availability;
  PtxVersion last = compiler->last_known_ptx;
  if (!is_usable_on(&compiler->verification->model->isa, variant, target))
    return false;
  if (last && compiler->kind == COMPILER_NVCC)
    return availability_allows(availability, target, last);
  return !last || availability->min_versions[target->index] <= last;
}

// What is wrong with the outcome of one use, or NULL.
static const char *guard_fault(const Compiler *compiler, const Variant *variant,
                               const Target *target, const char *message) {
  if (is_allowed(compiler, variant, target))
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
    const char *fault =
        guard_fault(trials->compiler, wrapper->variant, target, message);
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

// Under nvcc, a guard expands to an asm statement that stops ptxas, so only the
// first rejection would show. The rejections are read from the preprocessed
// text instead.
static Job *guard_job(const GuardTrials *trials, const Target *target) {
  const Compiler *compiler = trials->compiler;
  Job *job = compiler_job(compiler, target, trials->probes->name, "guards.ptx");
  if (compiler->kind == COMPILER_CLANG)
    job_add(job, "-fsyntax-only");
  else
    only_preprocess(job, target->name);
  job->context = target;
  return job;
}

// The text of the line's asm that holds only a PTX string, or NULL.
static const char *refusal_in(Arena *arena, const char *line) {
  const char *at = strstr(line, "volatile(\"\\\"\"");
  if (!at)
    return NULL;
  Buffer text = {.arena = arena};
  bool is_quoted = false;
  for (at = strchr(at, '"'); *at && (is_quoted || *at != ')'); at++) {
    if (*at == '\\' && at[1])
      buffer_putc(&text, *++at);
    else if (*at == '"')
      is_quoted = !is_quoted;
    else if (is_quoted)
      buffer_putc(&text, *at);
  }
  // The first such asm may instead be the one that rejects an out-of-range
  // constant.
  return strstr(buffer_text(&text), " needs ") ? buffer_text(&text) : NULL;
}

static ProbeErrors read_refusals(const Job *job, const ProbeFile *probes) {
  const Target *target = job->context;
  size_t count = probes->wrappers.count, seen = 0;
  ProbeErrors errors = {.messages =
                            NEW_ARRAY(job->arena, const char *, count + 1)};
  Arena arena = {0};
  const char *text = preprocessed_text(&arena, job, target->name, probes->name);
  Strings lines = text_split(&arena, text ? text : "", '\n');
  VEC_EACH(const char *, line, lines) {
    const char *name = strstr(line, " " KERNEL_PREFIX);
    size_t index =
        name ? strtoul(name + strlen(" " KERNEL_PREFIX), NULL, 10) / TRIAL_COUNT
             : count;
    if (index >= count)
      continue;
    errors.messages[index] = refusal_in(job->arena, line);
    seen++;
  }
  arena_release(&arena);
  // The last slot says that every line was read.
  errors.messages[count] = seen == count ? "" : NULL;
  return errors;
}

static void judge_target(const GuardTrials *trials, const Job *job) {
  const Compiler *compiler = trials->compiler;
  Verification *verification = compiler->verification;
  const ProbeFile *probes = trials->probes;
  size_t count = probes->wrappers.count;
  ProbeErrors errors = compiler->kind == COMPILER_CLANG
                           ? read_probe_errors(job, probes)
                           : read_refusals(job, probes);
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

// Returns the first and the last target, and the targets on both sides of each
// change in availability.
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

GuardTrials start_guards(const Compiler *compiler, ReportRow *row,
                         Wrappers wrappers, Targets targets, Jobs *jobs) {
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
    VEC_PUSH(arena, &trials.jobs, job);
    VEC_PUSH(arena, jobs, job);
    VEC_PUSH(arena, &row->items, target->name);
  }
  return trials;
}

void finish_guards(const GuardTrials *trials) {
  VEC_EACH(Job *, job, trials->jobs) { judge_target(trials, job); }
}
