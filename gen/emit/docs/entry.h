// One form's entry in the docs, and the parts that it is written in.
#ifndef PTXSPEC_EMIT_DOCS_ENTRY_H
#define PTXSPEC_EMIT_DOCS_ENTRY_H

#include "emit/docs/axes.h"
#include "emit/docs/markup.h"

// A longer list is replaced by a pattern or by examples.
enum { MOST_ENTRY_ROWS = 24 };

// What is known of the LLVM that gets the docs.
typedef struct Placement {
  bool is_in_tree;  // It has the intrinsics, whatever other releases do.
  bool has_upgrade; // It upgrades their old names.
} Placement;

typedef struct Entry {
  const Markup *markup;
  Arena *arena;
  const Isa *isa;
  const Form *form;
  Variants variants; // At least one; the stand-ins of a declared form.
  Variants shown; // Omits the variants that are documented through a synonym.
  Axes axes;
  Bindings bindings;
  Intrinsics intrinsics;
  Placement placement;
  // Whether some shown variant has plain IR, and whether some has no intrinsic.
  bool has_ir, has_unbound;
} Entry;

// The operands of one name, with NULL for each variant that has none.
typedef struct NamedOperand {
  const char *name;
  const Operand **by_variant;
} NamedOperand;
typedef VEC(NamedOperand) NamedOperands;

// A large entry shows a pattern and tables of values instead of each variant.
static inline bool entry_is_large(const Entry *entry) {
  return entry->shown.count > MOST_ENTRY_ROWS;
}

// Whether some IR makes llc print this very spelling.
static inline bool variant_is_printed(const Variant *variant) {
  return variant->ir || variant->bindings.count > 0;
}

// An array with a NULL for each variant, to fill in for cases_of.
static inline const char **entry_outcomes(const Entry *entry) {
  return NEW_ARRAY(entry->arena, const char *, entry->variants.count);
}

// cases.c: returns the sentence, prefixed with the case's condition if there
// are other cases.
const char *case_sentence(Arena *arena, Cases cases, Case it,
                          const char *sentence);
// Each outcome is a sentence, or "" where there is nothing to say.
Strings case_sentences(const Entry *entry, const char *const *outcomes);
void write_case_sentences(const Entry *entry, const char *const *outcomes);

// syntax.c: the declare lines and the PTX.
void write_syntax(const Entry *entry);
// The form's `syntax` statement.
void write_pattern(const Entry *entry);
// values.c: what each hole of a large form's pattern may be.
void write_values(const Entry *entry);
// mapping.c: which IR gives which PTX.
void write_mapping(const Entry *entry);
// Returns a few example bindings for an entry that has too many to list: the
// first of each `intrinsic` statement. If that gives only one, the last binding
// is added.
Bindings entry_examples(const Entry *entry);
// synonyms.c: which spellings mean the same.
void write_synonyms(const Entry *entry);
bool variant_is_shown(const Variant *variant);
// options.c: the optional modifiers.
void write_options(const Entry *entry);
// operands.c: the rules for the operands.
void write_operands(const Entry *entry);
// remarks.c: adds the rules that are not about the named operands' types.
void add_operand_remarks(const Entry *entry, NamedOperands operands,
                         Strings *rules);
// releases.c: which releases have the intrinsics.
void write_releases(const Entry *entry);
// semantics.c: effects, requirements, other names and the link.
void write_semantics(const Entry *entry);

#endif
