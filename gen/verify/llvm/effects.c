// Tests that `opt -O2` respects each variant's effects. An intrinsic that LLVM
// lacks is tried as an ordinary function with the attributes that its generated
// declaration would give it.
#include "verify/llvm/llvm.h"

#include "base/text.h"
#include "lower/ir.h"
#include "verify/llvm/stand_in.h"
#include "verify/llvm/trials.h"

typedef struct Effects {
  const LlvmCheck *check;
  Verification *verification;
  Arena *arena;
  ReportRow *row;
  Map stand_ins; // The generated record of each intrinsic that LLVM lacks.
  EffectTrials trials;
} Effects;

// One binding stands for all of the intrinsic's that have the same effects.
static void add_intrinsic_trials(Effects *effects, const Intrinsic *intrinsic) {
  Strings tried = {0};
  VEC_EACH(const Binding *, binding, intrinsic->bindings) {
    const Variant *variant = binding->variant;
    if (!verify_covers(effects->verification, variant))
      continue;
    uint32_t count = tried.count;
    strings_add(effects->arena, &tried,
                variant_effects_text(effects->arena, variant));
    if (tried.count > count)
      add_trials(effects->arena, &effects->trials, variant, binding);
  }
}

static void choose_trials(Effects *effects) {
  const LlvmCheck *check = effects->check;
  if (!check->installed)
    row_not_run(effects->row, effects->verification->intrinsics.count,
                NO_RECORDS);
  row_not_run(effects->row, check->differing.count, RECORD_DIFFERS);
  VEC_EACH(const Intrinsic *, intrinsic, check->shipped) {
    add_intrinsic_trials(effects, intrinsic);
  }
  VEC_EACH(const Intrinsic *, intrinsic, check->absent) {
    const Record *record = check->generated
                               ? records_find(check->generated, intrinsic->name)
                               : NULL;
    if (!record) {
      row_not_run(effects->row, 1, "llvm-tblgen gave no record");
      continue;
    }
    map_add(&effects->stand_ins, intrinsic->name, record);
    add_intrinsic_trials(effects, intrinsic);
  }
  VEC_EACH(const Variant *, variant, effects->verification->variants) {
    if (variant->ir)
      add_trials(effects->arena, &effects->trials, variant, NULL);
  }
}

// Declares the callee if that is new, and returns the call.
static const char *declared_call(const Effects *effects, Buffer *module,
                                 Map *declared, const Binding *binding) {
  Arena *arena = effects->arena;
  const Record *record = map_get(&effects->stand_ins, binding->intrinsic->name);
  if (!map_add(declared, ir_callee(arena, binding), binding))
    buffer_line(module, "%s",
                record ? stand_in_declaration(arena, binding, record)
                       : ir_declaration(arena, binding));
  const char *call = ir_call(arena, binding);
  return record ? text_replace(arena, call, "@", STAND_IN) : call;
}

// Trial N is the module's function @trialN. NULL if it reported a failure.
static Job *trials_job(const Effects *effects, EffectTrials trials,
                       const char *name) {
  Arena *arena = effects->arena;
  Buffer module = {.arena = arena};
  Map declared = {.arena = arena};
  buffer_puts(&module, trial_declarations);
  VEC_EACH_REF(const EffectTrial *, trial, trials) {
    const char *call = trial->binding ? declared_call(effects, &module,
                                                      &declared, trial->binding)
                                      : NULL;
    write_trial(&module, text_format(arena, "trial%u", trial_index), trial,
                call);
  }
  const char *path = scratch_write(effects->verification->scratch,
                                   text_format(arena, "llvm/%s.ll", name),
                                   buffer_text(&module));
  // The target's alias analysis would drop the trials' stores to constant
  // spaces, whatever the call between them.
  return path ? job_new(arena, effects->row->tool->path, "-O2",
                        "-mtriple=nvptx64", "-aa-pipeline=basic-aa", "-S", path,
                        NULL)
              : NULL;
}

// These trials show only an attribute that opt has inferred, not code that it
// has changed. If the spec writes its properties out, `weak-properties` only
// warns about the same thing.
static bool shows_only_promise(const EffectTrial *trial) {
  return trial->kind == TRIAL_CONVERGENT || trial->kind == TRIAL_SYNCHRONISES ||
         (trial->kind == TRIAL_WRITES_HIDDEN &&
          trial->variant->effects & EFFECT_STATE);
}

