// A form that says `declared` has intrinsics but no instruction. It is expanded
// like any other, as if its syntax were the name of its first intrinsic
// followed by its operands.
#include "expand/plan.h"

#include "base/input_limits.h"
#include "base/text.h"

static ShapeNode *list_operands(Plan *plan) {
  Arena *arena = plan->expander->arena;
  ShapeNode *list = NEW(arena, ShapeNode);
  list->kind = SHAPE_LIST;
  Strings names = {0};
  EACH_STATEMENT(declaration, plan, STATEMENT_OPERAND) {
    strings_add(arena, &names, declaration->word.text);
    if (names.count == list->parts.count)
      continue;
    ShapeNode *leaf = NEW(arena, ShapeNode);
    *leaf = (ShapeNode){.kind = SHAPE_OPERAND,
                        .span = declaration->word.span,
                        .name = declaration->word,
                        .vanishes = true};
    VEC_PUSH(arena, &list->parts, leaf);
  }
  if (names.count > MAX_VARIABLES)
    plan_error(plan, plan->form->span, LIMIT_NAME,
               "this form has more operands than the limit of %d",
               MAX_VARIABLES);
  return list;
}

static bool needs_instruction(const Statement *statement) {
  StatementKind kind = statement->kind;
  return kind == STATEMENT_IR || kind == STATEMENT_WRAPPER ||
         kind == STATEMENT_ACCEPTED || kind == STATEMENT_WITHDRAWN ||
         kind == STATEMENT_SYNONYM ||
         (kind == STATEMENT_FOR && statement->is_option) ||
         (kind == STATEMENT_INTRINSIC && !statement->text);
}

const Statement *declared_syntax(Plan *plan, const Statement *declared) {
  VEC_EACH(const Statement *, statement, plan->node->statements) {
    if (needs_instruction(statement))
      add_note(plan_error(plan, statement->span, "no-syntax",
                          "this needs a 'syntax'"),
               declared->span, "but the form has no instruction");
  }
  const Statement *first = plan->first_of_kind[STATEMENT_INTRINSIC];
  if (!first) {
    plan_error(plan, declared->span, "no-syntax",
               "a form that is only declared needs an 'intrinsic' with a name");
    return NULL;
  }
  Statement *syntax = NEW(plan->expander->arena, Statement);
  *syntax = (Statement){.kind = STATEMENT_SYNTAX,
                        .span = declared->span,
                        .text = first->text,
                        .shape = list_operands(plan)};
  plan->form->declared_because = declared->word.text;
  return syntax;
}
