// A plan is a form made ready to expand: its names are resolved, and its
// variables arranged as the dimensions of a product. While the product is
// walked, it also holds the current values.
#ifndef PTXSPEC_EXPAND_PLAN_H
#define PTXSPEC_EXPAND_PLAN_H

#include "expand/sets.h"

// One variable, or the variables of one `for` with tuples.
typedef struct Dimension {
  VEC(uint32_t) variables;
  uint64_t size;
  // The tuples, one after another, each with one value per variable. This may
  // be a set's own array.
  Values tuples;
  // Used instead of `tuples` for a range, which is never written out.
  int64_t low, step;
  // The single variable's first value is "absent", which `tuples` does not
  // hold.
  bool starts_absent;
} Dimension;

typedef struct PlanVariable {
  Word name;
  Word set_name; // Its own name, unless its `for` gives another.
  bool is_optional;
  bool is_operand;
  const Statement *loop; // Its `for` or `option`, if it has one.
  Statements lets;       // Its `let` statements, if it is derived.
  const Set *set;        // The set that it draws on, if any.
  const Dimension *dimension;
  uint32_t position; // Its index within each of the dimension's tuples.
  // The values that its `for` lists. It is filled when a comparison first needs
  // it.
  Map listed;
} PlanVariable;

// An operand's name in the syntax, with all that is declared under it.
typedef struct PlanOperand {
  Word name;
  Statements declarations;
  int variable; // -1 unless one of them has a `?`.
} PlanOperand;

typedef struct PlanOption {
  uint32_t variable;
  uint32_t hole; // Its index among the mnemonic's pieces.
  Values values;
} PlanOption;

typedef struct Plan {
  Expander *expander;
  const Scope *scope;
  const FormNode *node;
  Form *form;
  Statement *first_of_kind[STATEMENT_BUILTIN]; // The kinds outside a block.
  const Statement *syntax;
  VEC(PlanVariable) variables;
  VEC(const Dimension *) dimensions;
  VEC(PlanOperand) operands;
  VEC(PlanOption) options;
  uint64_t shape_variables; // One bit for each that the syntax's operands use.
  // One bit per variable that is an option. These are absent during the walk.
  uint64_t option_variables;
  // Each `where` and `requires` that mentions an option.
  Statements option_rules;
  Map option_tables;
  Map meanings; // The spellings of each instruction so far; see synonyms.c.
  // How many names and literals are evaluated to choose a variant.
  uint64_t filter_terms;
  uint64_t product; // Stops growing once it is past the limit.
  bool is_broken;

  Value *values;
  // One bit per variable whose `let` is evaluated already, which happens on
  // demand.
  uint64_t known_lets;
  uint64_t failed_lets; // Those whose last evaluation had a hidden error.
  uint64_t evaluated_terms;
  bool hides_errors; // If set, errors are counted but not reported; see walk.c.
  uint64_t hidden_errors;
} Plan;

// Reports an error and marks the plan broken, which ends its expansion.
#define plan_error(plan, span, ...)                                            \
  (note_plan_error(plan)                                                       \
       ? report_error((plan)->expander->diagnostics, (span), __VA_ARGS__)      \
       : NULL)
// Returns whether the error is to be reported.
static inline bool note_plan_error(Plan *plan) {
  plan->hidden_errors += plan->hides_errors;
  plan->is_broken |= !plan->hides_errors;
  return !plan->hides_errors;
}

// Declares `statement` as each of the form's statements of one kind.
#define EACH_STATEMENT(statement, plan, which)                                 \
  for (Statement * (statement) = (plan)->first_of_kind[which]; (statement);    \
       (statement) = (statement)->next_of_kind)

// variables.c: finds the operands and the variables.
void plan_variables(Plan *plan);
// -1 if there is none.
int find_variable(const Plan *plan, const char *name);
const PlanOperand *find_operand(const Plan *plan, const char *name);
// `advice` becomes a note, unless a known name is close.
void report_unknown_variable(Plan *plan, Word name, const char *advice);

