// The `ptxas` check. It tries each variant and then its options, and reports
// form by form.
#include "verify/ptxas/trial.h"

#include "verify/ptxas/sampling.h"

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

static Findings findings_of_variants(Verification *verification) {
  Findings findings = {0};
  CoveringSample sample = covering_sample_new(verification->arena);
  VEC_EACH(const Variant *, variant, verification->variants) {
    Finding *finding = NEW(verification->arena, Finding);
    finding->variant = finding->spelling = variant;
    finding->is_in_sample = verification->options->is_exhaustive ||
                            covering_sample_takes(&sample, "", variant);
    VEC_PUSH(verification->arena, &findings, finding);
  }
  return findings;
}

static void review_form(const Trial *trial, Findings findings) {
  Review review = {.prober = &trial->prober,
                   .arena = trial->verification->arena,
                   .isa = trial->isa,
                   .form = findings.items[0]->variant->form};
  VEC_EACH(Finding *, finding, findings) {
    if (!finding->is_tried) {
      row_not_run(trial->accept, 1, "variants left when ptxas failed");
      continue;
    }
    VEC_PUSH(review.arena, &review.plain, finding);
    VEC_PUSH(review.arena, &review.all, finding);
  }
  for (uint32_t count = 1; count <= 2; count++) {
    VEC_EACH(const Finding *, plain, review.plain) {
      VEC_EACH(Finding *, finding, plain->with_options) {
        if (finding->is_tried && finding->pick.count == count)
          VEC_PUSH(review.arena, &review.all, finding);
      }
    }
  }
  report_findings(&review);
  report_directions(&review, trial->directions);
}

static void try_variants(Trial *trial) {
  VEC_EACH(IsaVersion, known, trial->isa->versions) {
    if (known.version <= trial->assembler->newest_ptx)
      trial->newest = known.version;
  }
  VEC_EACH(const Target *, target, trial->isa->targets) {
    if (trial->assembler->archs[target->index])
      trial->latest = target;
  }
  Findings findings = findings_of_variants(trial->verification);
  if (refuses_nonsense(trial) && try_claims(trial, findings) &&
      try_directions(trial, findings))
    try_options(trial, findings);
  for (uint32_t at = 0; at < findings.count;) {
    Findings form = findings_of_form(findings, at);
    review_form(trial, form);
    at += form.count;
  }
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
                            .answers = {.arena = verification->arena}},
                 .arena = &slice};
  trial.accept = verify_row(verification, "accept", "probes", assembler->ptxas);
  trial.reject = verify_row(verification, "reject", "probes", assembler->ptxas);
  trial.assemble =
      verify_row(verification, "assemble", "probes", assembler->ptxas);
  trial.directions =
      verify_row(verification, "directions", "variants", assembler->ptxas);
  try_variants(&trial);
  arena_release(&slice);
}
