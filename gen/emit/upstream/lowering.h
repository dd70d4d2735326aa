// The C++ in NVPTXISelLowering.cpp that a selection fragment relies on. It is
// two tables, each with general helpers that never change.
#ifndef PTXSPEC_EMIT_UPSTREAM_LOWERING_H
#define PTXSPEC_EMIT_UPSTREAM_LOWERING_H

#include "emit/emit.h"

// The kinds of node that SelectionDAGBuilder makes of a call.
typedef enum CallKind {
  CALL_VOID,
  CALL_WITH_CHAIN,
  CALL_WITHOUT_CHAIN,
  CALL_KIND_COUNT
} CallKind;

// "ISD::INTRINSIC_VOID"
const char *call_opcode(CallKind kind);

// The C++ that a set of intrinsics needs.
typedef struct Lowering {
  Intrinsics split;  // Those that become a node with a value for each register.
  Intrinsics spaced; // Those whose patterns test a pointer's address space.
  // For each kind, the types ("MVT::v4f32") whose action must be Custom.
  Strings custom_types[CALL_KIND_COUNT];
  bool splits_results[CALL_KIND_COUNT];
} Lowering;

Lowering lowering_of(Arena *arena, Intrinsics intrinsics);

// A function that is one switch over intrinsics, and the helpers that use it.
typedef struct LoweringTable {
  const char *function;
  const char *helpers_path; // An embedded file, in which the switch is empty.
} LoweringTable;

extern const LoweringTable split_table, space_table;

// These write the cases of those switches. write_split_cases reports what it
// cannot express.
void write_split_cases(Emission *emission, Buffer *out, Intrinsics split);
void write_space_cases(Buffer *out, Intrinsics spaced);
// A statement for the constructor.
void write_custom_action(Buffer *out, CallKind kind, Strings types);

#endif
