// ptxas is asked on which targets and PTX versions it accepts each instruction
// that llc printed. llc then compiles the same call just outside that set, at
// its edges, and ptxas checks what llc prints there. So each finding rests on
// llc's own output for the target that the finding names.
#include "audit/backend.h"

#include "audit/defects.h"
#include "base/text.h"
#include "model/mnemonic.h"
#include "survey/printed.h"
#include "survey/signature.h"
#include "verify/ptxas/search.h"

// One intrinsic, with the first call that shows each kind of defect.
typedef struct Examined {
  const Callee *callee;
  Defect defects[DEFECT_KIND_COUNT];
  bool has_legal_call;
  // The availabilities whose edges have already been planned.
  VEC(const Availability *) availabilities;
} Examined;

// A call as llc compiled it for one target and PTX version, while ptxas checks
// it.
typedef struct Specimen {
  Examined *examined;
  DefectKind kind; // The defect that it shows if ptxas rejects it.
  Defect defect;
  Search *search;
  LlcRun run;
  const Probe *probe;
} Specimen;

typedef VEC(Specimen *) Specimens;

typedef struct BackendAudit {
  LlvmSurvey *survey;
  Arena *arena;
  PtxasTrial trial;
  VEC(Examined) intrinsics;
} BackendAudit;

static void add_defect(Examined *examined, DefectKind kind, Defect defect) {
  if (!examined->defects[kind].call)
    examined->defects[kind] = defect;
}

// Returns the part of llc's output that ptxas should check, or NULL if there is
// none. Also sets the defect's instruction.
static Sample *sample_of_output(BackendAudit *audit, const char *ptx,
                                Defect *defect) {
  Arena pieces = {0};
  Printed printed = read_printed(&pieces, ptx);
  const PtxInstruction *instruction = printed_main_instruction(&printed);
  Sample *sample = NULL;
  if (instruction && printed.body) {
    Variant *variant = NEW(audit->arena, Variant);
    defect->instruction = instruction_text(audit->arena, instruction);
    *variant = (Variant){
        .mnemonic = text_concat(audit->arena, instruction->mnemonic, ""),
        .syntax = defect->instruction,
        .accepted = availability_of_clause(audit->survey->isa, (Clause){0})};
    sample = NEW(audit->arena, Sample);
    *sample = (Sample){.variant = variant,
                       .body = text_concat(audit->arena, printed.body, "")};
  }
  arena_release(&pieces);
  return sample;
}

// Only a rule with no exceptions gives a finding.
static void check_convergence(const BackendAudit *audit,
                              const Specimen *specimen, const char *mnemonic) {
  Defect defect = specimen->defect;
  VEC_EACH(EffectRule, rule, audit->survey->model->effect_rules) {
    defect.reason = rule.because;
    if (rule.effect == EFFECT_CONVERGENT && !rule.only_warns &&
        mnemonic_has_modifier(mnemonic, rule.modifier) &&
        !record_has(defect.call->record, PROPERTY_CONVERGENT))
      add_defect(specimen->examined, DEFECT_NOT_CONVERGENT, defect);
  }
}

static void collect_specimens(BackendAudit *audit, Examined *examined,
                              Specimens *specimens) {
  const Callee *callee = examined->callee;
  Calls calls = compiled_calls(audit->arena, callee);
  if (calls.count == 0) {
    const Call *first = callee->calls.items[0];
    add_defect(examined, DEFECT_NOT_SELECTABLE,
               (Defect){.call = first,
                        .pair = first->pair,
                        .reason = first->complaint});
  }
  VEC_EACH(const Call *, call, calls) {
    Specimen *specimen = NEW(audit->arena, Specimen);
    *specimen = (Specimen){.examined = examined,
                           .kind = DEFECT_ILLEGAL_PTX,
                           .defect = {.call = call, .pair = call->pair}};
    Sample *sample = sample_of_output(audit, call->ptx, &specimen->defect);
    if (!sample)
      continue;
    check_convergence(audit, specimen, sample->variant->mnemonic);
    specimen->search = search_new(&audit->trial, sample, false);
    VEC_PUSH(audit->arena, specimens, specimen);
  }
}

static bool both_know(const LlvmSurvey *survey, Clause pair) {
  return pair.ptx && assembler_knows(survey->assembler, pair.target, pair.ptx);
}

// Returns the newest PTX version that both llc and ptxas accept for the target,
// or version 0 if there is none.
static Clause newest_common_pair(const LlvmSurvey *survey,
                                 const Target *target) {
  Clause pair = {llc_version_below(survey->isa, &survey->llvm, target,
                                   survey->assembler->newest_ptx + 1U),
                 target};
  return both_know(survey, pair) ? pair : (Clause){0, target};
}

