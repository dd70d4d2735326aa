// Reads the PTX that llc printed for a marked module.
#ifndef PTXSPEC_SURVEY_PRINTED_H
#define PTXSPEC_SURVEY_PRINTED_H

#include "model/model.h"
#include "ptx/statements.h"

// Which value of the call a register holds.
typedef struct Holding {
  bool is_result;
  uint32_t index; // Among the results or the parameters.
  uint32_t piece; // Of a vector, or of a value that is wider than a register.
} Holding;

typedef struct Printed {
  // The function's lines between its braces, for ptxas. NULL if they need a
  // declaration outside it, as a call does.
  const char *body;
  PtxInstructions instructions; // Without the function's return.
  Map holdings;                 // Each Holding, by its register's name.
  Map register_types; // ".b32", by a register's name without its number.
} Printed;

Printed read_printed(Arena *arena, const char *ptx);

// The type that the register is declared with, or NULL if the name is none.
const char *printed_register_type(const Printed *printed, const char *name);
// The instruction that does the work, where others move values in and out of
// scratch registers. It is taken to have the longest mnemonic. NULL if there is
// none at all.
const PtxInstruction *printed_main_instruction(const Printed *printed);
// On one line, with its semicolon.
const char *instruction_text(Arena *arena, const PtxInstruction *instruction);
// Whether the mnemonic has just that modifier, which is given with its dot.
bool spells_modifier(Arena *arena, const char *mnemonic, const char *modifier);
// Whether it has the rule's words, as its opcode or later, or a `::` form of
// them.
bool rule_applies(Arena *arena, EffectRule rule, const char *mnemonic);

#endif
