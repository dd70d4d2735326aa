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
  const Call *call; // That shows it; NULL if the intrinsic lacks the defect.
  Clause pair;      // Where it does.
  const char *instruction;
  const char *reason;        // The tool's words, or the rule's.
  const Availability *legal; // Where ptxas takes the instruction, or NULL.
} Defect;

const char *defect_name(DefectKind kind);
void write_defect(Buffer *out, const Survey *survey, DefectKind kind,
                  const Defect *defect);

#endif
