// Finds the minimum PTX version and target of each spelling. The spellings are
// compiled as a spec with no `requires`, and go through the ptxas check of
// `verify`, so the draft says exactly what that check will later find.
#include "draft/steps.h"

#include "base/text.h"
#include "compile/compile.h"
#include "draft/form.h"
#include "verify/ptxas/trial.h"

#include <inttypes.h>

enum { MOST_VALUES = 512 }; // The largest range in which every value is tried.

// One immediate, and a probe for each value that it might have.
typedef struct ValueTrial {
  Spelling *spelling;
  uint32_t operand;
  VEC(int64_t) values;
  Probes probes;
} ValueTrial;

// A spec with one variant per spelling, and the state of the ptxas check on it.
typedef struct FlatSpec {
  Spellings spellings;
  const Model *model;
  Verification verification;
  Arena slice;
  PtxasTrial trial;
} FlatSpec;

static bool open_flat_spec(Draft *draft, FlatSpec *flat, Spellings spellings) {
  LlvmSurvey *survey = draft->survey;
  Buffer text = {.arena = draft->arena};
  VEC_EACH(Spelling *, spelling, spellings) {
    write_lone_form(&text, draft->isa, spelling, NULL, spelling_index);
  }
  Diagnostics own = {.arena = draft->arena};
  *flat = (FlatSpec){.spellings = spellings,
                     .model = compile_text(&own, "draft" SPEC_EXTENSION,
                                           buffer_text(&text), text.size),
                     .verification = survey->verification};
  if (!flat->model) {
    diagnostics_append(survey->diagnostics, &own);
    return false;
  }
  flat->verification.model = flat->model;
  flat->trial = trial_new(&flat->verification, survey->assembler, &flat->slice);
  return true;
}

// Without a range, the candidates are the sizes that an instruction may
// require, followed by the type's lowest value.
static void choose_values(Arena *arena, ValueTrial *trial, const Type *type) {
  const IntegerSet *range = type->values;
  if (range && (uint64_t)range->high - (uint64_t)range->low < MOST_VALUES) {
    for (int64_t value = range->low; value <= range->high; value++)
      VEC_PUSH(arena, &trial->values, value);
  } else if (!range) {
    VEC_PUSH(arena, &trial->values, 0);
    for (int bit = 0; bit < type->scalar->bits - 1 && bit < 31; bit++)
      VEC_PUSH(arena, &trial->values, (int64_t)1 << bit);
    VEC_PUSH(arena, &trial->values, INT64_MIN >> (64 - type->scalar->bits));
  }
}

static ValueTrial ask_values(FlatSpec *flat, uint32_t row, uint32_t index) {
  PtxasTrial *ptxas = &flat->trial;
  const Variant *variant = flat->model->variants.items[row];
  const Operand *operand = &variant->operands.items[index];
  ValueTrial trial = {.spelling = flat->spellings.items[row], .operand = index};
  Clause pair = trial.spelling->usages.items[0]->call->pair;
  if (ptxas->assembler->archs[pair.target->index])
    choose_values(ptxas->arena, &trial, &operand->type);
  VEC_EACH(int64_t, value, trial.values) {
    Sample *sample = NEW(ptxas->arena, Sample);
    *sample = sample_of(ptxas->arena, variant, operand,
                        text_format(ptxas->arena, "%" PRId64, value));
    VEC_PUSH(
        ptxas->arena, &trial.probes,
        trial_ask(
            ptxas,
            (Probe){.sample = sample,
                    .target = ptxas->isa->targets.items[pair.target->index],
                    .ptx = ptxas->newest}));
  }
  return trial;
}

