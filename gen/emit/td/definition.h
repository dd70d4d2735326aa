// A `def` before it is laid out. It consists of fixed text, with slots for the
// parts that a loop could vary. Definitions with equal text can share a loop.
#ifndef PTXSPEC_EMIT_TD_DEFINITION_H
#define PTXSPEC_EMIT_TD_DEFINITION_H

#include "emit/td/layout.h"
#include "model/model.h"

// In a definition's text, this is the placeholder for the next slot.
#define SLOT "\5"
// Separates a definition's head from a `let` in its body.
#define FIELD "\n"
// Separates two TableGen statements that belong to one definition.
#define NEXT "\6"

typedef enum SlotKind {
  SLOT_STRING, // Without its quotes.
  SLOT_INTEGER,
  SLOT_TRUTH,     // "0" or "1"; a pattern writes a true i1 as -1.
  SLOT_INTRINSIC, // A record's name, as are the next two.
  SLOT_NODE,
  SLOT_INSTRUCTION,
  SLOT_NAME,     // The name that is being defined.
  SLOT_CAPITALS, // A string that is derived from that name.
  SLOT_KIND_COUNT
} SlotKind;

typedef struct Slot {
  SlotKind kind;
  const char *value;
  const char *hint; // What to call a variable that holds a number.
} Slot;

typedef struct Definition {
  const char *let;  // The assignments of a `let` around it, or "".
  const char *text; // With layout.h's marks.
  const Slot *slots;
  uint32_t slot_count;
  // The definition's own loops, which are nested inside any that folding adds.
  Strings loops;
  const Variant *variant; // Gives the values of the form's variables.
} Definition;

typedef VEC(const Definition *) Definitions;

// One definition, or loops around one, ready to lay out.
typedef struct TdStatement {
  const char *let;
  Strings loops;   // Outermost first: `scope = ["cta", "gpu"]`.
  Strings defvars; // `flag = !if(...)`.
  const char *body;
} TdStatement;

typedef VEC(TdStatement) TdStatements;

// Writes a slot's own value.
void slot_write(Buffer *out, Slot slot);
TdStatement statement_of_definition(Arena *arena, const Definition *definition);

#endif
