// No target has every instruction, so the calls are tried in rounds, one target
// per round, until llc compiles them.
#include "survey/calls.h"

#include "base/text.h"
#include "survey/modules.h"
#include "survey/signature.h"

enum { MOST_CALLS = 1024 }; // Per intrinsic.

typedef VEC(int64_t) Numbers;

// Without a Range, the guesses show whether llc prints the value or uses it to
// choose an instruction. The last guess is the size that some instructions
// require.
static Numbers numbers_to_try(Arena *arena, const Record *record,
                              uint32_t parameter) {
  static const int64_t guesses[] = {0, 1, 2, 128};
  static const IntegerSet both = {.low = 0, .high = 1, .step = 1};
  const IntegerSet *range =
      record_range(arena, record, ON_PARAMETER, parameter);
  if (!range && text_equal(record->parameters.items[parameter], "i1"))
    range = &both;
  Numbers numbers = {0};
  for (size_t i = 0; !range && i < COUNT_OF(guesses); i++)
    VEC_PUSH(arena, &numbers, guesses[i]);
  if (!range)
    return numbers;
  uint64_t span = (uint64_t)range->high - (uint64_t)range->low;
  for (uint64_t i = 0; i < (span < FEW_VALUES ? span : 1); i++)
    VEC_PUSH(arena, &numbers, range->low + (int64_t)i);
  VEC_PUSH(arena, &numbers, range->high);
  return numbers;
}

// `at` counts the results and then the parameters.
static CallValues choices_at(const LlvmSurvey *survey, const Record *record,
                             uint32_t at) {
  Arena *arena = survey->arena;
  CallValues choices = {0};
  uint32_t parameter = at - record->results.count;
  bool is_result = at < record->results.count;
  Strings types =
      overload_choices(arena, survey->isa, record_type_at(record, at));
  bool is_constant =
      !is_result &&
      record_has(record, text_format(arena, PROPERTY_IMM_ARG "<ArgIndex<%u>>",
                                     parameter));
  Numbers numbers =
      is_constant ? numbers_to_try(arena, record, parameter) : (Numbers){0};
  VEC_EACH(const char *, each, types) {
    if (!is_constant)
      VEC_PUSH(arena, &choices, (CallValue){.ir_type = each});
    VEC_EACH(int64_t, number, numbers) {
      VEC_PUSH(arena, &choices, (CallValue){each, true, number});
    }
  }
  return choices;
}

static void resolve_matches(Arena *arena, const Record *record,
                            CallValues values) {
  Strings overloads = {0};
  VEC_EACH(CallValue, value, values) {
    if (is_overloaded_type(record_type_at(record, value_index)))
      VEC_PUSH(arena, &overloads, value.ir_type);
  }
  VEC_EACH_REF(CallValue *, value, values) {
    int matched = matched_overload(value->ir_type);
    if (matched >= 0 && (uint32_t)matched < overloads.count)
      value->ir_type = overloads.items[matched];
  }
}

// Returns the call with that index in the Cartesian product of the choices. The
// last choice varies fastest.
static Call *call_numbered(Arena *arena, const Record *record,
                           const CallValues *choices, size_t number) {
  uint32_t results = record->results.count;
  uint32_t count = results + record->parameters.count;
  CallValue *values = NEW_ARRAY(arena, CallValue, count + 1);
  for (uint32_t at = count; at-- > 0; number /= choices[at].count)
    values[at] = choices[at].items[number % choices[at].count];
  resolve_matches(arena, record, (CallValues){values, count, count});
  Call *call = NEW(arena, Call);
  *call = (Call){
      .record = record,
      .results = {values, results, results},
      .parameters = {values + results, count - results, count - results}};
  return call;
}

static bool add_call(LlvmSurvey *survey, Callee *callee, Call *call) {
  Arena pieces = {0};
  const char *unknown = call_unknown_type(survey->arena, survey->isa, call);
  if (unknown) {
    callee->obstacle = text_format(
        survey->arena, "no register holds a value of the type %s", unknown);
    return true;
  }
  call->module =
      llc_write_module(&survey->llc, marked_module(&pieces, survey->isa, call));
  arena_release(&pieces);
  VEC_PUSH(survey->arena, &callee->calls, call);
  return call->module != NULL;
}

static bool plan_calls(LlvmSurvey *survey, Callee *callee) {
  const Record *record = callee->record;
  uint32_t count = record->results.count + record->parameters.count;
  CallValues *choices = NEW_ARRAY(survey->arena, CallValues, count + 1);
  size_t total = 1;
  for (uint32_t at = 0; at < count && total <= MOST_CALLS; at++) {
    choices[at] = choices_at(survey, record, at);
    total *= choices[at].count;
  }
  if (total == 0 || total > MOST_CALLS)
    callee->obstacle = text_format(
        survey->arena,
        "its constants and overloads have no combination, or more than %d",
        MOST_CALLS);
  for (size_t i = 0; !callee->obstacle && i < total; i++)
    if (!add_call(survey, callee,
                  call_numbered(survey->arena, record, choices, i)))
      return false;
  return true;
}

