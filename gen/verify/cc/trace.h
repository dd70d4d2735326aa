// Follows values through the straight-line PTX of one kernel: from its
// parameters into the wrapper's instruction, and from there into memory.
#ifndef PTXSPEC_VERIFY_CC_TRACE_H
#define PTXSPEC_VERIFY_CC_TRACE_H

#include "verify/cc/calls.h"

typedef struct TracedStatement {
  const char *mnemonic;
  const char *operands; // Without white space, and with the semicolon.
  // The names and numbers in its first operand, and those in all the others.
  Strings first, rest;
  bool is_inline_asm;
} TracedStatement;

typedef VEC(TracedStatement) TracedStatements;

TracedStatements read_statements(Arena *arena, const char *ptx);

typedef enum Origin {
  ORIGIN_UNKNOWN,
  ORIGIN_ADDRESS,  // It is the address of its place.
  ORIGIN_ARGUMENT, // It was loaded from its place.
  ORIGIN_RESULT,   // The instruction wrote it, and it belongs in its place.
} Origin;

// What is known of a register's value.
typedef struct Traced {
  Origin origin;
  KernelPlace place;
  // If it is an address in a state space, that space as `cvta` names it.
  // Otherwise NULL.
  const char *space;
  bool is_negated;
  const struct Traced *high; // If two values were packed, this is the second.
} Traced;

// Start one by setting the arena of both maps, whose values are Traced.
typedef struct Trace {
  Map registers; // By name.
  Map memory;    // What was last stored in each place.
} Trace;

void trace_statement(Trace *trace, const TracedStatement *statement);
Traced traced_register(const Trace *trace, const char *name);
void set_register(Trace *trace, const char *name, Traced value);
Traced traced_store(const Trace *trace, KernelPlace place);

#endif
