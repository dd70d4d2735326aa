// The variables of a form that is being written. There is one for each word in
// which its spellings differ, and every other difference is expressed in terms
// of them.
#ifndef PTXSPEC_DRAFT_VARIABLES_H
#define PTXSPEC_DRAFT_VARIABLES_H

#include "draft/align.h"
#include "draft/steps.h"

// Indexes into the form's spellings.
typedef VEC(uint32_t) Rows;

typedef struct FormVariable {
  const char *name;
  WordColumn column;
  bool is_modifier; // If false, its values are numbers or strings.
  Strings *columns; // For each value, what follows it in the `for`.
  Strings column_names;
} FormVariable;

// A column of a `for`, or a `let`, with its value in each row for which it was
// made.
typedef struct DerivedValue {
  const char *expression;
  const char **literals;
  bool *is_known;
} DerivedValue;

typedef struct FormVariables {
  Arena *arena;
  const Isa *isa;
  uint32_t row_count;
  Strings taken; // The names of operands, parameters and variables.
  VEC(FormVariable) list;
  Strings lets; // Statements, without their keyword.
  uint32_t let_count;
  VEC(DerivedValue) derived;
  // Once the list is complete, this has one variant per row, with only its
  // values filled in. Conditions are derived from these variants.
  Form form;
} FormVariables;

// `texts` has dotted words for each row. Returns them as a `syntax` writes
// them, with a hole and a new variable wherever they differ.
const char *add_variables(FormVariables *variables, Strings texts,
                          bool are_modifiers);
void finish_variables(FormVariables *variables);

// Returns " if CONDITION" for a statement that holds for `chosen` and not for
// the rest of `among`, or "" if no condition is needed.
const char *condition_among(const FormVariables *variables, Rows chosen,
                            Rows among);
// An expression with the given value in each of the rows. A value is a literal,
// or NULL if it is absent. This may add a column or a `let`, named after
// `stem`.
const char *derive_value(FormVariables *variables, Rows rows,
                         const char *const *literals, const char *stem);
// One string with holes that gives each row its own dotted text.
const char *derive_name(FormVariables *variables, Rows rows, Strings texts,
                        const char *stem);

// The statements, without their keywords. Derive every value first.
Strings for_statements(const FormVariables *variables);
Strings where_statements(const FormVariables *variables);

#endif
