// Makes a variant of each combination that a form's walk yields.
#include "expand/intrinsics.h"

#include "base/text.h"
#include "expand/shared_operands.h"

static const Availability *required_availability(Plan *plan, Variant *variant) {
  const Isa *isa = &plan->expander->model->isa;
  const Availability *where = NULL;
  variant->requires_span = plan->syntax->span;
  EACH_STATEMENT(statement, plan, STATEMENT_REQUIRES) {
    if (!applies(plan, statement))
      continue;
    where = availability_and(isa, where ? where : statement->availability,
                             statement->availability);
    variant->requires_span = statement->span;
  }
  if (!where)
    where = plan->expander->everywhere;
  for (uint32_t i = 0; i < plan->variables.count; i++) {
    const Row *row = plan->values[i].row;
    if (row && row->availability)
      where = availability_and(isa, where, row->availability);
  }
  return where;
}

static const Availability *without_withdrawn(Plan *plan,
                                             const Availability *where) {
  EACH_STATEMENT(statement, plan, STATEMENT_WITHDRAWN) {
    if (applies(plan, statement))
      where = availability_without(&plan->expander->model->isa, where,
                                   statement->availability);
  }
  return where;
}

static void expand_accepted(Plan *plan, Variant *variant,
                            const Statement *statement) {
  if (variant->accepted_because)
    plan_error(plan, statement->span, "duplicate-statement",
               "a second 'accepted' applies to '%s'", variant->mnemonic);
  variant->accepted = without_withdrawn(plan, statement->availability);
  variant->accepted_because = statement->word.text;
  if (availability_and(&plan->expander->model->isa, variant->accepted,
                       variant->availability) != variant->availability)
    plan_error(plan, statement->expr->span, "invalid-requirement",
               "'accepted' must include all that '%s' requires, which is %s",
               variant->mnemonic, variant->availability->requirement);
}

static void expand_availability(Plan *plan, Variant *variant) {
  variant->availability = variant->accepted =
      without_withdrawn(plan, required_availability(plan, variant));
  if (availability_is_empty(variant->availability))
    add_note(plan_error(plan, variant->requires_span, "no-target",
                        "no target is left for '%s'", variant->mnemonic),
             NO_SPAN,
             "all of a variant's requirements hold at once, its values' too");
  EACH_STATEMENT(statement, plan, STATEMENT_ACCEPTED) {
    if (applies(plan, statement))
      expand_accepted(plan, variant, statement);
  }
}

static void expand_wrapper(Plan *plan, Variant *variant) {
  const Statement *last = NULL;
  EACH_STATEMENT(statement, plan, STATEMENT_WRAPPER) {
    if (applies(plan, statement))
      last = statement;
  }
  const Operand *symbol = variant_symbol(variant);
  variant->has_wrapper =
      !symbol && !variant_modal_type(variant) && (!last || last->text);
  if (!last || !last->text)
    return;
  const char *name = evaluate_template(plan, WRAPPER_PREFIX, last->text);
  if (symbol)
    plan_error(plan, last->span, "invalid-operand",
               "no wrapper can take the %s '%s'", symbol->type.symbol->name,
               symbol->name);
  else if (!is_dotted_name(name + strlen(WRAPPER_PREFIX)) ||
           text_starts_with(name, WRAPPER_PREFIX WRAPPER_PREFIX))
    plan_error(
        plan, last->text->span, "invalid-name",
        "a wrapper's name is words joined by '_' or '.', without 'ptx_', "
        "which is added");
  variant->c_name = text_identifier(plan->expander->arena, name);
}

static void expand_texts(Plan *plan, Variant *variant) {
  uint32_t doc = 0;
  EACH_STATEMENT(statement, plan, STATEMENT_DOC) {
    if (applies_with_any_option(plan, statement, variant))
      VEC_PUSH(plan->expander->arena, &variant->docs,
               plan->form->docs.items[doc]);
    doc++;
  }
  EACH_STATEMENT(statement, plan, STATEMENT_DESPITE) {
    if (applies(plan, statement)) {
      VEC_PUSH(plan->expander->arena, &variant->docs,
               plan->form->docs.items[doc]);
      VEC_PUSH(plan->expander->arena, &variant->overruled,
               statement->subject.text);
    }
    doc++;
  }
  EACH_STATEMENT(statement, plan, STATEMENT_SEE) {
    if (applies(plan, statement))
      variant->see = statement->word.text;
  }
  EACH_STATEMENT(statement, plan, STATEMENT_IR) {
    if (applies(plan, statement))
      expand_ir(plan, variant, statement);
  }
}

