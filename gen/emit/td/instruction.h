// Puts together the instruction record that selects one binding.
#ifndef PTXSPEC_EMIT_TD_INSTRUCTION_H
#define PTXSPEC_EMIT_TD_INSTRUCTION_H

#include "emit/td/holders.h"
#include "emit/td/writer.h"

void put_instruction(Writer *writer, const Holding *holding);
// Whether a separate `Pat` can select the instruction, as ANY_WAY requires.
bool can_select_separately(const Holding *holding);

#endif
