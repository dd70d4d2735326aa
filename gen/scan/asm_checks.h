// Holds an asm statement's `volatile`, clobbers and constraints against what
// its instructions do.
#ifndef PTXSPEC_SCAN_ASM_CHECKS_H
#define PTXSPEC_SCAN_ASM_CHECKS_H

#include "scan/findings.h"
#include "scan/scan.h"

typedef struct AsmCheck {
  Findings *findings;
  const Model *model;
  const Source *source;
  const AsmStatement *statement;
  bool *holds_value; // For each argument, at the instruction in hand.
  bool has_gap;      // An earlier instruction is unknown, and may write any.
  bool has_warned_of_output, has_warned_of_input;
  bool has_set_carry;
  ScannedInstruction
      sets_carry; // The last to do so, unless one has read it since.
  // The first instructions that need `volatile` and the clobber.
  ScannedInstruction needs_volatile, needs_clobber;
} AsmCheck;

AsmCheck asm_check_start(Arena *arena, Findings *findings, const Model *model,
                         const Source *source, const AsmStatement *statement);
// Takes the statement's instructions in order.
void asm_check_instruction(AsmCheck *check, const ScannedInstruction *scanned,
                           PlaceholderUses uses);
void asm_check_finish(AsmCheck *check);

#endif
