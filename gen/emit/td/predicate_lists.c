#include "emit/td/predicate_lists.h"

#include "base/text.h"
#include "emit/td/predicates.h"

typedef struct PredicateList {
  bool is_expressible;
  bool is_involved; // It has an *or*, a *not* or a list of targets.
  const char *text; // With its brackets; "" if it is empty.
  const char *name; // NULL until it has one.
  const Form *last_user;
  uint32_t user_count;
} PredicateList;

PredicateLists predicate_lists_of(Writer *writer) {
  Map empty = {.arena = writer->arena};
  return (PredicateLists){writer, empty, empty, 0};
}

static PredicateList *list_of(PredicateLists *lists, const Variant *variant) {
  Arena *arena = lists->writer->arena;
  const Availability *const *key = &variant->availability;
  PredicateList *list =
      map_get_bytes(&lists->by_availability, key, sizeof(const void *));
  if (list)
    return list;
  Strings predicates = {0};
  list = NEW(arena, PredicateList);
  list->is_expressible =
      predicates_of(lists->writer->emission, *key, &predicates);
  list->text = predicates.count > 0 ? layout_list(arena, predicates) : "";
  VEC_EACH(const char *, predicate, predicates) {
    list->is_involved |= strchr(predicate, '[') || strstr(predicate, "Pred");
  }
  PredicateList *equal =
      list->is_expressible ? map_add(&lists->by_text, list->text, list) : NULL;
  list = equal ? equal : list;
  map_add_bytes(&lists->by_availability, key, sizeof(const void *), list);
  return list;
}

void count_predicate_uses(PredicateLists *lists, const Form *form) {
  VEC_EACH(const BindingRule *, rule, form->rules) {
    VEC_EACH(const Binding *, binding, rule->bindings) {
      PredicateList *list = list_of(lists, binding->variant);
      list->user_count += list->last_user != form;
      list->last_user = form;
    }
  }
}

bool predicates_are_expressible(PredicateLists *lists, const Variant *variant) {
  return list_of(lists, variant)->is_expressible;
}

void write_predicates_name(PredicateLists *lists, const Variant *variant) {
  Writer *writer = lists->writer;
  Arena *arena = writer->arena;
  PredicateList *list = list_of(lists, variant);
  if (list->name || !list->is_involved || list->user_count < 2)
    return;
  // Each named list after the first is distinguished by its oldest target.
  const char *stem = variant->form->spec->identifier;
  if (lists->named_count++ > 0)
    stem = text_format(arena, "%s_%s", stem,
                       variant->availability->clauses.items[0].target->name);
  list->name = writer_new_name(writer, text_concat(arena, stem, "_preds"));
  write_comment(writer,
                text_format(arena, "Needs %s.", variant->availability->prose));
  layout_statement(
      writer->out, 0,
      text_format(arena, "defvar %s =" BREAK "%s;", list->name, list->text));
}

const char *predicates_let(PredicateLists *lists, const Variant *variant) {
  const PredicateList *list = list_of(lists, variant);
  return *list->text ? text_concat(lists->writer->arena, "Predicates = ",
                                   list->name ? list->name : list->text)
                     : "";
}
