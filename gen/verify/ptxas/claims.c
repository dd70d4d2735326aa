// Tests what the spec claims about each spelling on each target. Where a claim
// fails, it searches for the PTX versions that ptxas does accept, so that the
// report can give the right requirement.
#include "verify/ptxas/search.h"

// Spellings are checked in slices, so that memory does not grow with them.
enum { SPELLINGS_PER_SLICE = 8192 };

// The probes that test one claim of the spec.
typedef struct Claim {
  ReportRow *row;     // Its kind: accept, reject or assemble.
  ReportRow *counter; // The row that counts it: `row`, or NVRTC's.
  Probes probes;      // The first is of the first sample.
  bool is_legal;
} Claim;

typedef struct ClaimSubject {
  PtxasFinding *finding;
  const Availability *stated; // Where the spec says that ptxas takes it.
  Samples samples;
  VEC(Claim) claims;
  Search *search; // NULL if all its claims hold.
  // Assembles it at the minimum target and version that the search found.
  const Probe *assembly;
} ClaimSubject;

typedef VEC(ClaimSubject) ClaimSubjects;

static const Target *oldest_target(const PtxasTrial *trial,
                                   const Availability *availability) {
  return availability_minimum(trial->isa, availability).target;
}

// ptxas cannot even parse some of the variants that are too new for it, and
// each of those costs a process. Its refusals prove nothing, so it only gets a
// sample, in case the spec's version is too high.
static bool is_spared_ptxas(const PtxasTrial *trial,
                            const ClaimSubject *subject) {
  VEC_EACH(Clause, clause, subject->stated->clauses) {
    if (!clause_is_past_ptxas(trial, clause))
      return false;
  }
  return !subject->finding->is_in_sample;
}

static void add_claim(PtxasTrial *trial, ClaimSubject *subject, ReportRow *row,
                      const Target *target, PtxVersion ptx) {
  const Assembler *judge =
      prober_judge(&trial->prober, subject->finding->spelling, target, ptx);
  Claim claim = {.row = row,
                 .counter =
                     judge && judge == trial->prober.nvrtc ? trial->nvrtc : row,
                 .is_legal = row != trial->reject};
  bool wants_minor =
      subject->finding->is_in_sample ||
      (row == trial->accept && target == oldest_target(trial, subject->stated));
  VEC_EACH_REF(Sample *, sample, subject->samples) {
    if (sample_index > 0 &&
        (!claim.is_legal || (sample->is_minor && !wants_minor)))
      continue;
    if (!judge && !trial->assembler->archs[target->index])
      row_out_of_reach(row, 1, "%s", target->name);
    else if (!judge)
      row_out_of_reach(row, 1, "PTX " PTX_FORMAT, PTX_PARTS(ptx));
    else if (judge == trial->assembler && is_spared_ptxas(trial, subject))
      row_out_of_reach(row, 1, "variants of '%s'",
                       subject->finding->variant->form->name);
    else
      VEC_PUSH(trial->arena, &claim.probes,
               trial_ask(trial, (Probe){.sample = sample,
                                        .target = target,
                                        .ptx = ptx,
                                        .is_assembled = row == trial->assemble,
                                        .is_likely = claim.is_legal}));
  }
  if (claim.probes.count > 0)
    VEC_PUSH(trial->arena, &subject->claims, claim);
}

// Returns the PTX version at which a target that lacks the variant must reject
// it.
static PtxVersion last_judged(const PtxasTrial *trial,
                              const ClaimSubject *subject,
                              const Target *target) {
  return later_version(
      trial->newest,
      trial_nvrtc_version(trial, subject->finding->spelling, target));
}

static void add_refusals_on(PtxasTrial *trial, ClaimSubject *subject,
                            const Target *target) {
  add_claim(trial, subject, trial->reject, target,
            last_judged(trial, subject, target));
  if (subject->stated->withdrawn && target->first_ptx < trial->newest)
    add_claim(trial, subject, trial->reject, target, target->first_ptx);
}

