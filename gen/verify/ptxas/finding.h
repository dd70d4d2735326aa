// What ptxas made of each variant. ptxas.c measures it, and report.c
// tells the spec's author.
#ifndef PTXSPEC_VERIFY_PTXAS_FINDING_H
#define PTXSPEC_VERIFY_PTXAS_FINDING_H

#include "verify/ptxas/probe.h"

typedef enum FaultKind {
  FAULT_SPELLING,  // Rejected on every target.
  FAULT_IMMEDIATE, // Rejected for one value of an immediate.
  FAULT_REJECTED,  // The spec allows more than ptxas.
  FAULT_WITHDRAWN, // Accepted at its floor, but not at the newest version.
  FAULT_ASSEMBLY,  // Rejected only when it is turned into machine code.
  FAULT_ACCEPTED,  // ptxas allows more than the spec.
  FAULT_IMPLIED,   // An older ptxas rejects a modifier that it added itself.
  FAULT_KIND_COUNT
} FaultKind;

typedef struct Finding {
  const Variant *variant;
  // For each fault that it has, the probe that shows it best.
  const Probe *faults[FAULT_KIND_COUNT];
  const Operand *immediate; // The one to blame for FAULT_IMMEDIATE.
  // Where ptxas takes it; NULL if that could not be measured.
  const Availability *measured;
} Finding;

// In the model's order, so that each form's stand together.
typedef VEC(Finding) Findings;

void report_findings(const Prober *prober, Findings findings);

#endif
