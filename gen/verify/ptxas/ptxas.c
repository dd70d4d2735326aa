// The `ptxas` check. It first tries what the spec claims about each variant on
// each target. Where a claim fails, it searches for the lowest version that
// ptxas does take, so that the report can give the right requirement.
#include "verify/ptxas/finding.h"

#include "base/text.h"
#include "verify/ptxas/search.h"

// Variants are checked in slices, so that memory does not grow with them.
enum { VARIANTS_PER_SLICE = 8192 };

// Probes that a claim of the spec rests on.
typedef struct Claim {
  Row *row;
  Probes probes; // One a sample, or only the first sample's.
  bool is_legal;
} Claim;

typedef struct Subject {
  Finding finding;
  Samples samples;
  VEC(Claim) claims;
  Search *searches; // By Target.index; NULL if all its claims hold.
} Subject;

typedef struct Trial {
  Verification *verification;
  const Isa *isa;
  const Assembler *assembler;
  // The last that both ptxas and the specs know.
  PtxVersion newest;
  const Target *latest;
  Prober prober;
  Row *accept, *reject, *assemble;
  Arena *arena; // Lasts for one slice.
  VEC(Subject) subjects;
  Probes waiting;
  Findings findings;
} Trial;

static Probe *ask(Trial *trial, Probe question) {
  Probe *probe = NEW(trial->arena, Probe);
  *probe = question;
  VEC_PUSH(trial->arena, &trial->waiting, probe);
  return probe;
}

static bool is_allowed(const Probe *probe) {
  return availability_allows(probe->sample->variant->availability,
                             probe->target, probe->ptx);
}

// The front end alone passes some code that ptxas cannot compile, so it is not
// believed when it takes more than the spec allows.
static bool answer_waiting(Trial *trial, const char *step) {
  Probes asked = trial->waiting;
  trial->waiting = (Probes){0};
  if (!run_probes(&trial->prober, asked, step))
    return false;
  Probes doubted = {0};
  VEC_EACH(Probe *, probe, asked) {
    if (probe->refusal || probe->is_assembled || is_allowed(probe))
      continue;
    probe->is_assembled = probe->is_likely = true;
    VEC_PUSH(trial->arena, &doubted, probe);
  }
  return run_probes(&trial->prober, doubted,
                    "assembling what the spec refuses");
}

// Shows that this ptxas can say no, and on the right line.
static bool refuses_nonsense(Trial *trial) {
  Variant variant = {.mnemonic = "no_such_instruction",
                     .syntax = "no_such_instruction;"};
  Samples samples = samples_of(trial->arena, &variant);
  Probe probe = {
      .sample = samples.items, .target = trial->latest, .ptx = trial->newest};
  if (!run_probes(&trial->prober, (Probes){&(Probe *){&probe}, 1, 1},
                  "trying ptxas"))
    return false;
  if (probe.refusal && strstr(probe.refusal, variant.mnemonic))
    return true;
  Diagnostic *diagnostic = report_unusable(
      trial->verification->diagnostics, "tool-failed",
      "ptxas does not refuse '%s' by name, so its answers prove nothing",
      variant.syntax);
  if (probe.refusal)
    add_note(diagnostic, NO_SPAN, "ptxas: %s", probe.refusal);
  add_job_command(diagnostic, probe_job(&trial->prober, &probe));
  return false;
}

static void add_claim(Trial *trial, Subject *subject, Row *row,
                      const Target *target, PtxVersion ptx) {
  Claim claim = {.row = row, .is_legal = row != trial->reject};
  uint32_t count = claim.is_legal ? subject->samples.count : 1;
  if (!trial->assembler->archs[target->index]) {
    row_out_of_reach(row, count, "%s", target->name);
    return;
  }
  if (!assembler_knows(trial->assembler, target, ptx)) {
    row_out_of_reach(row, count, "PTX " PTX_FORMAT, PTX_PARTS(ptx));
    return;
  }
  for (uint32_t i = 0; i < count; i++)
    VEC_PUSH(trial->arena, &claim.probes,
             ask(trial, (Probe){.sample = &subject->samples.items[i],
                                .target = target,
                                .ptx = ptx,
                                .is_assembled = row == trial->assemble,
                                .is_likely = claim.is_legal}));
  VEC_PUSH(trial->arena, &subject->claims, claim);
}

static void add_claims(Trial *trial, Subject *subject) {
  const Availability *legal = subject->finding.variant->availability;
  const Target *oldest = availability_floor(trial->isa, legal).target;
  VEC_EACH(const Target *, target, trial->isa->targets) {
    PtxVersion floor = legal->floors[target->index];
    if (!floor) {
      add_claim(trial, subject, trial->reject, target, trial->newest);
      continue;
    }
    add_claim(trial, subject, trial->accept, target, floor);
    if (floor > target->first_ptx)
      add_claim(trial, subject, trial->reject, target,
                isa_version_before(trial->isa, floor));
    if (target != oldest && !trial->verification->options->is_exhaustive)
      continue;
    if (floor < trial->newest)
      add_claim(trial, subject, trial->accept, target, trial->newest);
    add_claim(trial, subject, trial->assemble, target, floor);
  }
}

