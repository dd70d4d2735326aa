// Tests that `opt -O2` respects each variant's effects. An intrinsic that LLVM
// lacks is tried as an ordinary function with the attributes that its generated
// declaration would give it.
#include "verify/llvm/llvm.h"

#include "base/text.h"
#include "lower/ir.h"

#define STAND_IN "@new."

typedef enum TrialKind {
  TRIAL_TWICE,  // Two equal calls, whose results are unused, stay two.
  TRIAL_READS,  // A store before the call is not dropped for one after it.
  TRIAL_WRITES, // A load after the call does not reuse a store before it.
  TRIAL_KEPT,   // Plain IR is still there.
} TrialKind;

typedef struct Trial {
  TrialKind kind;
  const Variant *variant;
  const Binding *binding; // NULL for plain IR.
  const char *memory;     // The operand that points to it; NULL for any memory.
} Trial;

typedef struct Effects {
  LlvmCheck *check;
  Arena *arena;
  Buffer module; // Trial N is its function @trialN.
  Map declared;
  VEC(Trial) trials;
} Effects;

static bool has(const Record *record, const char *property) {
  return strings_contain(record->properties, property);
}

static const char *memory_attribute(Arena *arena, const Record *record) {
  if (has(record, PROPERTY_NO_MEM))
    return has(record, PROPERTY_HAS_SIDE_EFFECTS) ? "" : " memory(none)";
  const char *access = "readwrite";
  if (has(record, PROPERTY_READ_MEM))
    access = "read";
  else if (has(record, PROPERTY_WRITE_MEM))
    access = "write";
  if (has(record, PROPERTY_ARG_MEM_ONLY))
    return text_format(arena, " memory(argmem: %s)", access);
  if (has(record, PROPERTY_INACCESSIBLE_MEM_ONLY))
    return text_format(arena, " memory(inaccessiblemem: %s)", access);
  if (has(record, PROPERTY_INACCESSIBLE_OR_ARG_MEM_ONLY))
    return text_format(arena, " memory(argmem: %s, inaccessiblemem: %s)",
                       access, access);
  return text_format(arena, " memory(%s)", access);
}

// Those of the function if `parameter` is negative, and else of that one.
static const char *attributes(Arena *arena, const Record *record,
                              int64_t parameter) {
  static const struct {
    const char *property, *attribute;
  } names[] = {{PROPERTY_SPECULATABLE, "speculatable"},
               {PROPERTY_CONVERGENT, "convergent"},
               {PROPERTY_NO_CALLBACK, "nocallback"},
               {PROPERTY_NO_SYNC, "nosync"},
               {PROPERTY_NO_FREE, "nofree"},
               {PROPERTY_WILL_RETURN, "willreturn"},
               {PROPERTY_NO_RETURN, "noreturn"},
               {PROPERTY_NO_CAPTURE, "captures(none)"},
               {PROPERTY_READ_ONLY, "readonly"},
               {PROPERTY_WRITE_ONLY, "writeonly"},
               {PROPERTY_READ_NONE, "readnone"}};
  Buffer out = {.arena = arena};
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    const char *property = parameter < 0
                               ? names[i].property
                               : text_format(arena, "%s<ArgIndex<%d>>",
                                             names[i].property, (int)parameter);
    if (strings_contain(record->properties, property))
      buffer_printf(&out, " %s", names[i].attribute);
  }
  return buffer_text(&out);
}

static void declare_stand_in(Effects *effects, const Binding *binding,
                             const Record *record) {
  Arena *arena = effects->arena;
  Strings parameters = {0};
  for (uint32_t i = 0; i < binding->intrinsic->parameters.count; i++) {
    const char *type = ir_parameter_type(arena, binding, i);
    VEC_PUSH(arena, &parameters,
             text_format(arena, "%s%s", type,
                         text_starts_with(type, "ptr")
                             ? attributes(arena, record, i)
                             : ""));
  }
  buffer_line(&effects->module, "declare %s " STAND_IN "%s(%s) nounwind%s%s",
              ir_result_type(arena, binding), ir_callee(arena, binding),
              text_join(arena, parameters, ", "), attributes(arena, record, -1),
              memory_attribute(arena, record));
}

// Declares the callee if that is new, and returns the call.
static const char *declared_call(Effects *effects, const Binding *binding) {
  const LlvmCheck *check = effects->check;
  const char *name = binding->intrinsic->name;
  const char *call = ir_call(effects->arena, binding);
  bool is_declared =
      map_add(&effects->declared, ir_callee(effects->arena, binding), binding);
  if (records_find(check->installed, name)) {
    if (!is_declared)
      buffer_line(&effects->module, "%s",
                  ir_declaration(effects->arena, binding));
    return call;
  }
  if (!is_declared)
    declare_stand_in(effects, binding, records_find(check->generated, name));
  return text_replace(effects->arena, call, "@", STAND_IN);
}

