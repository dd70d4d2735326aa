// Reads the PTX that llc printed for a marked module.
#ifndef PTXSPEC_SURVEY_PRINTED_H
#define PTXSPEC_SURVEY_PRINTED_H

#include "model/model.h"
#include "ptx/statements.h"

// Which value of the call a register holds.
typedef struct HeldValue {
  bool is_result;
  uint32_t index; // Among the results or the parameters.
  uint32_t piece; // Of a vector, or of a value that is wider than a register.
} HeldValue;

typedef struct Printed {
  // The lines between the function's braces, to be given to ptxas. NULL if they
  // need a declaration outside the function, as a call does.
  const char *body;
  PtxInstructions instructions; // Without the function's return.
  Map held_values;              // Each HeldValue, by its register's name.
  Map register_types; // ".b32", by a register's name without its number.
} Printed;

Printed read_printed(Arena *arena, const char *ptx);

// Returns the type that the register is declared with, or NULL if the name is
// not a register's.
const char *printed_register_type(const Printed *printed, const char *name);
// Returns the instruction that does the work, as opposed to those that move
// values in and out of scratch registers. It is assumed to be the one with the
// longest mnemonic. Returns NULL if there are no instructions.
const PtxInstruction *printed_main_instruction(const Printed *printed);
// Formats the instruction on one line, with its semicolon.
const char *instruction_text(Arena *arena, const PtxInstruction *instruction);
// Whether the mnemonic has exactly that modifier, which is given with its dot.
bool spells_modifier(Arena *arena, const char *mnemonic, const char *modifier);
#endif