static Variant *expand_variant(Plan *plan, SharedOperands *shared) {
  Arena *arena = plan->expander->arena;
  Variant *variant = NEW(arena, Variant);
  variant->form = plan->form;
  const char **values = NEW_ARRAY(arena, const char *, plan->variables.count);
  for (uint32_t i = 0, count = 0; i < plan->variables.count; i++) {
    if (plan->option_variables >> i & 1)
      continue;
    Value *value = variable_value(plan, i);
    // Kept in the value, so that a number is formatted once.
    if (!value->text)
      value->text = value_text(arena, *value);
    values[count++] = value->text;
  }
  variant->values = values;
  variant->mnemonic = evaluate_template(plan, "", plan->syntax->text);
  if (!is_dotted_name(variant->mnemonic) || variant->mnemonic[0] <= '9')
    plan_error(plan, plan->syntax->text->span, "invalid-name",
               "'%s' is not a mnemonic, which is a name, then words joined by "
               "'.' or '::'",
               variant->mnemonic);
  share_operands(shared, variant);
  if (plan->is_broken)
    return variant;
  expand_availability(plan, variant);
  expand_wrapper(plan, variant);
  expand_options(plan, variant);
  expand_texts(plan, variant);
  join_synonyms(plan, variant);
  return variant;
}

static void add_doc(Plan *plan, const Statement *statement) {
  Doc *doc = NEW(plan->expander->arena, Doc);
  *doc = (Doc){statement->word.text, statement->condition != NULL};
  VEC_PUSH(plan->expander->arena, &plan->form->docs, doc);
}

// Fills in what the form has before any variant. Returns its binding rules,
// which have no bindings yet.
static BindingRule *describe_form(Plan *plan) {
  Arena *arena = plan->expander->arena;
  Form *form = plan->form;
  form->syntax_span = plan->syntax->span;
  form->pattern = syntax_pattern(arena, plan->syntax);
  VEC_EACH_REF(const PlanVariable *, variable, plan->variables) {
    if (!(plan->option_variables >> variable_index & 1))
      VEC_PUSH(arena, &form->variables,
               (Variable){variable->name.text, variable->is_operand,
                          variable->lets.count > 0});
  }
  // The reason that `despite` gives is one more paragraph.
  EACH_STATEMENT(statement, plan, STATEMENT_DOC) { add_doc(plan, statement); }
  EACH_STATEMENT(statement, plan, STATEMENT_DESPITE) {
    add_doc(plan, statement);
  }
  VEC(BindingRule) rules = {0};
  EACH_STATEMENT(statement, plan, STATEMENT_INTRINSIC) {
    const char *name = template_pattern(
        arena, statement->text ? statement->text : plan->syntax->text);
    VEC_PUSH(arena, &rules,
             (BindingRule){
                 .form = form,
                 .pattern = text_format(arena, INTRINSIC_PREFIX "%s",
                                        text_replace(arena, name, "::", "_")),
                 .span = statement->span});
  }
  return rules.items;
}

void expand_form(Plan *plan) {
  Expander *expander = plan->expander;
  BindingRule *rules = describe_form(plan);
  bool has_variant = false;
  Walk *walk = start_walk(plan, NULL);
  SharedOperands shared = start_sharing(plan, walk);
  while (next_variant(walk)) {
    Variant *variant = expand_variant(plan, &shared);
    BindingRule *rule = rules;
    EACH_STATEMENT(statement, plan, STATEMENT_INTRINSIC) {
      if (!plan->is_broken && applies(plan, statement))
        bind_variant(plan, variant, statement, rule);
      rule++;
    }
    has_variant = true;
    if (!plan->is_broken && !plan->form->declared_because)
      VEC_PUSH(expander->arena, &plan->form->variants, variant);
  }
  settle_synonyms(plan);
  if (!plan->is_broken && !has_variant)
    plan_error(plan, plan->form->span, "no-variant",
               "the form '%s' has no variant: no combination of its values "
               "passes every 'where'",
               plan->form->name);
  EACH_STATEMENT(statement, plan, STATEMENT_INTRINSIC) {
    if (rules->bindings.count > 0)
      VEC_PUSH(expander->arena, &plan->form->rules, rules);
    else if (!plan->is_broken)
      report_warning(expander->diagnostics, statement->span, "never-applies",
                     "this 'intrinsic' applies to no variant");
    rules++;
  }
}
