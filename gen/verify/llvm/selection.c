// Runs llvm-tblgen on the selection fragments, and pairs the patterns that it
// read with the bindings of the model.
#include "verify/llvm/selection.h"

#include "base/embedded.h"
#include "base/text.h"
#include "emit/td/values.h"
#include "verify/llvm/llvm.h"
#include "verify/llvm/selection_compare.h"
#include "llvm/pattern_index.h"

#include <inttypes.h>

#define FOLDER "llvm/selection"
#define STAND_IN_FOLDER "gen/emit/td/data/"

typedef struct SelectionCheck {
  Arena *arena;
  Verification *verification;
  Row *row;
  Comparer comparer;
} SelectionCheck;

static const char *write_stand_in_file(const Verification *verification,
                                       const char *name) {
  Arena *arena = verification->arena;
  return scratch_write(
      verification->scratch, text_format(arena, FOLDER "/%s", name),
      embedded_file(text_format(arena, STAND_IN_FOLDER "%s", name))->text);
}

// Returns the file to give llvm-tblgen, or NULL.
static const char *write_target(Verification *verification) {
  const char *includes = include_fragments(verification, "isel.td");
  if (!includes || !write_stand_in_file(verification, "standin.td") ||
      !scratch_write(verification->scratch, FOLDER "/NVPTXIntrinsics.td",
                     includes))
    return NULL;
  return write_stand_in_file(verification,
                             text_format(verification->arena, "standin-%s.td",
                                         verification->llvm->name));
}

// The start of the first line with an error or a warning, or NULL. A warning is
// how llvm-tblgen says that a pattern can never match.
static const char *find_complaint(const char *printed) {
  const char *at = strstr(printed, "error:");
  at = at ? at : strstr(printed, "warning:");
  while (at && at > printed && at[-1] != '\n')
    at--;
  return at;
}

static bool tblgen_accepted(Verification *verification, const Job *job) {
  const char *complaint = find_complaint(job->err);
  if (job_succeeded(job) && !complaint)
    return true;
  if (job->end != JOB_EXITED || !complaint) {
    verify_job_failure(verification, job, "reading the selection");
    return false;
  }
  Diagnostic *diagnostic = report(
      verification->diagnostics, SEVERITY_ERROR, NO_SPAN, "selection-refused",
      "llvm-tblgen %s refuses the selection on the stand-in target",
      job->words.items[1]);
  // A whole record may come first.
  Job shortened = *job;
  shortened.err = complaint;
  add_job_output(diagnostic, &shortened);
  verify_add_repeat(verification, diagnostic, job);
  return false;
}

// Returns the dump, or NULL if it reported a failure.
static json_t *run_tblgen(Verification *verification, const Tblgen *tblgen) {
  static const char *const actions[][2] = {{"--dump-json", "records.json"},
                                           {"-gen-dag-isel", "isel.inc"},
                                           {"-gen-asm-writer", "writer.inc"}};
  const char *target = write_target(verification);
  if (!target || !tblgen_prepare(tblgen))
    return NULL;
  Jobs jobs = {0};
  for (size_t i = 0; i < COUNT_OF(actions); i++) {
    Job *job = tblgen_job(
        tblgen, actions[i][0], target,
        scratch_path(verification->scratch, FOLDER "/%s", actions[i][1]));
    job->folder = scratch_path(verification->scratch, FOLDER);
    VEC_PUSH(verification->arena, &jobs, job);
  }
  verify_step(verification, "reading the selection");
  run_jobs(&verification->runner, jobs);
  VEC_EACH(const Job *, job, jobs) {
    if (!tblgen_accepted(verification, job))
      return NULL;
  }
  json_t *dump = json_load_file(
      scratch_path(verification->scratch, FOLDER "/%s", actions[0][1]), 0,
      NULL);
  if (!dump)
    verify_job_failure(verification, jobs.items[0], "writing JSON");
  return dump;
}

static void add_choice(Buffer *key, const char *name, const char *value) {
  buffer_printf(key, "%s%s %s", key->size ? ", " : " with ", name, value);
}