// Whether a neighbouring target has the instruction. The neighbours are the
// next target that llc knows on either side, and the next one of the same kind.
static bool borders_on(const LlvmSurvey *survey, const Availability *legal,
                       const Target *target) {
  for (int step = -1; step <= 1; step += 2) {
    bool is_next = true;
    for (int64_t i = (int64_t)target->index + step;
         i >= 0 && i < survey->isa->targets.count; i += step) {
      const Target *other = survey->isa->targets.items[i];
      if (!survey_newest_pair(survey, other).ptx)
        continue;
      if (legal->min_versions[i] && (is_next || other->kind == target->kind))
        return true;
      if (other->kind == target->kind)
        break;
      is_next = false;
    }
  }
  return false;
}

static bool is_first_of_clause(const LlvmSurvey *survey,
                               const Availability *legal,
                               const Target *target) {
  VEC_EACH(Clause, clause, legal->clauses) {
    if (target == llc_minimum(survey->isa, &survey->llvm,
                              availability_of_clause(survey->isa, clause))
                      .target)
      return true;
  }
  return false;
}

static void add_edge(BackendAudit *audit, const Specimen *origin,
                     DefectKind kind, Clause pair, Specimens *edges) {
  if (!both_know(audit->survey, pair) ||
      availability_allows(origin->defect.legal, pair.target, pair.ptx))
    return;
  Specimen *edge = NEW(audit->arena, Specimen);
  *edge =
      (Specimen){.examined = origin->examined,
                 .kind = kind,
                 .defect = origin->defect,
                 .run = {.module = origin->defect.call->module, .pair = pair}};
  edge->defect.pair = pair;
  VEC_PUSH(audit->arena, edges, edge);
}

// One call represents all the calls of the intrinsic that ptxas accepts on the
// same targets and PTX versions.
static void plan_edges(BackendAudit *audit, const Specimen *specimen,
                       Specimens *edges) {
  const LlvmSurvey *survey = audit->survey;
  const Availability *legal = specimen->defect.legal;
  VEC_EACH(const Availability *, planned, specimen->examined->availabilities) {
    if (planned == legal)
      return;
  }
  VEC_PUSH(audit->arena, &specimen->examined->availabilities, legal);
  VEC_EACH(const Target *, target, survey->isa->targets) {
    PtxVersion minimum = legal->min_versions[target->index];
    Clause newest = newest_common_pair(survey, target);
    if (!minimum && borders_on(survey, legal, target))
      add_edge(audit, specimen, DEFECT_TARGET_LACKS, newest, edges);
    if (legal->ends[target->index])
      add_edge(audit, specimen, DEFECT_VERSION_LACKS, newest, edges);
    if (minimum && is_first_of_clause(survey, legal, target))
      add_edge(audit, specimen, DEFECT_VERSION_LACKS,
               (Clause){llc_version_below(survey->isa, &survey->llvm, target,
                                          minimum),
                        target},
               edges);
  }
}

static void ask_ptxas(BackendAudit *audit, Specimen *specimen, Sample *sample,
                      bool is_assembled) {
  Clause pair = specimen->defect.pair;
  specimen->probe =
      trial_ask(&audit->trial, (Probe){.sample = sample,
                                       .target = pair.target,
                                       .ptx = pair.ptx,
                                       .is_assembled = is_assembled});
}

// Whether the call passes something that no user may pass: a constant that no
// Range declares to be valid, or an overloaded pointer into a space that has no
// `cvta` to generic addresses.
static bool is_far_fetched(const BackendAudit *audit, const Call *call) {
  VEC_EACH(CallValue, value, call->parameters) {
    Type type = {0};
    if (value.is_constant && !text_equal(value.ir_type, "i1") &&
        !record_range(audit->arena, call->record, ON_PARAMETER, value_index))
      return true;
    if (is_overloaded_type(call->record->parameters.items[value_index]) &&
        type_of_ir(audit->arena, audit->survey->isa, value.ir_type, &type) &&
        type.space && !type.space->cvta)
      return true;
  }
  return false;
}

static void add_refusals(const BackendAudit *audit, Specimens specimens) {
  VEC_EACH(Specimen *, specimen, specimens) {
    bool is_edge = specimen->run.module != NULL;
    if (!specimen->probe || !specimen->probe->refusal ||
        (!is_edge && specimen->examined->has_legal_call &&
         is_far_fetched(audit, specimen->defect.call)))
      continue;
    specimen->defect.reason = specimen->probe->refusal;
    add_defect(specimen->examined, specimen->kind, specimen->defect);
  }
}

