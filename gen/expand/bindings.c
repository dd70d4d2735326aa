// Applies one `intrinsic` statement to one variant.
#include "expand/intrinsics.h"

#include "base/text.h"

bool is_dotted_name(const char *name) {
  for (;;) {
    if (!is_word_char(*name))
      return false;
    while (is_word_char(*name))
      name++;
    if (*name == '.')
      name++;
    else if (name[0] == ':' && name[1] == ':')
      name += 2 + ratio_prefix_size(name + 2);
    else
      return *name == '\0';
  }
}

static const char *without_colons(Arena *arena, const char *name) {
  if (!strchr(name, ':'))
    return name;
  return text_replace(arena, text_replace(arena, name, "::", "_"), ":", "_");
}

static const char *evaluate_name(Plan *plan, const Template *text) {
  char *name = evaluate_template(plan, INTRINSIC_PREFIX, text);
  const char *own_part = name + strlen(INTRINSIC_PREFIX);
  if (!is_dotted_name(own_part))
    plan_error(plan, text->span, "invalid-name",
               "'%s' is not an intrinsic's name, which is words joined by '.'",
               own_part);
  else if (text_starts_with(own_part, "llvm."))
    plan_error(plan, text->span, "invalid-name",
               "write the name without '" INTRINSIC_PREFIX "', which is added");
  else if (text_starts_with(own_part, RECORD_PREFIX))
    add_note(report_warning(plan->expander->diagnostics, text->span,
                            "record-as-name",
                            "this looks like a TableGen record, but names the "
                            "intrinsic '%s'",
                            name),
             NO_SPAN,
             "write the name as it is in IR, without '" INTRINSIC_PREFIX "'");
  return without_colons(plan->expander->arena, name);
}

static void apply_selected(Plan *plan, const Statement *statement,
                           Binding *binding) {
  if (binding->selected_because)
    plan_error(plan, statement->span, "duplicate-statement",
               "a second 'selected' applies to '%s'",
               binding->variant->mnemonic);
  binding->selected = statement->availability;
  binding->selected_because = statement->word.text;
  if (availability_is_empty(binding->selected))
    plan_error(plan, statement->expr->span, "no-target",
               "no target meets this");
}

static const char *evaluate_record(Plan *plan, const Template *text) {
  char *record = evaluate_template(plan, RECORD_PREFIX, text);
  const char *own_part = record + strlen(RECORD_PREFIX);
  if (!is_dotted_name(own_part) || text_starts_with(own_part, RECORD_PREFIX))
    plan_error(
        plan, text->span, "invalid-name",
        "a record's name is words joined by '_' or '.', without '" RECORD_PREFIX
        "', which is added");
  return text_identifier(plan->expander->arena, record);
}

static void apply_release(Plan *plan, const Statement *statement,
                          ReleaseClaim *claim) {
  enum { LAST_RELEASE = 9999 };
  int *end = statement->kind == STATEMENT_SINCE ? &claim->since : &claim->until;
  const char *fault = NULL;
  if (statement->kind == STATEMENT_PROPOSED)
    claim->is_proposed = true;
  else if (statement->expr->number < 1 ||
           statement->expr->number > LAST_RELEASE)
    fault = "an LLVM release is a number such as 22";
  else if (*end)
    fault = "another statement of this kind applies too";
  else
    *end = (int)statement->expr->number;
  if (claim->until && claim->since > claim->until)
    fault = "'since' names a later release than 'until'";
  if (fault)
    plan_error(plan, statement->span, "invalid-release", "%s", fault);
}

static void apply_block(Plan *plan, Statements block, BindingDraft *draft) {
  Arena *arena = plan->expander->arena;
  VEC_EACH(Statement *, statement, block) {
    if (!applies(plan, statement))
      continue;
    if (statement->kind == STATEMENT_BUILTIN)
      draft->has_builtin = true;
    else if (statement->kind == STATEMENT_RECORD)
      draft->record = evaluate_record(plan, statement->text);
    else if (statement->kind == STATEMENT_RENAMED)
      VEC_PUSH(arena, &draft->old_names, evaluate_name(plan, statement->text));
    else if (statement->kind == STATEMENT_SELECTED)
      apply_selected(plan, statement, draft->binding);
    else if (statement->kind == STATEMENT_PROPERTIES)
      VEC_PUSH(arena, &draft->properties, statement);
    else
      apply_release(plan, statement, &draft->releases);
  }
}

// Searches the circular list of intrinsics with one name for the one whose LLVM
// releases overlap `claim`. Returns NULL if there is none.
static IntrinsicDraft *draft_for_releases(IntrinsicDraft *first,
                                          ReleaseClaim claim) {
  IntrinsicDraft *draft = first;
  while (draft && claims_are_disjoint(draft->intrinsic.releases, claim)) {
    draft = (IntrinsicDraft *)draft->intrinsic.namesake;
    if (draft == first)
      return NULL;
  }
  return draft;
}

static void add_namesake(Intrinsic *first, Intrinsic *added) {
  added->namesake = first->namesake ? first->namesake : first;
  first->namesake = added;
}

static IntrinsicDraft *find_draft(Plan *plan, const char *name,
                                  BindingRule *rule, ReleaseClaim claim) {
  Expander *expander = plan->expander;
  Map *by_name = &expander->drafts_by_name;
  IntrinsicDraft *first = map_get(by_name, name);
  IntrinsicDraft *draft = draft_for_releases(first, claim);
  if (draft)
    return draft;
  draft = NEW(expander->arena, IntrinsicDraft);
  draft->rule = rule;
  const char *record = text_concat(expander->arena, RECORD_PREFIX,
                                   name + strlen(INTRINSIC_PREFIX));
  draft->intrinsic =
      (Intrinsic){.name = name,
                  .record = text_identifier(expander->arena, record),
                  .spec = plan->form->spec,
                  .span = rule->span,
                  .releases = claim};
  if (first)
    add_namesake(&first->intrinsic, &draft->intrinsic);
  else
    map_add(by_name, name, draft);
  VEC_PUSH(expander->arena, &expander->drafts, draft);
  return draft;
}

void bind_variant(Plan *plan, Variant *variant, const Statement *statement,
                  BindingRule *rule) {
  Arena *arena = plan->expander->arena;
  const char *name =
      statement->text
          ? evaluate_name(plan, statement->text)
          : without_colons(
                arena, text_concat(arena, INTRINSIC_PREFIX, variant->mnemonic));
  Binding *binding = NEW(arena, Binding);
  *binding = (Binding){
      .variant = variant, .rule = rule, .selected = variant->availability};
  BindingDraft draft = {.binding = binding};
  add_entries(plan, variant, statement, &draft);
  apply_block(plan, statement->block, &draft);
  if (plan->is_broken)
    return;
  IntrinsicDraft *owner = find_draft(plan, name, rule, draft.releases);
  Intrinsic *intrinsic = &owner->intrinsic;
  if (!owner->rule->form->declared_because != !plan->form->declared_because) {
    add_note(
        plan_error(plan, statement->span, "duplicate-intrinsic",
                   "'%s' is both bound to an instruction and only declared",
                   name),
        intrinsic->span, "the other is here");
    return;
  }
  binding->intrinsic = intrinsic;
  intrinsic->effects |= variant->effects;
  VEC_PUSH(plan->expander->passing, &owner->bindings, draft);
  VEC_PUSH(arena, &intrinsic->bindings, binding);
  VEC_PUSH(arena, &variant->bindings, binding);
  VEC_PUSH(arena, &rule->bindings, binding);
}
