// Writes spellings as forms.
#ifndef PTXSPEC_DRAFT_FORM_H
#define PTXSPEC_DRAFT_FORM_H

#include "draft/align.h"
#include "draft/sheet.h"

typedef struct WrittenForm {
  const char *stem;         // For its name.
  const char *body;         // Its statements.
  bool is_too_big;          // For the language's limits.
  uint32_t condition_count; // Of its statements with an `if`.
  WordColumns variables;    // The words of each, for each spelling.
} WrittenForm;

// The spellings have one layout and as many namesakes. `usages` has the usages
// to write for each spelling; with NULL, the form has all that they have.
WrittenForm write_form(Arena *arena, const Isa *isa, Spellings spellings,
                       const Usages *usages);
// A form of the one spelling, named `spellingNUMBER`. It has the usage, if that
// is not NULL.
void write_lone_form(Buffer *out, const Isa *isa, Spelling *spelling,
                     Usage *usage, uint32_t number);

// fold.c: writes them all, in as few forms as stay readable.
void write_folded_forms(Buffer *out, const Isa *isa, Spellings spellings);

#endif
