// Checks and reads the `properties` statements of an intrinsic's block.
#include "expand/intrinsics.h"

#include "base/text.h"

#define DEFAULT_ATTRS "DefaultAttrs"

static void report_unknown_property(Plan *plan, Word name) {
  Strings known = {0};
  VEC_PUSH(plan->expander->arena, &known, DEFAULT_ATTRS);
  VEC_EACH(const PropertyType *, type, plan->expander->model->isa.properties) {
    VEC_PUSH(plan->expander->arena, &known, type->name);
  }
  add_suggestion(plan_error(plan, name.span, "unknown-name",
                            "no property named '%s'", name.text),
                 name.text, known);
}

// What is wrong with the arguments after a property's subject, or NULL.
static const char *details_fault(const PropertyType *type, Exprs details) {
  const Expr *only = details.count == 1 ? details.items[0] : NULL;
  switch (type->argument) {
  case ARGUMENT_NUMBER:
    return only && only->kind == EXPR_INTEGER && only->number > 0
               ? NULL
               : "takes a positive number after its parameter";
  case ARGUMENT_LOCATIONS:
    VEC_EACH(const Expr *, detail, details) {
      if (detail->kind != EXPR_VARIABLE || detail->column)
        return "takes the names of memory locations";
    }
    return NULL;
  case ARGUMENT_NONE:
    break;
  }
  if (details.count == 0)
    return NULL;
  if (text_equal(type->name, PROPERTY_RANGE))
    return only && only->kind == EXPR_INTEGER ? NULL
                                              : "takes only its highest value";
  if (!text_equal(type->name, PROPERTY_ARG_INFO))
    return "takes no string or number";
  bool is_function = only && only->kind == EXPR_STRING &&
                     is_dotted_name(only->text) && !strpbrk(only->text, ".:");
  return is_function ? NULL : "takes the name of a C++ function";
}

static bool is_always_result(const Plan *plan, const char *name) {
  const PlanOperand *operand = find_operand(plan, name);
  if (!operand)
    return false;
  VEC_EACH(const Statement *, declaration, operand->declarations) {
    if (declaration->access != ACCESS_OUT)
      return false;
  }
  return operand->declarations.count > 0;
}

void check_property(Plan *plan, Trait property, Strings parameters) {
  static const PropertyType default_attrs = {.name = DEFAULT_ATTRS};
  const char *name = property.name.text, *subject = property.subject.text;
  const PropertyType *type =
      text_equal(name, DEFAULT_ATTRS)
          ? &default_attrs
          : isa_property(&plan->expander->model->isa, name);
  if (!type) {
    report_unknown_property(plan, property.name);
    return;
  }
  const char *fault = NULL;
  if (text_equal(name, PROPERTY_IMM_ARG))
    fault = "is always derived; leave it out";
  else if (!subject && (type->subject || type->argument))
    fault = type->subject ? "takes a parameter" : "takes memory locations";
  else if (subject && !type->subject && !type->argument)
    fault = "takes no parameter";
  else
    fault = details_fault(type, property.details);
  if (fault)
    plan_error(plan, property.name.span, "invalid-property", "'%s' %s", name,
               fault);
  if (fault || !type->subject)
    return;
  check_operand_name(plan, property.subject, parameters);
  if (!type->suits_result && is_always_result(plan, subject))
    plan_error(plan, property.subject.span, "invalid-property",
               "'%s' is a result, and only a parameter takes '%s'", subject,
               name);
}

static bool comes_before(Property a, Property b) {
  if (a.place != b.place)
    return a.place < b.place;
  return a.parameter != b.parameter ? a.parameter < b.parameter
                                    : a.type->index < b.type->index;
}

void add_property(Arena *arena, Properties *list, Property property) {
  uint32_t at = list->count;
  while (at > 0 && comes_before(property, list->items[at - 1]))
    at--;
  if (at > 0 && !comes_before(list->items[at - 1], property)) {
    if (property.argument)
      list->items[at - 1] = property;
    return;
  }
  VEC_PUSH(arena, list, property);
  memmove(&list->items[at + 1], &list->items[at],
          (list->count - 1 - at) * sizeof property);
  list->items[at] = property;
}

bool can_have_range(const Parameter *parameter) {
  const Type *type = &parameter->type;
  if (!type->values || type->scalar->bits == 1)
    return false;
  if (type->scalar->bits == 64)
    return true;
  // The verifier reads an ImmArg's bounds as signed numbers of its width. For a
  // result, the only rule is that the Range must not cover the whole type.
  int64_t half = (int64_t)1 << (type->scalar->bits - 1);
  return type->kind == TYPE_IMMEDIATE
             ? type->values->high < half - 1
             : type->values->high - type->values->low < (2 * half) - 1;
}

