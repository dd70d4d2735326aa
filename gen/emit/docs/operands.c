// The rules for an entry's operands: types, address spaces, the values of
// immediates, and which parameters a variant ignores.
#include "emit/docs/entry.h"

#include "base/text.h"
#include "lower/ir.h"

// With more cases than this, the conditions are left to the pattern.
enum { MOST_OPERAND_CASES = 8 };

// The type of one named operand in each variant.
typedef struct Subject {
  const char *name;
  const Operand **operands;
  const char **outcomes;
  // Per variant, the modifier that would name the type or the space.
  const char **modifiers;
  // Consecutive variants usually have the same type, so its texts are cached.
  const Type *last_type;
  const char *last_outcome, *last_modifier;
  bool is_notable; // It says more than a declare line does.
} Subject;

typedef struct Subjects {
  VEC(Subject *) list;
  Map by_name;
} Subjects;

static Subject *subject_named(const Entry *entry, Subjects *subjects,
                              const char *name) {
  Subject *subject = map_get(&subjects->by_name, name);
  if (!subject) {
    subject = NEW(entry->arena, Subject);
    *subject = (Subject){.name = name,
                         .operands = NEW_ARRAY(entry->arena, const Operand *,
                                               entry->variants.count),
                         .outcomes = entry_outcomes(entry),
                         .modifiers = entry_outcomes(entry)};
    map_add(&subjects->by_name, name, subject);
    VEC_PUSH(entry->arena, &subjects->list, subject);
  }
  return subject;
}

static const char *pointer_text(Arena *arena, const Type *type) {
  if (type->space)
    return text_format(arena, "a pointer into " CODE("%s"), type->space->name);
  if (type->points_to)
    return text_format(arena,
                       "a generic pointer, which must point into " CODE("%s"),
                       type->points_to->name);
  return "a generic pointer";
}

static const char *immediate_text(Arena *arena, const Type *type) {
  if (type_is_fixed(type))
    return text_format(arena, "an immediate, which must be %lld",
                       (long long)type->values->low);
  if (type->values)
    return text_format(arena, "an immediate in " CODE("%s"),
                       integer_set_text(arena, type->values));
  return text_format(arena, "any " CODE("%s") " immediate", type->scalar->name);
}

static const char *type_text(Arena *arena, const Type *type) {
  switch (type->kind) {
  case TYPE_POINTER:
    return pointer_text(arena, type);
  case TYPE_IMMEDIATE:
    return immediate_text(arena, type);
  case TYPE_SYMBOL:
    if (type->symbol->prose)
      return prose_of_doc(arena, type->symbol->prose);
    break;
  case TYPE_REGISTER:
    break;
  }
  return text_format(arena, "of type " CODE("%s"), type_name(arena, type));
}

static bool is_same_type(const Type *a, const Type *b) {
  return a->kind == b->kind && a->length == b->length &&
         a->scalar == b->scalar && a->symbol == b->symbol &&
         a->space == b->space && a->points_to == b->points_to &&
         a->values == b->values;
}

// ".b32", ".global", "" for a plain generic pointer, and else no modifier.
static const char *type_modifier(Arena *arena, const Type *type) {
  if (type->kind == TYPE_POINTER && !type->points_to)
    return type->space ? type->space->name : "";
  if (type->kind == TYPE_REGISTER && type->length == 0)
    return text_concat(arena, ".", type->scalar->name);
  return CODE_MARK;
}

static void subject_add(const Entry *entry, Subject *subject, uint32_t variant,
                        const Operand *operand) {
  const Type *type = &operand->type;
  subject->operands[variant] = operand;
  if (!subject->last_type || !is_same_type(subject->last_type, type)) {
    subject->last_outcome = type_text(entry->arena, type);
    subject->last_modifier = type_modifier(entry->arena, type);
  }
  subject->last_type = type;
  subject->outcomes[variant] = subject->last_outcome;
  subject->modifiers[variant] = subject->last_modifier;
  subject->is_notable |=
      entry->has_unbound || type->kind != TYPE_REGISTER || type->length > 0;
}

static Subjects operand_subjects(const Entry *entry) {
  Subjects subjects = {.by_name = {.arena = entry->arena}};
  VEC_EACH(const Variant *, variant, entry->variants) {
    VEC_EACH_REF(const Operand *, operand, variant->operands) {
      subject_add(entry, subject_named(entry, &subjects, operand->name),
                  variant_index, operand);
    }
  }
  return subjects;
}

