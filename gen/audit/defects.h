// What can be wrong with an intrinsic in llc, and how each defect is reported.
#ifndef PTXSPEC_AUDIT_DEFECTS_H
#define PTXSPEC_AUDIT_DEFECTS_H

#include "survey/calls.h"

typedef enum DefectKind {
  DEFECT_NOT_SELECTABLE,
  DEFECT_ILLEGAL_PTX,
  DEFECT_NOT_ASSEMBLED,
  DEFECT_TARGET_LACKS,
  DEFECT_VERSION_LACKS,
  DEFECT_NOT_CONVERGENT,
  DEFECT_KIND_COUNT
} DefectKind;

typedef struct Defect {
  // A call that shows the defect; NULL if the intrinsic does not have it.
  const Call *call;
  Clause pair; // The target and PTX version at which it shows.
  const char *instruction;
  const char *reason;        // The tool's message, or the rule's reason.
  const Availability *legal; // Where ptxas takes the instruction, or NULL.
} Defect;

const char *defect_name(DefectKind kind);
void write_defect(Buffer *out, const LlvmSurvey *survey, DefectKind kind,
                  const Defect *defect);

#endif
