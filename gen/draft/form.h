// Writes spellings as forms.
#ifndef PTXSPEC_DRAFT_FORM_H
#define PTXSPEC_DRAFT_FORM_H

#include "draft/align.h"
#include "draft/steps.h"

typedef struct WrittenForm {
  const char *stem;         // For its name.
  const char *body;         // Its statements.
  bool is_too_big;          // For the language's limits.
  uint32_t condition_count; // The number of its statements that have an `if`.
  WordColumns variables;    // Each variable's word in each spelling.
} WrittenForm;

// The spellings must have the same layout and the same `namesakes`. `usages`
// lists the usages to write for each spelling. If it is NULL, all their usages
// are written.
WrittenForm write_form(Arena *arena, const Isa *isa, Spellings spellings,
                       const Usages *usages);
// Writes a form for a single spelling, named `spellingNUMBER`. The form
// includes the usage, unless that is NULL.
void write_lone_form(Buffer *out, const Isa *isa, Spelling *spelling,
                     Usage *usage, uint32_t number);

// Writes all the spellings, in as few forms as stay readable. See fold.c.
void write_folded_forms(Buffer *out, const Isa *isa, Spellings spellings);

#endif