// What the subject would have to be for the property, or NULL if it is that.
static const char *unmet_need(const Intrinsic *intrinsic, Property property) {
  bool is_result = property.place == ON_RESULT;
  const Parameter *subject =
      is_result ? intrinsic->results.items
                : &intrinsic->parameters.items[property.parameter];
  if (is_result && intrinsic->results.count > 1)
    return "the intrinsic's only result";
  if (is_result && !property.type->suits_result)
    return "a parameter";
  if (property.type->subject == SUBJECT_POINTER &&
      subject->type.kind != TYPE_POINTER)
    return "a pointer";
  if (property_is(property, PROPERTY_RANGE) && !can_have_range(subject))
    return is_result ? "declared with its values, as in 'u32 in 0..31'"
                     : "a constant or an immediate with values, below its "
                       "type's signed maximum";
  if (property_is(property, PROPERTY_ARG_INFO) && property.argument &&
      subject->type.kind != TYPE_IMMEDIATE)
    return "a constant or an immediate";
  return NULL;
}

static const char *argument_text(Arena *arena, const PropertyType *type,
                                 Trait trait) {
  Strings words = {0};
  if (text_equal(type->name, PROPERTY_RANGE))
    return NULL;
  if (type->argument == ARGUMENT_LOCATIONS)
    VEC_PUSH(arena, &words, trait.subject.text);
  VEC_EACH(const Expr *, detail, trait.details) {
    VEC_PUSH(arena, &words, detail->text);
  }
  return words.count > 0 ? text_join(arena, words, ", ") : NULL;
}

// Raises the upper bound of a constant's Range, since LLVM may allow higher
// values than any variant uses. Returns false if the subject is not a constant,
// or already has a higher value.
static bool widen_constant(Arena *arena, const Intrinsic *intrinsic,
                           Property property, int64_t high) {
  if (property.place != ON_PARAMETER)
    return false;
  Parameter *subject = &intrinsic->parameters.items[property.parameter];
  if (!subject->is_constant || subject->type.values->high > high)
    return false;
  IntegerSet *values = NEW(arena, IntegerSet);
  *values =
      (IntegerSet){.low = subject->type.values->low, .high = high, .step = 1};
  subject->type.values = values;
  return true;
}

// Adds the property for each parameter or result that comes from the trait's
// subject. If the intrinsic lacks that subject, the property is dropped.
// Returns false after reporting an error.
static bool add_to_subjects(Expander *expander, const IntrinsicDraft *draft,
                            Trait trait, Property property, Properties *list) {
  const char *subject = trait.subject.text;
  bool is_parameter = strings_contain(draft->parameter_entries, subject);
  Strings names =
      is_parameter ? draft->parameter_entries : draft->result_entries;
  property.place = is_parameter ? ON_PARAMETER : ON_RESULT;
  VEC_EACH(const char *, name, names) {
    if (!text_equal(name, subject))
      continue;
    property.parameter = is_parameter ? name_index : 0;
    bool has_bound =
        property_is(property, PROPERTY_RANGE) && trait.details.count > 0;
    const char *need =
        has_bound && !widen_constant(expander->arena, &draft->intrinsic,
                                     property, trait.details.items[0]->number)
            ? "a constant with no higher value"
            : unmet_need(&draft->intrinsic, property);
    if (need) {
      report_error(expander->diagnostics, trait.subject.span,
                   "invalid-property", "for '%s', '%s' must be %s",
                   trait.name.text, name, need);
      return false;
    }
    add_property(expander->arena, list, property);
  }
  return true;
}

static bool choose(Expander *expander, const IntrinsicDraft *draft, Trait trait,
                   PropertyChoice *choice) {
  if (text_equal(trait.name.text, DEFAULT_ATTRS)) {
    choice->has_default_attrs = true;
    return true;
  }
  const PropertyType *type =
      isa_property(&expander->model->isa, trait.name.text);
  Property property = {.type = type,
                       .argument = argument_text(expander->arena, type, trait)};
  if (type->subject)
    return add_to_subjects(expander, draft, trait, property, &choice->list);
  add_property(expander->arena, &choice->list, property);
  return true;
}

bool read_written_properties(Expander *expander, const IntrinsicDraft *draft,
                             Statements written, PropertyChoice *choice) {
  *choice = (PropertyChoice){0};
  Strings reasons = {0};
  VEC_EACH(const Statement *, statement, written) {
    VEC_EACH(Trait, trait, statement->traits) {
      if (!choose(expander, draft, trait, choice))
        return false;
    }
    if (statement->word.text)
      VEC_PUSH(expander->arena, &reasons, statement->word.text);
  }
  if (reasons.count > 0)
    choice->because = text_join(expander->arena, reasons, " ");
  return true;
}