static void add_claims_on(PtxasTrial *trial, ClaimSubject *subject,
                          const Target *target) {
  const Availability *stated = subject->stated;
  PtxVersion minimum = stated->min_versions[target->index];
  PtxVersion end = stated->ends[target->index];
  if (!minimum) {
    add_refusals_on(trial, subject, target);
    return;
  }
  add_claim(trial, subject, trial->accept, target, minimum);
  if (minimum > target->first_ptx)
    add_claim(trial, subject, trial->reject, target,
              isa_version_before(trial->isa, minimum));
  bool is_in_depth =
      trial->verification->options->is_exhaustive ||
      target == oldest_target(trial, stated) ||
      target == oldest_target(trial, subject->finding->spelling->availability);
  // NVRTC cannot be told to use the minimum PTX version, so it tries its own
  // version instead.
  bool is_past_ptxas = minimum > trial->newest;
  PtxVersion last = trial->newest;
  if (end)
    last = availability_last(trial->isa, stated, target);
  else if (is_past_ptxas)
    last = last_judged(trial, subject, target);
  if (minimum < last && (is_in_depth || stated->withdrawn || is_past_ptxas))
    add_claim(trial, subject, trial->accept, target, last);
  if (end)
    add_claim(trial, subject, trial->reject, target, end);
  if (end && end < trial->newest)
    add_claim(trial, subject, trial->reject, target, trial->newest);
  if (is_in_depth)
    add_claim(trial, subject, trial->assemble, target,
              is_past_ptxas ? later_version(minimum, last) : minimum);
}

// Whether a clause of the requirement starts at the target, or the oldest one
// starts just after it.
static bool is_edge(const PtxasTrial *trial, const ClaimSubject *subject,
                    const Target *target) {
  const Target *oldest = oldest_target(trial, subject->stated);
  if (!oldest || target == oldest || target->index + 1 == oldest->index ||
      target == oldest_target(trial, subject->finding->spelling->availability))
    return true;
  VEC_EACH(Clause, clause, subject->stated->clauses) {
    if (clause.target == target)
      return true;
  }
  return false;
}

static void start_subject(PtxasTrial *trial, ClaimSubject *subject,
                          PtxasFinding *finding) {
  *subject =
      (ClaimSubject){.finding = finding, .stated = finding->spelling->accepted};
  // An option does not change the operands, so it needs only one sample.
  if (finding->pick.count > 0)
    VEC_PUSH(trial->arena, &subject->samples,
             sample_of(trial->arena, finding->spelling, NULL, NULL));
  else
    subject->samples = samples_of(trial->arena, finding->spelling);
  VEC_EACH(const Target *, target, trial->isa->targets) {
    if (!finding->is_at_edges || is_edge(trial, subject, target))
      add_claims_on(trial, subject, target);
  }
}

// Uses one module to find the spellings that cannot be parsed. Otherwise each
// of them would force a rerun of every module that contains it.
static bool find_syntax_errors(PtxasTrial *trial, ClaimSubjects subjects) {
  Probes probes = {0};
  VEC_EACH(ClaimSubject, subject, subjects) {
    if (is_spared_ptxas(trial, &subject))
      continue;
    VEC_EACH_REF(Sample *, sample, subject.samples) {
      Probe *probe = NEW(trial->arena, Probe);
      *probe = (Probe){
          .sample = sample, .target = trial->latest, .ptx = trial->newest};
      VEC_PUSH(trial->arena, &probes, probe);
    }
  }
  return run_probes(&trial->prober, probes, "reading the spellings");
}

static void add_fault(const PtxasTrial *trial, PtxasFinding *finding,
                      FaultKind kind, const Probe *probe) {
  if (!finding->faults[kind])
    finding->faults[kind] = trial_keep(trial, probe);
}

// Whether ptxas's front end accepted the spelling on this target at its minimum
// PTX version.
static bool was_parsed(const PtxasTrial *trial, const ClaimSubject *subject,
                       const Target *target) {
  VEC_EACH(Claim, claim, subject->claims) {
    const Probe *probe = claim.probes.items[0];
    if (claim.row == trial->accept && probe->target == target)
      return !probe->refusal;
  }
  return false;
}

// Releases of ptxas differ in the default modifiers that they fill in. So an
// older one may reject a spec that is right for the newest, because of such a
// default.
static bool is_excused(const PtxasTrial *trial, const Probe *probe) {
  return !trial->verification->options->is_strict &&
         assembler_is_older(trial->assembler, trial->isa) &&
         refusal_is_of_defaults(trial->arena, probe);
}

