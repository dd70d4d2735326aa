// How an intrinsic's values appear to a selection pattern. The emitter and the
// selection check both go by it.
#ifndef PTXSPEC_EMIT_TD_VALUES_H
#define PTXSPEC_EMIT_TD_VALUES_H

#include "lower/pieces.h"
#include "model/model.h"

// A pattern can match only values that fit one register. An intrinsic with any
// other is matched as a node of its own, which has an operand or a result for
// each register, and to which C++ must lower it.
bool intrinsic_needs_node(const Intrinsic *intrinsic);
// "nvvm_x_node", for int_nvvm_x.
const char *node_record(Arena *arena, const Intrinsic *intrinsic);
// The registers or other pattern operands that the parameters take together.
uint32_t count_pattern_values(const Parameter *parameters, uint32_t count);

static inline bool type_is_halved(const Type *type) {
  return staging_of(type, MEDIUM_SELECTION) == STAGING_HALVES;
}

static inline uint32_t count_registers(const Type *type) {
  return count_pieces(type, MEDIUM_SELECTION);
}

// The value type of each register that holds a value of the type.
const char *register_value_type(const Type *type);
// A constant as a pattern compares it: a true i1 is -1.
int64_t sign_extended(const ScalarType *type, int64_t value);
// The address space of the binding's overloaded pointer; -1 if it has none.
int overloaded_addrspace(const Binding *binding);
bool binding_is_convergent(const Binding *binding);

// An integer type that no register holds, which `imm`, `timm` and a plain
// number cannot match among an intrinsic's operands.
bool type_is_byte(const Type *type);

#endif