// `pointer` is the memory to watch, with its type.
static void add_trial(Effects *effects, Trial trial, const char *pointer) {
  Arena *arena = effects->arena;
  Buffer *out = &effects->module;
  const char *call =
      trial.binding ? declared_call(effects, trial.binding) : trial.variant->ir;
  Strings inputs =
      trial.binding ? ir_inputs(arena, trial.binding) : (Strings){0};
  // Else a call could reach the watched memory through any of its pointers.
  const char *parameters =
      text_replace(arena, text_join(arena, inputs, ", "), ") %", ") noalias %");
  buffer_line(out, "define i32 @trial%u(%s) {", effects->trials.count,
              text_replace(arena, parameters, "ptr %", "ptr noalias %"));
  if (pointer)
    buffer_line(out, "  store i32 1, %s", pointer);
  buffer_line(out, "  %s", call);
  if (trial.kind == TRIAL_TWICE)
    buffer_line(out, "  %s", call);
  if (trial.kind == TRIAL_READS)
    buffer_line(out, "  store i32 2, %s", pointer);
  if (trial.kind == TRIAL_WRITES)
    buffer_line(out, "  %%the.value = load i32, %s\n  ret i32 %%the.value\n}",
                pointer);
  else
    buffer_line(out, "  ret i32 0\n}");
  VEC_PUSH(arena, &effects->trials, trial);
}

static void add_binding_trials(Effects *effects, const Binding *binding) {
  const Variant *variant = binding->variant;
  add_trial(effects, (Trial){TRIAL_TWICE, variant, binding, NULL}, NULL);
  if (variant->effects & EFFECT_FENCE) {
    add_trial(effects, (Trial){TRIAL_READS, variant, binding, NULL},
              "ptr @any");
    add_trial(effects, (Trial){TRIAL_WRITES, variant, binding, NULL},
              "ptr @any");
  }
  for (uint32_t i = 0; i < binding->intrinsic->parameters.count; i++) {
    const Operand *operand = binding->arguments[i].operand;
    if (!operand || operand->type.kind != TYPE_POINTER)
      continue;
    const char *pointer = ir_argument(effects->arena, binding, i);
    if (operand->is_read)
      add_trial(effects, (Trial){TRIAL_READS, variant, binding, operand->name},
                pointer);
    if (operand->is_written)
      add_trial(effects, (Trial){TRIAL_WRITES, variant, binding, operand->name},
                pointer);
  }
}

// One binding stands for all of the intrinsic's that have the same effects.
static void add_intrinsic_trials(Effects *effects, const Intrinsic *intrinsic) {
  Strings tried = {0};
  VEC_EACH(const Binding *, binding, intrinsic->bindings) {
    const Variant *variant = binding->variant;
    if (effects_are_pure(variant->effects) ||
        !verify_covers(effects->check->verification, variant))
      continue;
    uint32_t count = tried.count;
    strings_add(effects->arena, &tried,
                variant_effects_text(effects->arena, variant));
    if (tried.count > count)
      add_binding_trials(effects, binding);
  }
}

static void add_trials(Effects *effects, Row *row) {
  const LlvmCheck *check = effects->check;
  buffer_line(&effects->module, "@any = external global i32");
  VEC_EACH(const Intrinsic *, intrinsic, check->shipped) {
    add_intrinsic_trials(effects, intrinsic);
  }
  VEC_EACH(const Intrinsic *, intrinsic, check->verification->intrinsics) {
    if (!check->installed || !check->generated)
      row_not_run(row, 1, NO_RECORDS);
    else if (!records_find(check->installed, intrinsic->name) &&
             records_find(check->generated, intrinsic->name))
      add_intrinsic_trials(effects, intrinsic);
  }
  VEC_EACH(const Variant *, variant, check->verification->variants) {
    if (variant->ir && variant->operands.count == 0 &&
        !effects_are_pure(variant->effects))
      add_trial(effects, (Trial){TRIAL_KEPT, variant, NULL, NULL}, NULL);
  }
}