static void add_number(Buffer *key, const Parameter *parameter, int64_t value) {
  add_choice(key, parameter->name,
             text_format(key->arena, "= %" PRId64, value));
}

static void add_addrspace(Buffer *key, int addrspace) {
  if (addrspace != ANY_ADDRSPACE)
    add_choice(key, "a pointer in address space",
               text_format(key->arena, "%d", addrspace));
}

// What picks the binding among its intrinsic's, in words: " with flags = 4".
static const char *choice_of_binding(Arena *arena, const Binding *binding) {
  Buffer key = {.arena = arena};
  VEC_EACH_REF(const Parameter *, parameter, binding->intrinsic->parameters) {
    if (parameter->is_constant)
      add_number(&key, parameter,
                 sign_extended(parameter->type.scalar,
                               binding->arguments[parameter_index].constant));
  }
  add_addrspace(&key, overloaded_addrspace(binding));
  return buffer_text(&key);
}

static const char *choice_of_pattern(Arena *arena, const Intrinsic *intrinsic,
                                     const Pattern *pattern) {
  Buffer key = {.arena = arena};
  const Leaf *leaf = pattern->arguments.items;
  VEC_EACH_REF(const Parameter *, parameter, intrinsic->parameters) {
    if (parameter->is_constant && leaf->kind == LEAF_CONSTANT)
      add_number(&key, parameter, leaf->constant);
    else if (parameter->is_constant)
      add_choice(&key, "any", parameter->name);
    leaf += count_pattern_values(parameter, 1);
  }
  add_addrspace(&key, pattern->addrspace);
  return buffer_text(&key);
}

static bool has_right_shape(const Intrinsic *intrinsic,
                            const Pattern *pattern) {
  return pattern->is_node == intrinsic_needs_node(intrinsic) &&
         pattern->results.count ==
             count_pattern_values(intrinsic->results.items,
                                  intrinsic->results.count) &&
         pattern->arguments.count ==
             count_pattern_values(intrinsic->parameters.items,
                                  intrinsic->parameters.count);
}

// A binding, and what its patterns have shown so far.
typedef struct Outcome {
  const Binding *binding;
  const char *choice;
  bool has_pattern, has_failed;
} Outcome;

// Returns false for a pattern that selects none of the bindings.
static bool check_pattern(SelectionCheck *check, const Intrinsic *intrinsic,
                          const Pattern *pattern, const Map *outcomes) {
  Diagnostics *diagnostics = check->verification->diagnostics;
  if (!has_right_shape(intrinsic, pattern)) {
    add_pattern_place(
        report_error(diagnostics, intrinsic->span, "stray-pattern",
                     "a pattern of %s does not have its operands and results",
                     intrinsic->name),
        pattern);
    return false;
  }
  const char *choice = choice_of_pattern(check->arena, intrinsic, pattern);
  Outcome *outcome = map_get(outcomes, choice);
  if (!outcome) {
    add_pattern_place(
        report_error(diagnostics, intrinsic->span, "stray-pattern",
                     "a pattern selects %s%s, which the spec does not bind",
                     intrinsic->name, choice),
        pattern);
    return false;
  }
  outcome->has_pattern = true;
  if (verify_covers(check->verification, outcome->binding->variant))
    outcome->has_failed |=
        !pattern_agrees(&check->comparer, pattern, outcome->binding);
  return true;
}

static void count_outcome(SelectionCheck *check, const Outcome *outcome) {
  const Verification *verification = check->verification;
  const Binding *binding = outcome->binding;
  const Availability *availability = binding->variant->availability;
  if (!outcome->has_pattern)
    report_error(verification->diagnostics, binding->rule->span, "no-pattern",
                 "no pattern selects %s%s, so llc could not give `%s`",
                 binding->intrinsic->name, outcome->choice,
                 binding->variant->syntax);
  if (!outcome->has_pattern || outcome->has_failed)
    check->row->failed++;
  else if (llc_floor(&verification->model->isa, verification->llvm,
                     availability)
               .target)
    check->row->proven++;
  else
    row_out_of_reach(check->row, 1, "%s", availability->requirement);
}

