// Puts together the instruction record that selects one binding.
#ifndef PTXSPEC_EMIT_TD_INSTRUCTION_H
#define PTXSPEC_EMIT_TD_INSTRUCTION_H

#include "emit/td/operand_kinds.h"
#include "emit/td/writer.h"

void put_instruction(Writer *writer, const OperandKinds *kinds);
// Whether a separate `Pat` can select the instruction, as ANY_WAY requires.
bool can_select_separately(const OperandKinds *kinds);

#endif