// Returns the operand whose value decides whether ptxas accepts the claim's
// samples, or NULL. If the plain register is what ptxas rejects, the whole
// variant is to blame.
static const Operand *deciding_operand(Claim claim, const Probe *refused) {
  VEC_EACH(const Probe *, probe, claim.probes) {
    const Operand *varied = probe->sample->varied;
    if (probe->refusal)
      continue;
    if (refused->sample->varied)
      return refused->sample->varied;
    if (varied && varied->type.kind == TYPE_IMMEDIATE)
      return varied;
  }
  return NULL;
}

static bool is_unrecorded_advisory(const PtxasFinding *finding,
                                   const Probe *probe) {
  return probe->warning && !variant_overrules(finding->variant, ADVISORY) &&
         availability_allows(finding->spelling->availability, probe->target,
                             probe->ptx);
}

static void judge_legal_claim(PtxasTrial *trial, ClaimSubject *subject,
                              Claim claim) {
  PtxasFinding *finding = subject->finding;
  const Probe *refused = NULL;
  VEC_EACH(const Probe *, probe, claim.probes) {
    if (!probe->refusal) {
      claim.counter->proven++;
      if (is_unrecorded_advisory(finding, probe))
        add_fault(trial, finding, FAULT_ADVISORY, probe);
    } else if (is_excused(trial, probe)) {
      claim.counter->warned++;
      add_fault(trial, finding, FAULT_IMPLIED, probe);
    } else {
      claim.counter->failed++;
      refused = refused ? refused : probe;
    }
  }
  if (!refused)
    return;
  const Operand *operand = deciding_operand(claim, refused);
  if (operand) {
    finding->blamed = finding->blamed ? finding->blamed : operand;
    add_fault(trial, finding, FAULT_IMMEDIATE, refused);
  } else if (!refused->is_assembled &&
             (is_for_nvrtc(&trial->prober, refused) ||
              refused->ptx ==
                  subject->stated->min_versions[refused->target->index])) {
    add_fault(trial, finding, FAULT_REJECTED, refused);
  } else if (was_parsed(trial, subject, refused->target)) {
    add_fault(trial, finding,
              refused->is_assembled ? FAULT_ASSEMBLY : FAULT_WITHDRAWN,
              refused);
  }
}

// A ptxas that accepts a variant nowhere would reject any nonsense in the same
// way, so its rejections prove nothing. The ptxas inside NVRTC knows all that
// the installed one does, but not the reverse.
static bool is_within_reach(const PtxasTrial *trial,
                            const ClaimSubject *subject, Claim refusal) {
  VEC_EACH(Claim, claim, subject->claims) {
    if (claim.is_legal &&
        (claim.counter != trial->nvrtc || refusal.counter == trial->nvrtc))
      return true;
  }
  return false;
}

static void judge_claims(PtxasTrial *trial, ClaimSubject *subject) {
  bool is_strict = trial->verification->options->is_strict;
  VEC_EACH(Claim, claim, subject->claims) {
    if (claim.is_legal) {
      judge_legal_claim(trial, subject, claim);
    } else if (claim.probes.items[0]->refusal &&
               !is_within_reach(trial, subject, claim)) {
      row_out_of_reach(claim.row, 1, "variants of '%s'",
                       subject->finding->variant->form->name);
    } else if (*syntax_error_of(&trial->prober, claim.probes.items[0])) {
      row_not_run(claim.counter, 1, "ptxas cannot parse the variant");
    } else if (claim.probes.items[0]->refusal) {
      claim.counter->proven++;
    } else {
      ++*(is_strict ? &claim.counter->failed : &claim.counter->warned);
      add_fault(trial, subject->finding, FAULT_ACCEPTED, claim.probes.items[0]);
    }
  }
}

// If an immediate's value is wrong, the first sample may use that value, and so
// says nothing about targets.
static bool has_wrong_immediate(const PtxasFinding *finding) {
  return finding->blamed && finding->blamed->type.kind == TYPE_IMMEDIATE;
}

static bool needs_search(const PtxasFinding *finding) {
  return !has_wrong_immediate(finding) &&
         (finding->faults[FAULT_REJECTED] || finding->faults[FAULT_WITHDRAWN] ||
          finding->faults[FAULT_ASSEMBLY] || finding->faults[FAULT_ACCEPTED]);
}

