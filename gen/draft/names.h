// Chooses the names that LLVM does not give: those of forms, variables and
// operands.
#ifndef PTXSPEC_DRAFT_NAMES_H
#define PTXSPEC_DRAFT_NAMES_H

#include "model/operand.h"

// Returns `stem`, with a number appended if it is taken or reserved, and adds
// the result to `taken`.
const char *fresh_name(Arena *arena, Strings *taken, const char *stem);
// A name of one letter, as in the PTX manual, unless the type suggests a word.
const char *fresh_operand_name(Arena *arena, Strings *taken,
                               const Operand *operand);
// A stem for a variable with these values, which have no dots.
const char *variable_stem(Arena *arena, const Isa *isa, Strings values);

#endif
