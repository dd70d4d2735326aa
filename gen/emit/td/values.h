// How a binding's values appear to a selection pattern.
#ifndef PTXSPEC_EMIT_TD_VALUES_H
#define PTXSPEC_EMIT_TD_VALUES_H

#include "lower/pieces.h"
#include "model/model.h"

// A pattern can match only values that fit in one register. A call with any
// other value is matched as a custom SDNode, which has one operand or result
// per register. C++ code must lower the call to that node.
bool binding_needs_node(const Binding *binding);
// "nvvm_x_node", for int_nvvm_x.
const char *node_record(Arena *arena, const Intrinsic *intrinsic);
// "NVPTXISD::NVVM_X", for int_nvvm_x.
const char *node_opcode(Arena *arena, const Intrinsic *intrinsic);
// The registers and other operands of the binding's pattern, and its results.
uint32_t count_pattern_operands(const Binding *binding);
uint32_t count_pattern_results(const Binding *binding);

// The first parameter, or result, that stands for the operand; -1 if none does.
int parameter_of(const Binding *binding, const Operand *operand);
int result_of(const Binding *binding, const Operand *operand);

// An output that the intrinsic does not return.
static inline bool operand_is_dropped(const Binding *binding,
                                      const Operand *operand) {
  return operand_is_output(operand) && result_of(binding, operand) < 0;
}

static inline bool type_is_halved(const Type *type) {
  return staging_of(type, MEDIUM_SELECTION) == STAGING_HALVES;
}

// Whether a custom node has a separate operand or result for each part of it.
static inline bool type_is_split(const Type *type) {
  return type->length > 0 || type_is_halved(type);
}

static inline uint32_t count_registers(const Type *type) {
  return count_pieces(type, MEDIUM_SELECTION);
}

// The value type of each register that holds a value of the type.
const char *register_value_type(const Type *type);
// A constant as a pattern compares it: a true i1 is -1.
int64_t sign_extended(const ScalarType *type, int64_t value);

// Whether a call has a chain, which orders it with other calls. Only such a
// call can have a memory operand, and only a memory operand tells a pattern the
// address space.
bool intrinsic_has_chain(const Intrinsic *intrinsic);
// The overloaded pointer whose space the patterns test; -1 if there is none.
int tested_pointer(const Intrinsic *intrinsic);
// That pointer's address space in the binding, or -1.
int tested_addrspace(const Binding *binding);
bool binding_is_convergent(const Binding *binding);

// Whether the type is an 8-bit immediate. No register class holds i8, so `imm`,
// `timm` and plain numbers cannot match one among an intrinsic's operands.
bool type_is_byte(const Type *type);

#endif