// The values are left alone if ptxas accepted none of them, or rejected an end
// of the Range that the record must keep. The search for the minimum version
// and target then reports the problem.
static void narrow_values(Arena *arena, ValueTrial trial) {
  uint32_t count = 0;
  VEC_EACH(const Probe *, probe, trial.probes) {
    if (!probe->refusal)
      trial.values.items[count++] = trial.values.items[probe_index];
  }
  if (count == 0 || count == trial.values.count)
    return;
  Type *type = &trial.spelling->variant.operands.items[trial.operand].type;
  const IntegerSet *taken = integer_set_of(arena, trial.values.items, count);
  if (!type->values && count + 1 == trial.values.count &&
      VEC_LAST(trial.probes)->refusal) {
    IntegerSet *natural = NEW(arena, IntegerSet);
    *natural = (IntegerSet){.high = (2 * taken->high) - 1, .step = 1};
    taken = natural;
  }
  if (type->values &&
      (taken->low != type->values->low || taken->high != type->values->high))
    return;
  type->values = taken;
  VEC_EACH(const Usage *, usage, trial.spelling->usages) {
    usage->subject->is_checked = false;
  }
}

static bool has_immediate(const Spelling *spelling) {
  VEC_EACH_REF(const Operand *, operand, spelling->variant.operands) {
    if (operand->type.kind == TYPE_IMMEDIATE)
      return true;
  }
  return false;
}

static bool narrow_immediates(Draft *draft, Spellings all) {
  Spellings spellings = {0};
  VEC_EACH(Spelling *, spelling, all) {
    if (has_immediate(spelling))
      VEC_PUSH(draft->arena, &spellings, spelling);
  }
  FlatSpec flat;
  if (!open_flat_spec(draft, &flat, spellings))
    return false;
  VEC(ValueTrial) trials = {0};
  VEC_EACH(const Spelling *, spelling, spellings) {
    VEC_EACH_REF(const Operand *, operand, spelling->variant.operands) {
      if (operand->type.kind == TYPE_IMMEDIATE)
        VEC_PUSH(draft->arena, &trials,
                 ask_values(&flat, spelling_index, operand_index));
    }
  }
  bool is_working = trial_can_refuse(&flat.trial) &&
                    trial_answer(&flat.trial, "trying the immediates");
  VEC_EACH(ValueTrial, trial, trials) {
    if (is_working)
      narrow_values(draft->arena, trial);
  }
  arena_release(&flat.slice);
  return is_working;
}

// Returns NULL if ptxas accepts the spelling on some target, with every value.
static const Probe *refusal_of(const PtxasFinding *finding) {
  if (finding->faults[FAULT_IMMEDIATE])
    return finding->faults[FAULT_IMMEDIATE];
  if (finding->measured)
    return NULL;
  return finding->faults[FAULT_SPELLING] ? finding->faults[FAULT_SPELLING]
                                         : finding->faults[FAULT_ASSEMBLY];
}

static void take_finding(const Draft *draft, Spelling *spelling,
                         const PtxasFinding *finding) {
  Arena *arena = draft->arena;
  const Probe *refused = refusal_of(finding);
  if (!refused) {
    spelling->variant.syntax = finding->variant->syntax;
    spelling->variant.availability = availability_of_ranges(
        draft->isa, finding->measured->min_versions, finding->measured->ends);
    return;
  }
  const char *place =
      finding->faults[FAULT_IMMEDIATE]
          ? text_format(arena, " on %s for some values of %s",
                        refused->target->name, finding->blamed->name)
          : "";
  const char *reason =
      text_format(arena, "llc prints `%s`, which ptxas refuses%s: %s",
                  finding->variant->syntax, place,
                  text_replace(arena, refused->refusal, "\n", "; "));
  while (spelling->usages.count > 0)
    drop_usage(VEC_LAST(spelling->usages), reason);
}

bool measure_with_ptxas(Draft *draft) {
  Spellings spellings = spellings_in_use(draft);
  FlatSpec flat;
  if (!narrow_immediates(draft, spellings) ||
      !open_flat_spec(draft, &flat, spellings))
    return false;
  PtxasFindings findings = {0};
  VEC_EACH(const Variant *, variant, flat.model->variants) {
    PtxasFinding *finding = NEW(draft->arena, PtxasFinding);
    finding->variant = finding->spelling = variant;
    VEC_PUSH(draft->arena, &findings, finding);
  }
  bool is_working = try_claims(&flat.trial, findings);
  arena_release(&flat.slice);
  if (!is_working)
    return false;
  VEC_EACH(const PtxasFinding *, finding, findings) {
    take_finding(draft, spellings.items[finding_index], finding);
  }
  return true;
}
