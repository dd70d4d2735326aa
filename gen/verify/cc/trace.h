// Follows values through the straight-line PTX of one kernel: from its
// parameters into the wrapper's instruction, and from there into memory.
#ifndef PTXSPEC_VERIFY_CC_TRACE_H
#define PTXSPEC_VERIFY_CC_TRACE_H

#include "verify/cc/calls.h"

typedef struct TracedStatement {
  const char *mnemonic;
  const char *operands; // Without white space, and with the semicolon.
  bool is_inline_asm;
} TracedStatement;

typedef VEC(TracedStatement) TracedStatements;

TracedStatements read_statements(Arena *arena, const char *ptx);
// The size of the register's name or the number that starts the text.
size_t name_size(const char *text);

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
  // The state space in which it is an address, as `cvta` names it; or NULL.
  const char *space;
  bool is_negated;
  const struct Traced *high; // If two values were packed, this is the second.
} Traced;

typedef struct Trace {
  Map registers; // Each name's Traced. Set its arena first.
  Map memory;    // What was last stored in each place.
} Trace;

void trace_statement(Trace *trace, const TracedStatement *statement);
Traced traced_register(const Trace *trace, const char *name);
void set_register(Trace *trace, const char *name, Traced value);
Traced traced_store(const Trace *trace, KernelPlace place);

#endif