static void check_intrinsic(SelectionCheck *check, const Intrinsic *intrinsic,
                            const Selectable *selectable) {
  Map by_choice = {.arena = check->arena};
  Outcome *outcomes =
      NEW_ARRAY(check->arena, Outcome, intrinsic->bindings.count);
  VEC_EACH(const Binding *, binding, intrinsic->bindings) {
    Outcome *outcome = &outcomes[binding_index];
    *outcome = (Outcome){.binding = binding,
                         .choice = choice_of_binding(check->arena, binding)};
    map_add(&by_choice, outcome->choice, outcome);
  }
  for (uint32_t i = 0; selectable && i < selectable->patterns.count; i++)
    if (!check_pattern(check, intrinsic, selectable->patterns.items[i],
                       &by_choice))
      check->row->failed++;
  for (uint32_t i = 0; i < intrinsic->bindings.count; i++)
    if (verify_covers(check->verification, outcomes[i].binding->variant))
      count_outcome(check, &outcomes[i]);
}

static size_t count_bindings(const Verification *verification) {
  size_t count = 0;
  VEC_EACH(const Variant *, variant, verification->variants) {
    count += variant->bindings.count;
  }
  return count;
}

// Only an instruction's own pattern is read, so a `Pat` could select anything.
static void refuse_separate_patterns(SelectionCheck *check,
                                     const json_t *dump) {
  const json_t *names =
      json_object_get(json_object_get(dump, "!instanceof"), "Pattern");
  if (json_array_size(names) == 0)
    return;
  const json_t *first =
      json_object_get(dump, json_string_value(json_array_get(names, 0)));
  const char *place =
      json_string_value(json_array_get(json_object_get(first, "!locs"), 0));
  check->row->failed += json_array_size(names);
  report(check->verification->diagnostics, SEVERITY_ERROR, NO_SPAN,
         "stray-pattern", "%s has a separate `Pat`, which cannot be checked",
         place ? place : "the selection");
}

// Returns false if it reported why there are none.
static bool read_patterns(SelectionCheck *check, Selectables *selectables) {
  Verification *verification = check->verification;
  const Llvm *llvm = toolchain_llvm(verification->toolchain);
  size_t count = count_bindings(verification);
  if (!check->row->tool || !llvm->include) {
    verify_missing_tool(verification, check->row, count,
                        check->row->tool ? INTRINSICS_TD : "llvm-tblgen");
    return false;
  }
  Tblgen tblgen = {
      .diagnostics = verification->diagnostics,
      .runner = &verification->runner,
      .program = check->row->tool->path,
      .include_folder = llvm->include,
      .overlay = scratch_path(verification->scratch, FOLDER "/overlay"),
      .declarations = include_fragments(verification, "intrinsics.td"),
      .omits_upstream = true};
  json_t *dump = tblgen.declarations ? run_tblgen(verification, &tblgen) : NULL;
  if (!dump) {
    check->row->failed += count;
    return false;
  }
  refuse_separate_patterns(check, dump);
  *selectables = selectables_of_dump(check->arena, dump);
  json_decref(dump);
  return true;
}

const char *verify_selection(Verification *verification) {
  Arena *arena = verification->arena;
  SelectionCheck check = {
      arena, verification,
      verify_row(verification, "selection", "patterns",
                 toolchain_llvm_tool(verification->toolchain, "llvm-tblgen")),
      (Comparer){verification, {.arena = arena}}};
  Selectables selectables;
  if (!read_patterns(&check, &selectables))
    return NULL;
  VEC_EACH(const Intrinsic *, intrinsic, verification->intrinsics) {
    check_intrinsic(&check, intrinsic,
                    map_get(&selectables.by_record, intrinsic->record));
  }
  const char *index = scratch_path(verification->scratch, FOLDER "/index");
  return index_write(verification->diagnostics, index, &selectables,
                     &verification->model->isa, verification->llvm)
             ? index
             : NULL;
}