// ptxas's front end accepts some code that ptxas cannot compile, so whatever it
// accepts is also assembled.
static bool check_legality(BackendAudit *audit, Specimens specimens,
                           Specimens *edges) {
  Searches searches = {0};
  VEC_EACH(const Specimen *, specimen, specimens) {
    VEC_PUSH(audit->arena, &searches, specimen->search);
  }
  if (!finish_searches(&audit->trial, searches))
    return false;
  VEC_EACH(Specimen *, specimen, specimens) {
    Clause pair = specimen->defect.pair;
    specimen->probe = search_refusal(&audit->trial, specimen->search);
    if (specimen->probe)
      continue;
    specimen->kind = DEFECT_NOT_ASSEMBLED;
    specimen->examined->has_legal_call = true;
    specimen->defect.legal = search_result(&audit->trial, specimen->search);
    plan_edges(audit, specimen, edges);
    if (availability_allows(specimen->defect.legal, pair.target, pair.ptx))
      ask_ptxas(audit, specimen, specimen->search->sample, true);
    else
      add_edge(audit, specimen,
               specimen->defect.legal->min_versions[pair.target->index]
                   ? DEFECT_VERSION_LACKS
                   : DEFECT_TARGET_LACKS,
               pair, edges);
  }
  if (!trial_answer(&audit->trial, "assembling"))
    return false;
  add_refusals(audit, specimens);
  return true;
}

static bool check_edges(BackendAudit *audit, Specimens edges) {
  LlcRuns runs = {0};
  VEC_EACH(Specimen *, edge, edges) {
    VEC_PUSH(audit->arena, &runs, &edge->run);
  }
  if (!survey_run_llc(audit->survey, runs, "compiling where PTX lacks them"))
    return false;
  VEC_EACH(Specimen *, edge, edges) {
    Sample *sample =
        edge->run.ending == 0
            ? sample_of_output(audit, edge->run.text, &edge->defect)
            : NULL;
    if (sample)
      ask_ptxas(audit, edge, sample, false);
  }
  if (!trial_answer(&audit->trial, "reading what llc printed there"))
    return false;
  add_refusals(audit, edges);
  return true;
}

static size_t write_findings(BackendAudit *audit, Buffer *out) {
  size_t total = 0;
  Strings counts = {0};
  for (DefectKind kind = 0; kind < DEFECT_KIND_COUNT; kind++) {
    size_t count = 0;
    VEC_EACH_REF(const Examined *, examined, audit->intrinsics) {
      if (!examined->defects[kind].call)
        continue;
      write_defect(out, audit->survey, kind, &examined->defects[kind]);
      count++;
    }
    VEC_PUSH(audit->arena, &counts,
             text_format(audit->arena, "%zu %s", count, defect_name(kind)));
    total += count;
  }
  const LlvmSurvey *survey = audit->survey;
  add_note(
      report(survey->diagnostics, SEVERITY_NOTE, NO_SPAN, "audit-summary",
             "%zu finding%s in %u intrinsic%s of llc %s, judged by ptxas %s",
             total, plural(total), audit->intrinsics.count,
             plural(audit->intrinsics.count), survey->llc.tool->version,
             survey->assembler->ptxas->version),
      NO_SPAN, "%s", text_join(audit->arena, counts, ", "));
  return total;
}

static bool examine(BackendAudit *audit) {
  Callees callees = {0};
  if (!trial_can_refuse(&audit->trial) ||
      !call_intrinsics(audit->survey, &callees))
    return false;
  VEC_EACH_REF(const Callee *, callee, callees) {
    if (callee->obstacle)
      report(audit->survey->diagnostics, SEVERITY_WARNING, NO_SPAN,
             "not-called", "%s is not checked: %s", callee->record->name,
             callee->obstacle);
    else
      VEC_PUSH(audit->arena, &audit->intrinsics, (Examined){.callee = callee});
  }
  Specimens specimens = {0};
  Specimens edges = {0};
  VEC_EACH_REF(Examined *, examined, audit->intrinsics) {
    collect_specimens(audit, examined, &specimens);
  }
  return check_legality(audit, specimens, &edges) && check_edges(audit, edges);
}

size_t audit_backend(Diagnostics *diagnostics, const Model *model,
                     SurveyOptions options, Buffer *out) {
  LlvmSurvey *survey = survey_open(diagnostics, model, options);
  if (!survey)
    return 0;
  BackendAudit audit = {.survey = survey,
                        .arena = survey->arena,
                        .trial = trial_new(&survey->verification,
                                           survey->assembler, survey->arena)};
  size_t count = examine(&audit) ? write_findings(&audit, out) : 0;
  survey_close(survey);
  return count;
}