// One module finds the spellings that cannot be parsed. Each of those would
// else cost a run again in every module.
static bool find_syntax_errors(Trial *trial) {
  Probes probes = {0};
  VEC_EACH(Subject, subject, trial->subjects) {
    VEC_EACH_REF(Sample *, sample, subject.samples) {
      Probe *probe = NEW(trial->arena, Probe);
      *probe = (Probe){
          .sample = sample, .target = trial->latest, .ptx = trial->newest};
      VEC_PUSH(trial->arena, &probes, probe);
    }
  }
  return run_probes(&trial->prober, probes, "reading the spellings");
}

// The finding outlives the slice, so it gets copies.
static void set_fault(const Trial *trial, Finding *finding, FaultKind kind,
                      const Probe *probe) {
  Arena *arena = trial->verification->arena;
  Probe *kept = NEW(arena, Probe);
  *kept = *probe;
  kept->sample = NEW(arena, Sample);
  *kept->sample = *probe->sample;
  kept->sample->body =
      text_copy(arena, probe->sample->body, strlen(probe->sample->body));
  finding->faults[kind] = kept;
}

static void add_fault(const Trial *trial, Finding *finding, FaultKind kind,
                      const Probe *probe) {
  if (!finding->faults[kind])
    set_fault(trial, finding, kind, probe);
}

static const Probe *first_probe(Claim claim, bool is_refused) {
  VEC_EACH(const Probe *, probe, claim.probes) {
    if ((probe->refusal != NULL) == is_refused)
      return probe;
  }
  return NULL;
}

// Whether the front end took the variant where `probe` asks.
static bool was_parsed(const Trial *trial, const Subject *subject,
                       const Probe *probe) {
  PtxVersion floor =
      probe->sample->variant->availability->floors[probe->target->index];
  VEC_EACH(Claim, claim, subject->claims) {
    const Probe *other = claim.probes.items[0];
    if (claim.row == trial->accept && other->target == probe->target &&
        other->ptx == floor)
      return !first_probe(claim, true);
  }
  return false;
}

// Releases of ptxas differ in the defaults that they fill in, so a spec that is
// right for the newest may be refused for one by an older.
static bool is_excused(const Trial *trial, const Probe *probe) {
  return !trial->verification->options->is_strict &&
         assembler_is_older(trial->assembler, trial->isa) &&
         refusal_is_of_defaults(trial->arena, probe);
}

static void judge_legal_claim(Trial *trial, Subject *subject, Claim claim) {
  Finding *finding = &subject->finding;
  const Probe *refused = NULL;
  const Probe *taken = first_probe(claim, false);
  VEC_EACH(const Probe *, probe, claim.probes) {
    if (!probe->refusal) {
      claim.row->proven++;
    } else if (is_excused(trial, probe)) {
      claim.row->warned++;
      add_fault(trial, finding, FAULT_IMPLIED, probe);
    } else {
      claim.row->failed++;
      refused = refused ? refused : probe;
    }
  }
  if (!refused)
    return;
  PtxVersion floor =
      finding->variant->availability->floors[refused->target->index];
  if (taken && !finding->immediate) {
    finding->immediate = refused->sample->varied ? refused->sample->varied
                                                 : taken->sample->varied;
    add_fault(trial, finding, FAULT_IMMEDIATE, refused);
  } else if (!taken && refused->ptx == floor && !refused->is_assembled) {
    add_fault(trial, finding, FAULT_REJECTED, refused);
  } else if (!taken && was_parsed(trial, subject, refused)) {
    add_fault(trial, finding,
              refused->is_assembled ? FAULT_ASSEMBLY : FAULT_WITHDRAWN,
              refused);
  }
}

static bool has_legal_claim(const Subject *subject) {
  VEC_EACH(Claim, claim, subject->claims) {
    if (claim.is_legal)
      return true;
  }
  return false;
}

static void judge_claims(Trial *trial, Subject *subject) {
  // A ptxas that can take a variant nowhere would refuse any nonsense alike.
  bool is_within_reach = has_legal_claim(subject);
  bool is_strict = trial->verification->options->is_strict;
  VEC_EACH(Claim, claim, subject->claims) {
    if (claim.is_legal) {
      judge_legal_claim(trial, subject, claim);
    } else if (subject->samples.items[0].syntax_error) {
      row_not_run(claim.row, 1, "ptxas cannot parse the variant");
    } else if (claim.probes.items[0]->refusal && !is_within_reach) {
      row_out_of_reach(claim.row, 1, "variants of '%s'",
                       subject->finding.variant->form->name);
    } else if (claim.probes.items[0]->refusal) {
      claim.row->proven++;
    } else {
      ++*(is_strict ? &claim.row->failed : &claim.row->warned);
      add_fault(trial, &subject->finding, FAULT_ACCEPTED,
                claim.probes.items[0]);
    }
  }
}