// dimensions.c: gives each variable its values.
void plan_dimensions(Plan *plan);
// Reports an error and returns NULL if no visible set has the name.
const Set *require_set(Plan *plan, Word name);

// resolve.c: resolves every other name, and checks what needs no values.
void resolve_statements(Plan *plan);
// Reports a name that is neither an operand nor one of `others`.
void check_operand_name(Plan *plan, Word name, Strings others);

// declared.c: stands in for the `syntax` of a form that says `declared`.
const Statement *declared_syntax(Plan *plan, const Statement *declared);

// evaluate.c: these use the current values.
void evaluate_let(Plan *plan, uint32_t variable);
static inline Value *variable_value(Plan *plan, uint32_t variable) {
  if (plan->variables.items[variable].lets.count > 0 &&
      !(plan->known_lets >> variable & 1))
    evaluate_let(plan, variable);
  plan->hidden_errors += plan->failed_lets >> variable & 1;
  return &plan->values[variable];
}
Value evaluate(Plan *plan, const Expr *expr);
int64_t evaluate_number(Plan *plan, const Expr *expr);
// Whether its condition, if it has one, holds.
bool applies(Plan *plan, const Statement *statement);
// Evaluates a list or a range. Returns NULL after reporting an error.
const IntegerSet *evaluate_members(Plan *plan, const Expr *members);
// A hole's text, which lacks the value's first dot; NULL if it is absent.
const char *evaluate_hole(Plan *plan, const Expr *hole);
// The text with its holes filled, after `prefix`.
char *evaluate_template(Plan *plan, const char *prefix, const Template *text);

// operands.c
// The declaration of the operand that applies, or NULL.
const Statement *operand_declaration(Plan *plan, const PlanOperand *operand);
bool operand_is_present(const Plan *plan, const PlanOperand *operand,
                        const Statement *declaration);
// Gives the variant its operands and shape. Returns what they add to its C
// name.
const char *expand_operands(Plan *plan, Variant *variant);
Operand *variant_operand(const Variant *variant, const char *name);
// The variant's first operand that is a symbol, or NULL.
const Operand *variant_symbol(const Variant *variant);

// types.c: evaluate_scalar_type returns NULL after reporting an error.
const ScalarType *evaluate_scalar_type(Plan *plan, const Expr *name);
Type evaluate_type(Plan *plan, const TypeNode *node);
// Reads the set that `or suffix in` names, if the declaration has that.
void resolve_suffixes(Plan *plan, TypeNode *node);
// Adds what follows `or` in the operand's declaration.
void evaluate_alternatives(Plan *plan, const TypeNode *node, Operand *operand);
bool type_holds(const ScalarType *type, int64_t number);
// The name of a type that is one bare word, such as `b32` or `any`; else NULL.
const char *bare_type_name(const TypeNode *node);

// effects.c
void check_effect(Plan *plan, Trait trait);
// The subject of `despite` is an operand, or a modifier that has a rule.
void check_overruled(Plan *plan, Word subject);
void expand_effects(Plan *plan, Variant *variant);

// plain_ir.c
void expand_ir(Plan *plan, Variant *variant, const Statement *ir);

// options.c
void plan_options(Plan *plan);
void expand_options(Plan *plan, Variant *variant);
// Whether its condition holds with no option, or with one of the variant's.
bool applies_with_any_option(Plan *plan, const Statement *statement,
                             const Variant *variant);

// synonyms.c: join_synonyms is called for each new variant, and settle_synonyms
// once the form is complete.
void join_synonyms(Plan *plan, Variant *variant);
void settle_synonyms(Plan *plan);

// variants.c
void expand_form(Plan *plan);

// patterns.c: statements as text again, with their holes.
const char *template_pattern(Arena *arena, const Template *text);
const char *syntax_pattern(Arena *arena, const Statement *syntax);

#endif
