// Applies `default` and `synonym`. Variants whose variables then have the same
// values are spellings of one instruction, and share their docs and intrinsics.
#include "expand/plan.h"

#include "base/input_limits.h"
#include "base/text.h"

static const char *meaning_key(Plan *plan) {
  Value meant[MAX_VARIABLES];
  memcpy(meant, plan->values, plan->variables.count * sizeof(Value));
  EACH_STATEMENT(statement, plan, STATEMENT_SYNONYM) {
    Value *value = &meant[statement->variable->variable];
    bool is_written =
        statement->written
            ? values_equal(*value, literal_value(statement->written))
            : value->kind == VALUE_ABSENT;
    if (is_written && applies(plan, statement))
      *value = evaluate(plan, statement->meant);
  }
  Buffer key = {.arena = plan->expander->passing};
  VEC_EACH_REF(const PlanVariable *, variable, plan->variables) {
    if (variable->lets.count == 0)
      write_value_key(&key, meant[variable_index]);
  }
  return buffer_text(&key);
}

static bool operands_agree(const Operand *a, const Operand *b) {
  return text_equal(a->name, b->name) && a->access == b->access &&
         a->type.kind == b->type.kind && a->type.length == b->type.length &&
         type_addrspace(&a->type) == type_addrspace(&b->type) &&
         (!a->type.scalar || a->type.scalar->bits == b->type.scalar->bits);
}

static void check_agreement(Plan *plan, const Variant *first,
                            const Variant *variant) {
  bool agrees = variant->operands.count == first->operands.count;
  for (uint32_t i = 0; agrees && i < first->operands.count; i++)
    agrees =
        operands_agree(&first->operands.items[i], &variant->operands.items[i]);
  if (!agrees || variant->effects != first->effects)
    plan_error(plan, plan->first_of_kind[STATEMENT_SYNONYM]->span,
               "invalid-synonym",
               "'%s' and '%s' would be one instruction, but their %s differ",
               first->syntax, variant->syntax, agrees ? "effects" : "operands");
}

void join_synonyms(Plan *plan, Variant *variant) {
  if (!plan->first_of_kind[STATEMENT_SYNONYM])
    return;
  Arena *arena = plan->expander->arena;
  plan->meanings.arena = plan->expander->passing;
  const char *key = meaning_key(plan);
  Variants *spellings = map_get(&plan->meanings, key);
  if (spellings) {
    check_agreement(plan, spellings->items[0], variant);
  } else {
    spellings = NEW(arena, Variants);
    map_add(&plan->meanings, key, spellings);
  }
  VEC_PUSH(arena, spellings, variant);
  variant->synonyms = spellings;
}

static bool any_has_doc(const Variants *spellings, const Doc *wanted) {
  VEC_EACH(const Variant *, variant, *spellings) {
    VEC_EACH(const Doc *, doc, variant->docs) {
      if (doc == wanted)
        return true;
    }
  }
  return false;
}

void settle_synonyms(Plan *plan) {
  VEC_EACH(const Variant *, first, plan->form->variants) {
    const Variants *spellings = first->synonyms;
    if (!spellings || spellings->items[0] != first)
      continue;
    Docs docs = {0};
    VEC_EACH(const Doc *, doc, plan->form->docs) {
      if (any_has_doc(spellings, doc))
        VEC_PUSH(plan->expander->arena, &docs, doc);
    }
    // Casting away const is safe: expansion created the variants, and they are
    // const only for the model's readers.
    VEC_EACH(const Variant *, spelling, *spellings) {
      ((Variant *)spelling)->docs = docs;
    }
    if (spellings->count == 1)
      ((Variant *)first)->synonyms = NULL;
  }
}