static void start_searches(Trial *trial, Subject *subject) {
  const Finding *finding = &subject->finding;
  if (finding->immediate ||
      (!finding->faults[FAULT_REJECTED] && !finding->faults[FAULT_ACCEPTED]))
    return;
  subject->searches =
      NEW_ARRAY(trial->arena, Search, trial->isa->targets.count);
  VEC_EACH(Claim, claim, subject->claims) {
    const Probe *probe = claim.probes.items[0];
    if (claim.row != trial->assemble)
      search_learn(&subject->searches[probe->target->index], probe);
  }
}

static bool search_floors(Trial *trial) {
  typedef struct Step {
    Search *search;
    const Probe *probe;
  } Step;
  for (;;) {
    VEC(Step) steps = {0};
    VEC_EACH(Subject, subject, trial->subjects) {
      if (!subject.searches)
        continue;
      VEC_EACH(const Target *, target, trial->isa->targets) {
        Search *search = &subject.searches[target->index];
        Probe question = {
            .sample = subject.samples.items,
            .target = target,
            .ptx = search_next(search, trial->isa, trial->assembler, target)};
        if (question.ptx)
          VEC_PUSH(trial->arena, &steps, (Step){search, ask(trial, question)});
      }
    }
    if (steps.count == 0)
      return true;
    if (!answer_waiting(trial, "searching for the right floors"))
      return false;
    VEC_EACH(Step, step, steps) { search_learn(step.search, step.probe); }
  }
}

static void conclude(Trial *trial, Subject *subject) {
  Finding *finding = &subject->finding;
  if (finding->immediate) {
    // Its first sample may be the wrong one, and so tell nothing of targets.
    finding->faults[FAULT_REJECTED] = finding->faults[FAULT_ACCEPTED] = NULL;
    return;
  }
  if (!subject->searches) {
    finding->measured = finding->variant->availability;
    return;
  }
  const Probe *misspelt = searches_refusal(trial->isa, subject->searches);
  if (misspelt) {
    finding->faults[FAULT_REJECTED] = NULL;
    set_fault(trial, finding, FAULT_SPELLING, misspelt);
    return;
  }
  finding->measured =
      searches_result(trial->isa, trial->assembler, subject->searches,
                      finding->variant->availability);
}

static bool try_slice(Trial *trial, const Variant *const *variants,
                      uint32_t count) {
  trial->subjects.items = NEW_ARRAY(trial->arena, Subject, count);
  trial->subjects.count = count;
  VEC_EACH_REF(Subject *, subject, trial->subjects) {
    subject->finding.variant = variants[subject_index];
    subject->samples = samples_of(trial->arena, variants[subject_index]);
    add_claims(trial, subject);
  }
  if (!find_syntax_errors(trial) ||
      !answer_waiting(trial, "trying every target"))
    return false;
  VEC_EACH_REF(Subject *, subject, trial->subjects) {
    judge_claims(trial, subject);
    start_searches(trial, subject);
  }
  if (!search_floors(trial))
    return false;
  VEC_EACH_REF(Subject *, subject, trial->subjects) {
    conclude(trial, subject);
    VEC_PUSH(trial->verification->arena, &trial->findings, subject->finding);
  }
  return true;
}

static void try_variants(Trial *trial) {
  Variants variants = trial->verification->variants;
  VEC_EACH(IsaVersion, known, trial->isa->versions) {
    if (known.version <= trial->assembler->newest_ptx)
      trial->newest = known.version;
  }
  VEC_EACH(const Target *, target, trial->isa->targets) {
    if (trial->assembler->archs[target->index])
      trial->latest = target;
  }
  bool is_working = refuses_nonsense(trial);
  while (is_working && trial->findings.count < variants.count) {
    uint32_t left = variants.count - trial->findings.count;
    is_working =
        try_slice(trial, variants.items + trial->findings.count,
                  left < VARIANTS_PER_SLICE ? left : VARIANTS_PER_SLICE);
    arena_release(trial->arena);
  }
  report_findings(&trial->prober, trial->findings);
  row_not_run(trial->accept, variants.count - trial->findings.count,
              "variants left when ptxas failed");
}

void verify_ptxas(Verification *verification) {
  const Assembler *assembler = verify_assembler(verification);
  if (!assembler) {
    verify_missing_tool(verification,
                        verify_row(verification, "accept", "variants", NULL),
                        verification->variants.count, "ptxas");
    return;
  }
  Arena slice = {0};
  Trial trial = {.verification = verification,
                 .isa = &verification->model->isa,
                 .assembler = assembler,
                 .prober = {.verification = verification,
                            .assembler = assembler,
                            .refusals = {.arena = verification->arena}},
                 .arena = &slice};
  trial.accept = verify_row(verification, "accept", "probes", assembler->ptxas);
  trial.reject = verify_row(verification, "reject", "probes", assembler->ptxas);
  trial.assemble =
      verify_row(verification, "assemble", "probes", assembler->ptxas);
  try_variants(&trial);
  arena_release(&slice);
}