// A letter for each instruction of the function that starts at `text`: c for a
// call, s for a store, l for a load, r for the return, and ? for any other.
static const char *instruction_letters(Arena *arena, const char *text) {
  const char *end = strstr(text, "\n}");
  Strings lines = text_split(
      arena, text_copy(arena, text, end ? (size_t)(end - text) : 0), '\n');
  Buffer letters = {.arena = arena};
  VEC_EACH(const char *, line, lines) {
    if (!text_starts_with(line, "  "))
      continue;
    if (strstr(line, " call "))
      buffer_putc(&letters, 'c');
    else if (strstr(line, " = load "))
      buffer_putc(&letters, 'l');
    else if (text_starts_with(line, "  store "))
      buffer_putc(&letters, 's');
    else
      buffer_putc(&letters, text_starts_with(line, "  ret ") ? 'r' : '?');
  }
  return buffer_text(&letters);
}

// Like two equal stores or copies, two such calls in a row are as good as one.
static bool is_idempotent(const Variant *variant) {
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    if (operand->is_read && operand->is_written)
      return false;
  }
  return (variant->effects & (EFFECT_WRITES | EFFECT_FENCE | EFFECT_STATE)) ==
         EFFECT_WRITES;
}

// What opt did that the effects forbid, or NULL.
static const char *harm_done(Arena *arena, const Trial *trial,
                             const char *letters) {
  const char *memory =
      trial->memory ? text_format(arena, " through '%s'", trial->memory) : "";
  if (text_equal(letters, "r") || (trial->binding && !strchr(letters, 'c')))
    return "deletes it";
  if (trial->kind == TRIAL_TWICE && !text_starts_with(letters, "cc") &&
      !is_idempotent(trial->variant))
    return "merges two calls of it";
  if (trial->kind == TRIAL_READS && !text_starts_with(letters, "scs"))
    return text_format(arena, "moves a store%s across it", memory);
  if (trial->kind == TRIAL_WRITES && !text_starts_with(letters, "scl"))
    return text_format(arena, "moves a load%s across it", memory);
  return NULL;
}

static void judge_trial(Effects *effects, Row *row, const Trial *trial,
                        const char *function, const Job *job) {
  Verification *verification = effects->check->verification;
  Arena *arena = effects->arena;
  const char *harm =
      harm_done(arena, trial, instruction_letters(arena, function));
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
  row->failed++;
  Diagnostic *diagnostic = report_error(
      verification->diagnostics,
      intrinsic ? intrinsic->span : trial->variant->form->syntax_span,
      "effects-lost", "'%s' has the effects `%s`, but opt -O2 %s",
      intrinsic ? intrinsic->name : trial->variant->ir,
      variant_effects_text(arena, trial->variant), harm);
  if (intrinsic)
    add_note(diagnostic, NO_SPAN,
             "strengthen its properties, or give them a `because`");
  verify_add_repeat(verification, diagnostic, job);
}

// Returns false if the output lacks a function.
static bool judge_trials(Effects *effects, Row *row, const Job *job) {
  const char *rest = job->out;
  VEC_EACH_REF(const Trial *, trial, effects->trials) {
    rest = strstr(rest, text_format(effects->arena, "@trial%u(", trial_index));
    if (!rest)
      return false;
    judge_trial(effects, row, trial, rest, job);
  }
  return true;
}

static void report_no_answer(Verification *verification, Row *row, size_t count,
                             const Job *job) {
  row_not_run(row, count, "opt failed");
  if (job->end != JOB_EXITED || !strstr(job->err, "error: ")) {
    verify_job_failure(verification, job, "optimising the calls");
    return;
  }
  Diagnostic *diagnostic =
      report(verification->diagnostics, SEVERITY_ERROR, NO_SPAN, "ir-refused",
             "opt refuses the IR of a variant");
  add_job_output(diagnostic, job);
  verify_add_repeat(verification, diagnostic, job);
}

void check_llvm_effects(LlvmCheck *check) {
  Verification *verification = check->verification;
  Arena *arena = verification->arena;
  const Tool *opt = toolchain_llvm_tool(verification->toolchain, "opt");
  Row *row = verify_row(verification, "effects", "trials", opt);
  Effects effects = {.check = check,
                     .arena = arena,
                     .module = {.arena = arena},
                     .declared = {.arena = arena}};
  add_trials(&effects, row);
  if (effects.trials.count == 0)
    return;
  if (!opt) {
    verify_missing_tool(verification, row, effects.trials.count, "opt");
    return;
  }
  const char *path = scratch_write(verification->scratch, "llvm/effects.ll",
                                   buffer_text(&effects.module));
  if (!path)
    return;
  // The target's alias analysis would drop the trials' stores to constant
  // spaces, whatever the call between them.
  Job *job = job_new(arena, opt->path, "-O2", "-mtriple=nvptx64",
                     "-aa-pipeline=basic-aa", "-S", path, NULL);
  verify_step(verification, "testing the effects");
  if (!run_job(&verification->runner, job) || !judge_trials(&effects, row, job))
    report_no_answer(verification, row, effects.trials.count, job);
}