Calls compiled_calls(Arena *arena, const Callee *callee) {
  Calls calls = {0};
  VEC_EACH(Call *, call, callee->calls) {
    if (call->ptx)
      VEC_PUSH(arena, &calls, call);
  }
  return calls;
}

static bool have_same_constants(const Call *a, const Call *b) {
  VEC_EACH(CallValue, value, a->parameters) {
    if (value.number != b->parameters.items[value_index].number)
      return false;
  }
  return true;
}

// Whether the call is still worth trying on the target. Most overloads are
// selected nowhere, and trying each on every target would take most of the
// time. So the search ends with the first target that selects any overload with
// the same constants or, among the plain targets, any call at all.
static bool is_open(const Call *call, Calls compiled, const Target *target) {
  VEC_EACH(const Call *, other, compiled) {
    if (target->kind != TARGET_ARCH || have_same_constants(call, other))
      return false;
  }
  return true;
}

static void take_answer(Arena *arena, Call *call, const LlcRun *run) {
  if (run->ending == 0) {
    call->pair = run->pair;
    call->ptx = run->text;
    return;
  }
  if (call->complaint)
    return;
  const char *complaint = llc_complaint(arena, run->text);
  call->pair = run->pair;
  call->complaint = complaint ? complaint : "llc crashes";
}

static bool run_round(LlvmSurvey *survey, Callees callees, Clause pair) {
  Arena *arena = survey->arena;
  LlcRuns runs = {0};
  Calls asked = {0};
  VEC_EACH_REF(const Callee *, callee, callees) {
    Calls compiled = compiled_calls(arena, callee);
    VEC_EACH(Call *, call, callee->calls) {
      if (!is_open(call, compiled, pair.target))
        continue;
      LlcRun *run = NEW(arena, LlcRun);
      *run = (LlcRun){.module = call->module, .pair = pair};
      VEC_PUSH(arena, &runs, run);
      VEC_PUSH(arena, &asked, call);
    }
  }
  if (!survey_run_llc(survey, runs,
                      text_concat(arena, "compiling for ", pair.target->name)))
    return false;
  VEC_EACH(Call *, call, asked) {
    take_answer(arena, call, runs.items[call_index]);
  }
  return true;
}

// Tries the newest target first. The `f` targets need no round, since they have
// nothing that their `a` targets lack.
static bool run_rounds(LlvmSurvey *survey, Callees callees, TargetKind kind) {
  for (uint32_t i = survey->isa->targets.count; i-- > 0;) {
    Clause pair = survey_newest_pair(survey, survey->isa->targets.items[i]);
    if (pair.target->kind == kind && pair.ptx &&
        !run_round(survey, callees, pair))
      return false;
  }
  return true;
}

static bool has_pointer(const Call *call) {
  VEC_EACH(CallValue, value, call->parameters) {
    if (text_starts_with(value.ir_type, "ptr"))
      return true;
  }
  return false;
}

// A few intrinsics take only the address of a variable.
static bool add_calls_with_symbols(LlvmSurvey *survey, Callee *callee) {
  if (compiled_calls(survey->arena, callee).count > 0)
    return true;
  for (uint32_t i = 0, count = callee->calls.count; i < count; i++) {
    const Call *plain = callee->calls.items[i];
    Call *call = NEW(survey->arena, Call);
    *call = (Call){.record = plain->record,
                   .results = plain->results,
                   .parameters = plain->parameters,
                   .passes_symbols = true};
    if (has_pointer(call) && !add_call(survey, callee, call))
      return false;
  }
  return true;
}

// Detects an intrinsic whose calls are all invalid IR. llc's errors then say
// nothing about instruction selection.
static void check_validity(Arena *arena, Callee *callee) {
  VEC_EACH(const Call *, call, callee->calls) {
    if (call->ptx || !(strstr(call->complaint, "<stdin>") ||
                       strstr(call->complaint, call->module)))
      return;
  }
  if (callee->calls.count > 0)
    callee->obstacle =
        text_concat(arena, "llc rejects every call of it as invalid IR: ",
                    callee->calls.items[0]->complaint);
}

bool call_intrinsics(LlvmSurvey *survey, Callees *callees) {
  VEC_EACH(const Record *, record, survey->records) {
    VEC_PUSH(survey->arena, callees, (Callee){.record = record});
    if (!plan_calls(survey, &VEC_LAST(*callees)))
      return false;
  }
  // The oldest target and PTX version have the instructions that PTX later
  // removed.
  Clause oldest = llc_minimum(survey->isa, &survey->llvm,
                              availability_of_clause(survey->isa, (Clause){0}));
  if (!run_rounds(survey, *callees, TARGET_ARCH) ||
      !run_rounds(survey, *callees, TARGET_PLAIN))
    return false;
  VEC_EACH_REF(Callee *, callee, *callees) {
    if (!add_calls_with_symbols(survey, callee))
      return false;
  }
  if (!run_round(survey, *callees, oldest))
    return false;
  VEC_EACH_REF(Callee *, callee, *callees) {
    check_validity(survey->arena, callee);
  }
  return true;
}
