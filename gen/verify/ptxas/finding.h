// What ptxas said about each variant. The steps in trial.h measure it, and
// report.c tells the spec's author.
#ifndef PTXSPEC_VERIFY_PTXAS_FINDING_H
#define PTXSPEC_VERIFY_PTXAS_FINDING_H

#include "verify/ptxas/probe.h"

typedef enum FaultKind {
  FAULT_SPELLING,  // Rejected on every target.
  FAULT_IMMEDIATE, // Rejected for an operand's value, negation or suffix.
  FAULT_REJECTED,  // The spec allows more than ptxas.
  // Accepted at its minimum PTX version, but not at a later one.
  FAULT_WITHDRAWN,
  FAULT_ASSEMBLY, // Rejected only when it is turned into machine code.
  FAULT_ACCEPTED, // ptxas allows more than the spec.
  FAULT_IMPLIED,  // An older ptxas rejects a modifier that it added itself.
  FAULT_ADVISORY, // ptxas warns of it, and the spec does not say so.
  FAULT_KIND_COUNT
} FaultKind;

// No option, one option, or a pair of them, as ascending indexes into a
// variant's option table.
typedef struct OptionPick {
  uint32_t indexes[2];
  uint32_t count;
} OptionPick;

typedef struct PtxasFinding PtxasFinding;
typedef VEC(PtxasFinding *) PtxasFindings;

struct PtxasFinding {
  const Variant *variant;
  OptionPick pick;
  const Variant *spelling; // The variant with the options that are picked.
  // If this finding has no options, those for the same variant that do.
  PtxasFindings with_options;
  // It is in its form's covering sample, whose variants are tried in depth.
  bool is_in_sample;
  // It is tried only at the boundaries of its requirement.
  bool is_at_edges;
  bool is_tried;
  // For each fault that it has, the probe that shows it best.
  const Probe *faults[FAULT_KIND_COUNT];
  const Operand *blamed; // For FAULT_IMMEDIATE.
  // Where ptxas accepts it, or NULL if that could not be measured. Only a
  // spelling with options is ever measured as empty.
  const Availability *measured;
  // What the instruction does with each operand; NULL if that was not asked.
  const Access *accesses;
};

static inline const ModifierOption *finding_option(const PtxasFinding *finding,
                                                   uint32_t which) {
  return &finding->variant->options->list.items[finding->pick.indexes[which]];
}

// For a variant with no options.
static inline bool is_refused_everywhere(const PtxasFinding *finding) {
  return !finding->measured &&
         (finding->faults[FAULT_SPELLING] || finding->faults[FAULT_ASSEMBLY]);
}

// The run of findings from `begin` on that are of one form.
static inline PtxasFindings findings_of_form(PtxasFindings findings,
                                             uint32_t begin) {
  PtxasFindings run = {.items = findings.items + begin};
  while (begin + run.count < findings.count &&
         run.items[run.count]->variant->form == run.items[0]->variant->form)
    run.count++;
  return run;
}

// The findings of one form's variants, in the model's order.
typedef struct Review {
  const Prober *prober;
  Arena *arena;
  const Isa *isa;
  const Form *form;
  PtxasFindings plain; // Without options.
  PtxasFindings all;   // Those, then the ones with one option, then the pairs.
} Review;

void report_findings(const Review *review);
// Also counts the variants in the row.
void report_directions(const Review *review, ReportRow *row);

// Returns the statements that would make the form match ptxas. The last may be
// a comment, which says that no statements can.
Strings advised_statements(const Review *review);
// Returns the `accepted` statements that would make the form match ptxas with
// no other change, or an empty list if they cannot.
Strings advised_acceptances(const Review *review);

#endif
