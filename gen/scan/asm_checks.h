// Checks an asm statement's `volatile`, clobbers and constraints against what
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
  bool *holds_value; // For each argument, whether it has been given a value.
  // An earlier instruction is unknown, so it may have written any argument or
  // the carry flag.
  bool has_gap;
  bool has_warned_of_output, has_warned_of_input;
  bool has_set_carry;
  // The last instruction that set the carry flag, unless a later one read it.
  // Here and below, a NULL variant means that there is no such instruction.
  ScannedInstruction sets_carry;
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