// For an operand whose type or space is one of the instruction's modifiers.
static const char *follower_text(const Entry *entry, const Subject *subject,
                                 const Axis *axis) {
  bool *chosen = NEW_ARRAY(entry->arena, bool, axis->values.count);
  bool may_be_generic = false;
  for (uint32_t at = 0; at < entry->variants.count; at++) {
    const char *modifier = subject->modifiers[at];
    chosen[axis->points[at]] |= modifier && *modifier;
    may_be_generic |= modifier && !*modifier;
  }
  return text_format(entry->arena, "%s %s that the instruction names: %s.%s",
                     prose_code(entry->arena, subject->name),
                     subject->last_type->kind == TYPE_POINTER
                         ? "points into the space"
                         : "has the type",
                     axis_values_text(entry->arena, axis, chosen),
                     may_be_generic ? " With none, it is generic." : "");
}

// "`x` is one of A, B or C, by variant."
static const char *summary_text(Arena *arena, const char *name, Cases cases) {
  static const char shared[] = "of type ";
  Strings outcomes = {0};
  VEC_EACH(Case, it, cases) {
    if (it_index == MOST_ENTRY_ROWS) {
      VEC_PUSH(arena, &outcomes, "the like");
      break;
    }
    bool repeats = it_index > 0 && text_starts_with(it.outcome, shared) &&
                   text_starts_with(cases.items[it_index - 1].outcome, shared);
    VEC_PUSH(arena, &outcomes, it.outcome + (repeats ? strlen(shared) : 0));
  }
  return text_format(arena, CODE("%s") " is %s%s.", name,
                     text_series(arena, outcomes, "or"),
                     cases.count > 1 ? ", depending on the variant" : "");
}

static void add_operand(const Entry *entry, const Subject *subject,
                        Strings *rules) {
  Arena *arena = entry->arena;
  Cases cases = cases_of(&entry->axes, subject->outcomes);
  const Axis *axis = axis_with_values(&entry->axes, subject->modifiers);
  if (axis && cases.count > 1) {
    VEC_PUSH(arena, rules, follower_text(entry, subject, axis));
    return;
  }
  if (!cases.items[0].condition || cases.count > MOST_OPERAND_CASES) {
    VEC_PUSH(arena, rules, summary_text(arena, subject->name, cases));
    return;
  }
  VEC_EACH(Case, it, cases) {
    VEC_PUSH(arena, rules,
             text_format(arena, "With %s: " CODE("%s") " is %s.", it.condition,
                         subject->name, it.outcome));
  }
}

static void add_ignored_parameters(const Entry *entry, Strings *rules) {
  static const char ignored[] = "ignored", used[] = "used";
  Subjects subjects = {.by_name = {.arena = entry->arena}};
  VEC_EACH(const Variant *, variant, entry->variants) {
    VEC_EACH(const Binding *, binding, variant->bindings) {
      VEC_EACH_REF(const Parameter *, it, binding->intrinsic->parameters) {
        if (!it->is_constant)
          subject_named(entry, &subjects, it->name)->outcomes[variant_index] =
              binding->arguments[it_index].operand ? used : ignored;
      }
    }
  }
  VEC_EACH(const Subject *, subject, subjects.list) {
    Cases cases = cases_of(&entry->axes, subject->outcomes);
    VEC_EACH(Case, it, cases) {
      const char *when = cases.count > 1 ? " by the variants that lack it" : "";
      if (it.outcome == ignored)
        VEC_PUSH(entry->arena, rules,
                 text_format(entry->arena, CODE("%%%s") " is ignored%s%s.",
                             subject->name, it.condition ? " with " : when,
                             it.condition ? it.condition : ""));
    }
  }
}

static void add_flags(const Entry *entry, Strings *rules) {
  Arena *arena = entry->arena;
  VEC_EACH(const Intrinsic *, intrinsic, entry->intrinsics) {
    VEC_EACH_REF(const Parameter *, it, intrinsic->parameters) {
      if (!it->is_constant)
        continue;
      int64_t first =
          intrinsic->bindings.items[0]->arguments[it_index].constant;
      const char *role =
          constant_varies(intrinsic, it_index)
              ? "selects the instruction, as shown above"
              : text_concat(arena, "must be ",
                            ir_integer(arena, it->type.scalar, first));
      strings_add(arena, rules,
                  text_format(arena, CODE("%%%s") " is an immediate, which %s.",
                              it->name, role));
    }
  }
}

void write_operands(const Entry *entry) {
  Strings rules = {0};
  NamedOperands operands = {0};
  Subjects subjects = operand_subjects(entry);
  VEC_EACH(const Subject *, subject, subjects.list) {
    VEC_PUSH(entry->arena, &operands,
             (NamedOperand){subject->name, subject->operands});
    if (subject->is_notable)
      add_operand(entry, subject, &rules);
  }
  add_operand_remarks(entry, operands, &rules);
  if (entry->placement.is_in_tree)
    add_flags(entry, &rules);
  add_ignored_parameters(entry, &rules);
  markup_bullets(entry->markup, rules);
}