static bool search_with_front_end(PtxasTrial *trial, ClaimSubjects subjects) {
  Searches searches = {0};
  VEC_EACH_REF(ClaimSubject *, subject, subjects) {
    if (!needs_search(subject->finding))
      continue;
    subject->search = search_new(trial, subject->samples.items, false);
    VEC_PUSH(trial->arena, &searches, subject->search);
    VEC_EACH(Claim, claim, subject->claims) {
      if (claim.row != trial->assemble)
        search_learn(trial, subject->search, claim.probes.items[0]);
    }
  }
  return finish_searches(trial, searches);
}

// `verify` will assemble a spec that follows the advice at its minimum target
// and version. If that would fail, the search is repeated with full assembly
// instead of the front end alone.
static bool search_with_assembler(PtxasTrial *trial, ClaimSubjects subjects) {
  VEC_EACH_REF(ClaimSubject *, subject, subjects) {
    if (!subject->search)
      continue;
    Clause lowest =
        availability_minimum(trial->isa, search_result(trial, subject->search));
    if (lowest.target &&
        prober_judge(&trial->prober, subject->finding->spelling, lowest.target,
                     lowest.ptx))
      subject->assembly =
          trial_ask(trial, (Probe){.sample = subject->samples.items,
                                   .target = lowest.target,
                                   .ptx = lowest.ptx,
                                   .is_assembled = true});
  }
  if (!trial_answer(trial, "assembling what the search found"))
    return false;
  Searches searches = {0};
  VEC_EACH_REF(ClaimSubject *, subject, subjects) {
    if (!subject->assembly || !subject->assembly->refusal)
      continue;
    subject->search = search_new(trial, subject->samples.items, true);
    VEC_PUSH(trial->arena, &searches, subject->search);
  }
  return finish_searches(trial, searches);
}

static void conclude(const PtxasTrial *trial, const ClaimSubject *subject) {
  PtxasFinding *finding = subject->finding;
  finding->is_tried = true;
  if (has_wrong_immediate(finding)) {
    finding->faults[FAULT_REJECTED] = finding->faults[FAULT_ACCEPTED] = NULL;
    return;
  }
  if (!subject->search) {
    finding->measured = subject->stated;
    return;
  }
  const Probe *refused = search_refusal(trial, subject->search);
  if (!refused) {
    finding->measured = search_result(trial, subject->search);
    return;
  }
  finding->faults[FAULT_REJECTED] = NULL;
  if (subject->search->is_assembled)
    add_fault(trial, finding, FAULT_ASSEMBLY, subject->assembly);
  else
    add_fault(trial, finding, FAULT_SPELLING, refused);
  if (finding->pick.count > 0)
    finding->measured =
        availability_without(trial->isa, subject->stated,
                             availability_of_clause(trial->isa, (Clause){0}));
}

static bool try_slice(PtxasTrial *trial, PtxasFinding *const *findings,
                      uint32_t count) {
  ClaimSubjects subjects = {NEW_ARRAY(trial->arena, ClaimSubject, count), count,
                            count};
  VEC_EACH_REF(ClaimSubject *, subject, subjects) {
    start_subject(trial, subject, findings[subject_index]);
  }
  if (!find_syntax_errors(trial, subjects) ||
      !trial_answer(trial, "trying every target"))
    return false;
  VEC_EACH_REF(ClaimSubject *, subject, subjects) {
    judge_claims(trial, subject);
  }
  if (!search_with_front_end(trial, subjects) ||
      !search_with_assembler(trial, subjects))
    return false;
  VEC_EACH_REF(const ClaimSubject *, subject, subjects) {
    conclude(trial, subject);
  }
  return true;
}

bool try_claims(PtxasTrial *trial, PtxasFindings findings) {
  for (uint32_t at = 0; at < findings.count; at += SPELLINGS_PER_SLICE) {
    uint32_t left = findings.count - at;
    bool is_working =
        try_slice(trial, findings.items + at,
                  left < SPELLINGS_PER_SLICE ? left : SPELLINGS_PER_SLICE);
    trial->waiting = (Probes){0};
    arena_release(trial->arena);
    if (!is_working)
      return false;
  }
  return true;
}