static void judge_trial(const Effects *effects, const EffectTrial *trial,
                        const char *function, const Job *job) {
  Verification *verification = effects->verification;
  Arena *arena = effects->arena;
  ReportRow *row = effects->row;
  const char *harm = trial_harm(arena, trial, function);
  const Intrinsic *intrinsic =
      trial->binding ? trial->binding->intrinsic : NULL;
  if (!harm) {
    row->proven++;
    return;
  }
  if (intrinsic && intrinsic->because) {
    VEC_PUSH(arena, &row->items,
             text_format(arena, "%s: opt %s", intrinsic->name, harm));
    return;
  }
  bool has_written_properties = intrinsic && intrinsic->properties_span.source;
  Severity severity = has_written_properties && shows_only_promise(trial)
                          ? verify_strictness(verification)
                          : SEVERITY_ERROR;
  ++*(severity == SEVERITY_ERROR ? &row->failed : &row->warned);
  // An error is located at the statement and a warning at its properties, so
  // that report_once does not drop one of them as a repeat.
  Span span = trial->variant->form->syntax_span;
  if (intrinsic)
    span = severity == SEVERITY_ERROR ? intrinsic->span
                                      : intrinsic->properties_span;
  Diagnostic *diagnostic =
      report_once(verification->diagnostics, severity, span, "effects-lost",
                  "'%s' has the effects `%s`, but opt -O2 %s",
                  intrinsic ? intrinsic->name : trial->variant->ir,
                  variant_effects_text(arena, trial->variant), harm);
  if (has_written_properties)
    add_note(diagnostic, NO_SPAN,
             "strengthen its properties, or give them a `because`");
  verify_add_repeat(verification, diagnostic, job);
}

// Returns false, having judged nothing, if the output lacks a function.
static bool judge_trials(const Effects *effects, EffectTrials trials,
                         const Job *job) {
  Arena *arena = effects->arena;
  Strings functions = {0};
  for (const char *rest = job->out; functions.count < trials.count;) {
    const char *start =
        strstr(rest, text_format(arena, "@trial%u(", functions.count));
    rest = start ? strstr(start, "\n}") : NULL;
    if (!rest)
      return false;
    while (start - job->out >= 2 && !text_starts_with(start - 2, "\n\n"))
      start--;
    VEC_PUSH(arena, &functions,
             text_copy(arena, start, (size_t)(rest - start)));
  }
  VEC_EACH(const char *, function, functions) {
    judge_trial(effects, &trials.items[function_index], function, job);
  }
  return true;
}

static bool is_refusal(const Job *job) {
  return job->end == JOB_EXITED && job->code != 0 &&
         strstr(job->err, "error: ");
}

static void take_answer(const Effects *effects, EffectTrials trials,
                        const Job *job) {
  Verification *verification = effects->verification;
  if (job_succeeded(job) && judge_trials(effects, trials, job))
    return;
  row_not_run(effects->row, trials.count, "opt failed");
  if (!is_refusal(job)) {
    verify_job_failure(verification, job, "optimising the calls");
    return;
  }
  const Form *form = trials.items[0].variant->form;
  Diagnostic *diagnostic = report(
      verification->diagnostics, SEVERITY_ERROR, form->span, "ir-refused",
      "opt refuses the IR of a variant of '%s'", form->name);
  add_job_output(diagnostic, job);
  verify_add_repeat(verification, diagnostic, job);
}

// Runs opt once per form, so that IR which opt rejects stops only the trials of
// its own form.
static void run_each_form(const Effects *effects) {
  Arena *arena = effects->arena;
  VEC(EffectTrials) lists = {0};
  VEC_EACH(EffectTrial, trial, effects->trials) {
    if (lists.count == 0 ||
        VEC_LAST(lists).items[0].variant->form != trial.variant->form)
      VEC_PUSH(arena, &lists, (EffectTrials){0});
    VEC_PUSH(arena, &VEC_LAST(lists), trial);
  }
  Jobs jobs = {0};
  VEC_EACH(EffectTrials, list, lists) {
    Job *job =
        trials_job(effects, list, text_format(arena, "effects-%u", list_index));
    if (!job)
      return;
    VEC_PUSH(arena, &jobs, job);
  }
  run_jobs(&effects->verification->runner, jobs);
  VEC_EACH(EffectTrials, list, lists) {
    take_answer(effects, list, jobs.items[list_index]);
  }
}

void check_llvm_effects(LlvmCheck *check) {
  Verification *verification = check->verification;
  const Tool *opt = toolchain_llvm_tool(verification->toolchain, "opt");
  Effects effects = {.check = check,
                     .verification = verification,
                     .arena = verification->arena,
                     .row = verify_row(verification, "effects", "trials", opt),
                     .stand_ins = {.arena = verification->arena}};
  choose_trials(&effects);
  if (effects.trials.count == 0)
    return;
  if (!opt) {
    verify_missing_tool(verification, effects.row, effects.trials.count, "opt");
    return;
  }
  Job *job = trials_job(&effects, effects.trials, "effects");
  if (!job)
    return;
  verify_step(verification, "testing the effects");
  run_job(&verification->runner, job);
  if (is_refusal(job))
    run_each_form(&effects);
  else
    take_answer(&effects, effects.trials, job);
}
