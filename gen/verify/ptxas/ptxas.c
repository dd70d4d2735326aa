// The `ptxas` check. It tries each variant and then its options, and reports
// form by form.
#include "verify/ptxas/trial.h"

#include "base/text.h"
#include "verify/sampling.h"

// In a form with more variants than this, only the covering sample is tried on
// every target.
enum { MOST_TRIED_WHOLE = 256 };

static PtxasFindings findings_of_variants(Verification *verification) {
  PtxasFindings findings = {0};
  CoveringSample sample = covering_sample_new(verification->arena);
  VEC_EACH(const Variant *, variant, verification->variants) {
    PtxasFinding *finding = NEW(verification->arena, PtxasFinding);
    finding->variant = finding->spelling = variant;
    finding->is_in_sample = verification->options->is_exhaustive ||
                            covering_sample_takes(&sample, "", variant);
    finding->is_at_edges = !finding->is_in_sample &&
                           variant->form->variants.count > MOST_TRIED_WHOLE;
    VEC_PUSH(verification->arena, &findings, finding);
  }
  return findings;
}

static void review_form(const PtxasTrial *trial, PtxasFindings findings) {
  Review review = {.prober = &trial->prober,
                   .arena = trial->verification->arena,
                   .isa = trial->isa,
                   .form = findings.items[0]->variant->form};
  VEC_EACH(PtxasFinding *, finding, findings) {
    if (!finding->is_tried) {
      row_not_run(trial->accept, 1, "variants left when ptxas failed");
      continue;
    }
    VEC_PUSH(review.arena, &review.plain, finding);
    VEC_PUSH(review.arena, &review.all, finding);
  }
  for (uint32_t count = 1; count <= 2; count++) {
    VEC_EACH(const PtxasFinding *, plain, review.plain) {
      VEC_EACH(PtxasFinding *, finding, plain->with_options) {
        if (finding->is_tried && finding->pick.count == count)
          VEC_PUSH(review.arena, &review.all, finding);
      }
    }
  }
  report_findings(&review);
  report_directions(&review, trial->directions);
}

// Advice must fit the whole form, so if ptxas differs from the spec for one of
// its variants, the others are tried on every target too.
static bool try_doubted_forms(PtxasTrial *trial, PtxasFindings findings) {
  PtxasFindings again = {0};
  for (uint32_t at = 0; at < findings.count;) {
    PtxasFindings form = findings_of_form(findings, at);
    at += form.count;
    bool is_doubted = false;
    VEC_EACH(const PtxasFinding *, finding, form) {
      is_doubted |=
          finding->measured && finding->measured != finding->variant->accepted;
    }
    VEC_EACH(PtxasFinding *, finding, form) {
      if (is_doubted && finding->is_at_edges &&
          finding->measured == finding->variant->accepted)
        VEC_PUSH(trial->verification->arena, &again, finding);
      finding->is_at_edges &= !is_doubted;
    }
  }
  return try_claims(trial, again);
}

static void state_sample(const PtxasTrial *trial, PtxasFindings findings) {
  uint32_t count = 0;
  VEC_EACH(const PtxasFinding *, finding, findings) {
    count += finding->is_at_edges;
  }
  if (count > 0)
    trial->accept->sample = trial->reject->sample = text_format(
        trial->verification->arena,
        "%u of %u variants on every target, and the rest at their minimum",
        findings.count - count, findings.count);
}

static void try_variants(PtxasTrial *trial) {
  PtxasFindings findings = findings_of_variants(trial->verification);
  if (trial_can_refuse(trial) && try_claims(trial, findings) &&
      try_doubted_forms(trial, findings) && try_directions(trial, findings))
    try_options(trial, findings);
  state_sample(trial, findings);
  for (uint32_t at = 0; at < findings.count;) {
    PtxasFindings form = findings_of_form(findings, at);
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
  PtxasTrial trial = trial_new(verification, assembler, &slice);
  trial.directions =
      verify_row(verification, "directions", "variants", assembler->ptxas);
  trial_add_nvrtc(&trial);
  try_variants(&trial);
  arena_release(&slice);
}
