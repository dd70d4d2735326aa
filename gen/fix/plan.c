#include "fix/plan.h"

#include "base/text.h"
#include "verify/condition.h"

static const FormNode *node_of(const FileNode *file, const Form *form) {
  VEC_EACH(const FormNode *, node, file->forms) {
    if (node->name.span.begin == form->span.begin)
      return node;
  }
  return NULL;
}

static Statements of_kind(Arena *arena, Statements all, StatementKind kind) {
  Statements found = {0};
  VEC_EACH(Statement *, statement, all) {
    if (statement->kind == kind)
      VEC_PUSH(arena, &found, statement);
  }
  return found;
}

// The note has no source location, because the file has changed by the time
// that it is printed.
static void log_change(Diagnostics *log, const Form *form, const char *keywords,
                       Strings statements) {
  Diagnostic *note =
      report(log, SEVERITY_NOTE, NO_SPAN, "fixed",
             "%s: form '%s' now has %s %s", form->spec->source->path,
             form->name, statements.count ? "these" : "no", keywords);
  VEC_EACH(const char *, statement, statements) {
    add_note(note, NO_SPAN, "%s", statement);
  }
}

static void plan_form(SpecEdits *edits, const FormNode *node, FormRemedy remedy,
                      Diagnostics *log) {
  Arena *arena = edits->arena;
  Strings wanted = {0};
  VEC_EACH(const char *, statement, remedy.statements) {
    if (text_starts_with(statement, "requires ") ||
        text_starts_with(statement, "withdrawn "))
      VEC_PUSH(arena, &wanted, statement);
  }
  Statements old = {0};
  VEC_EACH(Statement *, statement, node->statements) {
    if (statement->kind == STATEMENT_REQUIRES ||
        statement->kind == STATEMENT_WITHDRAWN)
      VEC_PUSH(arena, &old, statement);
  }
  uint32_t count = edits->list.count;
  // Every form has effects.
  replace_statements(
      edits, old, wanted,
      of_kind(arena, node->statements, STATEMENT_EFFECTS).items[0]);
  if (edits->list.count > count)
    log_change(log, remedy.form, "requirements", wanted);
}

void plan_requirements(SpecEdits *edits, const FileNode *file,
                       const Verification *verification, Diagnostics *log) {
  const Remedies *remedies = verification->remedies;
  VEC_EACH(FormRemedy, remedy, remedies->forms) {
    if (remedy.form->spec->source == edits->source && !remedy.is_partial)
      plan_form(edits, node_of(file, remedy.form), remedy, log);
  }
}

// What a binding's `selected` statement should say. `because` is NULL if no
// statement is needed.
typedef struct SelectedLine {
  const Availability *where;
  const char *because;
} SelectedLine;

// A `selected` statement cannot express a removal, and needs at least one
// clause.
static bool is_expressible(const Availability *found) {
  return found->is_exact && !found->withdrawn && found->clauses.count > 0;
}

static SelectedLine selection_for(Arena *arena, const Remedies *remedies,
                                  const Binding *binding) {
  SelectedLine stated = {binding->selected, binding->selected_because};
  VEC_EACH(SelectionRemedy, remedy, remedies->selections) {
    VEC_EACH(const Binding *, other, remedy.bindings) {
      if (other == binding && remedy.found == binding->variant->availability)
        return (SelectedLine){remedy.found, NULL};
      if (other == binding && is_expressible(remedy.found))
        return (SelectedLine){
            remedy.found,
            stated.because
                ? stated.because
                : text_format(arena, "That is where llc %s selects it.",
                              remedy.llc_version)};
    }
  }
  return stated;
}

// No two `selected` statements may apply to the same variant, so each condition
// must be exact.
static Strings selected_statements(Arena *arena, const BindingRule *rule,
                                   const SelectedLine *selections) {
  Strings statements = {0};
  bool *is_written = NEW_ARRAY(arena, bool, rule->bindings.count);
  for (uint32_t i = 0; i < rule->bindings.count; i++) {
    SelectedLine first = selections[i];
    if (!first.because || is_written[i])
      continue;
    Variants chosen = {0}, others = {0};
    VEC_EACH(const Binding *, binding, rule->bindings) {
      SelectedLine own = selections[binding_index];
      bool is_alike =
          own.where == first.where && text_same(own.because, first.because);
      is_written[binding_index] |= is_alike;
      Variants *side = is_alike ? &chosen : &others;
      VEC_PUSH(arena, side, binding->variant);
    }
    VEC_PUSH(arena, &statements,
             text_format(arena, "selected %s because %s%s;",
                         first.where->requirement,
                         string_literal(arena, first.because),
                         condition_suffix(arena, chosen, others)));
  }
  return statements;
}

static void plan_rule(SpecEdits *edits, const Statement *intrinsic,
                      const BindingRule *rule, const Remedies *remedies,
                      Diagnostics *log) {
  Arena *arena = edits->arena;
  SelectedLine *selections =
      NEW_ARRAY(arena, SelectedLine, rule->bindings.count);
  bool has_changed = false;
  VEC_EACH(const Binding *, binding, rule->bindings) {
    selections[binding_index] = selection_for(arena, remedies, binding);
    has_changed |= selections[binding_index].where != binding->selected;
  }
  if (!has_changed)
    return;
  Strings wanted = selected_statements(arena, rule, selections);
  Statements block = intrinsic->block;
  if (block.count > 0)
    replace_statements(edits, of_kind(arena, block, STATEMENT_SELECTED), wanted,
                       block.items[0]);
  else
    fill_block(edits, intrinsic, wanted);
  log_change(log, rule->form,
             text_format(arena, "`selected` lines for %s", rule->pattern),
             wanted);
}

// Whether the rule also binds intrinsics of another LLVM release. Its
// `selected` statements may then refer to bindings that the model has left out.
static bool serves_other_release(const Verification *verification,
                                 const BindingRule *rule) {
  VEC_EACH(const Intrinsic *, intrinsic, verification->other_releases) {
    VEC_EACH(const Binding *, binding, intrinsic->bindings) {
      if (binding->rule == rule)
        return true;
    }
  }
  return false;
}

void plan_selections(SpecEdits *edits, const FileNode *file,
                     const Verification *verification, Diagnostics *log) {
  const Remedies *remedies = verification->remedies;
  Map planned = {.arena = edits->arena};
  VEC_EACH(SelectionRemedy, remedy, remedies->selections) {
    const BindingRule *rule = remedy.bindings.items[0]->rule;
    if (rule->span.source != edits->source ||
        serves_other_release(verification, rule) ||
        map_add_bytes(&planned, &rule->span.begin, sizeof rule->span.begin,
                      rule))
      continue;
    Statements statements = node_of(file, rule->form)->statements;
    VEC_EACH(const Statement *, statement, statements) {
      if (statement->span.begin == rule->span.begin)
        plan_rule(edits, statement, rule, remedies, log);
    }
  }
}
