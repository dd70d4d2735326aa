// Writes a .td fragment, a section at a time. An emitter puts each definition
// together piece by piece; the writer folds them into loops and shared `let`
// blocks, unless the emission is flat.
#ifndef PTXSPEC_EMIT_TD_WRITER_H
#define PTXSPEC_EMIT_TD_WRITER_H

#include "emit/emit.h"
#include "emit/td/definition.h"

// From this length on, the elements of a vector are not written one by one.
enum { SHORTEST_SEQUENCE = 8 };

typedef struct Writer {
  Arena *arena;
  Emission *emission;
  Buffer *out;
  const char *heading; // The section's comment, until it is written.
  bool wants_gap;      // A blank line goes before the next statement.
  Buffer text;         // The text of the definition being built.
  VEC(Slot) slots;     // Its slots.
  Strings loops;       // The loops that it needs around it.
  Definitions group;
  TdStatements statements;
  Strings names; // Those that writer_new_name has given.
} Writer;

// `suffix` ends the file's name: "isel.td".
Writer writer_open(Emission *emission, const Spec *spec, const char *suffix);
// Returns the stem, with a number appended if the fragment or the file that it
// goes into already uses that name.
const char *writer_new_name(Writer *writer, const char *stem);
// Writes the comment that starts a helper record, between two sections.
void write_comment(Writer *writer, const char *comment);
// A section with no definitions is not written, not even its heading.
void writer_begin_section(Writer *writer, const char *heading);
// Returns the form's syntax. In a patch for a checkout, it shows only the
// modifiers that the form's variants print.
const char *form_heading(const Writer *writer, const Form *form);
void writer_end_section(Writer *writer);

static inline void put(Writer *writer, const char *text) {
  buffer_puts(&writer->text, text);
}
// `value` must last as long as the arena.
void put_slot(Writer *writer, SlotKind kind, const char *value);
void put_number(Writer *writer, SlotKind kind, int64_t value, const char *hint);
void writer_end_definition(Writer *writer, const char *let,
                           const Variant *variant);
void writer_drop_definition(Writer *writer);
// Ends a run of definitions that may fold together: those of one `intrinsic`
// statement, in which no variant comes twice with the same text.
void writer_end_group(Writer *writer);

// Reports something that cannot be expressed in the chosen LLVM release's
// TableGen, and records that the intrinsic is left out of the current emitter's
// output.
PRINTF_LIKE(4, 5)
Diagnostic *report_inexpressible(Emission *emission, const Intrinsic *intrinsic,
                                 Span span, const char *format, ...);

#endif
