// How an instruction's operands are named, and its asm string.
#ifndef PTXSPEC_EMIT_TD_OPERANDS_H
#define PTXSPEC_EMIT_TD_OPERANDS_H

#include "emit/td/values.h"
#include "emit/td/writer.h"

// Whether the operand's registers are written as a list that TableGen
// generates. That is so if the operand is a single LLVM vector, or is long.
bool operand_is_sequence(const Binding *binding, const Operand *operand);
// Whether it is a vector's elements or a wide scalar's halves.
bool operand_has_parts(const Operand *operand);
// Whether the instruction has it both as a result and as an input.
bool operand_is_tied(const Binding *binding, const Operand *operand);

// Returns the name of the operand's register. The parts of a vector or wide
// scalar get this name followed by 0, 1, and so on.
const char *operand_name(Arena *arena, const Variant *variant,
                         const Operand *operand);
// Likewise for the instruction's inputs, where a tied operand has a different
// name.
const char *input_name(Arena *arena, const Binding *binding,
                       const Operand *operand);

// Whether BasicNVPTXInst prints the operands correctly when it is given only
// the mnemonic.
bool has_basic_syntax(Arena *arena, const Binding *binding);
// The whole asm string, for NVPTXInst.
void put_asm_string(Writer *writer, const Binding *binding);
// The list of the names of a sequence's registers.
void put_element_names(Writer *writer, const char *stem, uint32_t length);

#endif
