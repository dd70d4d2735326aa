// How an instruction's operands are named, and its asm string.
#ifndef PTXSPEC_EMIT_TD_OPERANDS_H
#define PTXSPEC_EMIT_TD_OPERANDS_H

#include "emit/td/values.h"
#include "emit/td/writer.h"

// Whether the binding passes the operand as one LLVM vector.
bool operand_is_whole_vector(const Binding *binding, const Operand *operand);
// A vector's elements, and a wide scalar's halves, are this and 0, 1, ...
const char *operand_stem(Arena *arena, const Variant *variant,
                         const Operand *operand);

// Whether BasicNVPTXInst, given the mnemonic, writes the rest as it should be.
bool has_basic_syntax(Arena *arena, const Variant *variant);
// The whole asm string, for NVPTXInst.
void put_asm_string(Writer *writer, const Binding *binding);
// The list of the names of a whole vector's registers.
void put_element_names(Writer *writer, const Variant *variant,
                       const Operand *operand);

#endif
