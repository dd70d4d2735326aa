#include "draft/variables.h"

#include "base/text.h"
#include "draft/names.h"
#include "verify/condition.h"

static bool is_number(const char *word) {
  return !word[strspn(word, "-0123456789")];
}

// Returns the word as Variant.values stores it.
static const char *value_of(Arena *arena, const FormVariable *variable,
                            const char *word) {
  return word && variable->is_modifier ? text_concat(arena, ".", word) : word;
}

const char *add_variables(FormVariables *variables, Strings texts,
                          bool are_modifiers) {
  Arena *arena = variables->arena;
  WordColumns columns = align_words(arena, texts);
  Strings parts = {0};
  VEC_EACH(WordColumn, column, columns) {
    const char *first = column.values.items[0];
    // A bare word among the operands would be taken for an operand's name.
    if (!column_varies(&column) && (are_modifiers || is_number(first))) {
      VEC_PUSH(arena, &parts, first);
      continue;
    }
    const char *name =
        fresh_name(arena, &variables->taken,
                   variable_stem(arena, variables->isa, column.values));
    VEC_PUSH(arena, &variables->list,
             (FormVariable){
                 .name = name,
                 .column = column,
                 .is_modifier = are_modifiers,
                 .columns = NEW_ARRAY(arena, Strings, column.values.count)});
    VEC_PUSH(arena, &parts,
             text_format(arena, "<%s%s>", name, column.is_optional ? "?" : ""));
  }
  return text_join(arena, parts, ".");
}

static Variant *add_point(Arena *arena, Form *form, const char *const *values) {
  Variant *variant = NEW(arena, Variant);
  *variant =
      (Variant){.form = form,
                .values = values,
                .c_name = text_format(arena, "%u", form->variants.count)};
  VEC_PUSH(arena, &form->variants, variant);
  return variant;
}

void finish_variables(FormVariables *variables) {
  Arena *arena = variables->arena;
  VEC_EACH_REF(const FormVariable *, variable, variables->list) {
    VEC_PUSH(arena, &variables->form.variables,
             (Variable){.name = variable->name});
  }
  for (uint32_t row = 0; row < variables->row_count; row++) {
    const char **values =
        NEW_ARRAY(arena, const char *, variables->list.count + 1);
    VEC_EACH_REF(const FormVariable *, variable, variables->list) {
      values[variable_index] =
          value_of(arena, variable, variable->column.words[row]);
    }
    add_point(arena, &variables->form, values);
  }
}

const char *condition_among(const FormVariables *variables, Rows chosen,
                            Rows among) {
  Arena *arena = variables->arena;
  const Variant **points = variables->form.variants.items;
  bool *is_chosen = NEW_ARRAY(arena, bool, variables->row_count);
  Variants these = {0}, others = {0};
  VEC_EACH(uint32_t, row, chosen) {
    is_chosen[row] = true;
    VEC_PUSH(arena, &these, points[row]);
  }
  VEC_EACH(uint32_t, row, among) {
    if (!is_chosen[row])
      VEC_PUSH(arena, &others, points[row]);
  }
  return condition_suffix(arena, these, others);
}

// For each of the variable's values, the literal that goes with it. NULL if the
// variable does not decide the literal.
static const char **literals_by_value(Arena *arena,
                                      const FormVariable *variable, Rows rows,
                                      const char *const *literals) {
  Strings values = variable->column.values;
  const char **found = NEW_ARRAY(arena, const char *, values.count);
  bool *is_seen = NEW_ARRAY(arena, bool, values.count);
  VEC_EACH(uint32_t, row, rows) {
    const char *word = variable->column.words[row];
    const char *literal = literals[row_index];
    if (!word && literal)
      return NULL;
    VEC_EACH(const char *, value, values) {
      if (!text_same(value, word))
        continue;
      if (is_seen[value_index] && !text_same(found[value_index], literal))
        return NULL;
      is_seen[value_index] = true;
      found[value_index] = literal;
    }
  }
  return found;
}

static const char *derive_column(FormVariables *variables, Rows rows,
                                 const char *const *literals,
                                 const char *stem) {
  Arena *arena = variables->arena;
  VEC_EACH_REF(FormVariable *, variable, variables->list) {
    const char **found = literals_by_value(arena, variable, rows, literals);
    if (!found)
      continue;
    const char *name = fresh_name(arena, &variable->column_names, stem);
    for (uint32_t i = 0; i < variable->column.values.count; i++)
      if (found[i])
        VEC_PUSH(arena, &variable->columns[i],
                 text_format(arena, " %s = %s", name, found[i]));
    return text_format(arena, "%s.%s", variable->name, name);
  }
  return NULL;
}

// The first `let` that applies wins, so each condition need only exclude the
// rows of the later ones.
static const char *derive_let(FormVariables *variables, Rows rows,
                              const char *const *literals, const char *stem) {
  Arena *arena = variables->arena;
  const char *name = fresh_name(arena, &variables->taken, stem);
  Strings done = {0};
  variables->let_count++;
  for (uint32_t i = 0; i < rows.count; i++) {
    if (!literals[i] || strings_contain(done, literals[i]))
      continue;
    Rows chosen = {0}, open = {0};
    VEC_EACH(uint32_t, row, rows) {
      const char *literal = literals[row_index];
      if (text_same(literal, literals[i]))
        VEC_PUSH(arena, &chosen, row);
      if (!literal || !strings_contain(done, literal))
        VEC_PUSH(arena, &open, row);
    }
    VEC_PUSH(arena, &done, literals[i]);
    VEC_PUSH(arena, &variables->lets,
             text_format(arena, "%s = %s%s", name, literals[i],
                         condition_among(variables, chosen, open)));
  }
  return name;
}

static bool serves(const DerivedValue *derived, Rows rows,
                   const char *const *literals) {
  VEC_EACH(uint32_t, row, rows) {
    if (!derived->is_known[row] ||
        !text_same(derived->literals[row], literals[row_index]))
      return false;
  }
  return true;
}

const char *derive_value(FormVariables *variables, Rows rows,
                         const char *const *literals, const char *stem) {
  Arena *arena = variables->arena;
  VEC_EACH_REF(const DerivedValue *, earlier, variables->derived) {
    if (serves(earlier, rows, literals))
      return earlier->expression;
  }
  const char *column = derive_column(variables, rows, literals, stem);
  DerivedValue derived = {column ? column
                                 : derive_let(variables, rows, literals, stem),
                          NEW_ARRAY(arena, const char *, variables->row_count),
                          NEW_ARRAY(arena, bool, variables->row_count)};
  VEC_EACH(uint32_t, row, rows) {
    derived.literals[row] = literals[row_index];
    derived.is_known[row] = true;
  }
  VEC_PUSH(arena, &variables->derived, derived);
  return derived.expression;
}

// An intrinsic's name has `_` where a modifier has `::`.
static const char *variable_for_name(const FormVariables *variables, Rows rows,
                                     const WordColumn *column) {
  VEC_EACH_REF(const FormVariable *, variable, variables->list) {
    bool agrees = true;
    for (uint32_t i = 0; agrees && i < rows.count; i++) {
      const char *word = variable->column.words[rows.items[i]];
      if (word && strchr(word, ':'))
        word = text_replace(variables->arena, word, "::", "_");
      agrees = text_same(word, column->words[i]);
    }
    if (agrees)
      return variable->name;
  }
  return NULL;
}

const char *derive_name(FormVariables *variables, Rows rows, Strings texts,
                        const char *stem) {
  Arena *arena = variables->arena;
  WordColumns columns = align_words(arena, texts);
  Strings parts = {0};
  VEC_EACH_REF(const WordColumn *, column, columns) {
    if (!column_varies(column)) {
      VEC_PUSH(arena, &parts, column->values.items[0]);
      continue;
    }
    const char *hole = variable_for_name(variables, rows, column);
    if (!hole) {
      const char **literals = NEW_ARRAY(arena, const char *, rows.count);
      for (uint32_t i = 0; i < rows.count; i++)
        if (column->words[i])
          literals[i] = string_literal(arena, column->words[i]);
      hole = derive_value(variables, rows, literals, stem);
    }
    VEC_PUSH(arena, &parts, text_format(arena, "<%s>", hole));
  }
  return text_join(arena, parts, ".");
}

Strings for_statements(const FormVariables *variables) {
  Arena *arena = variables->arena;
  Strings statements = {0};
  VEC_EACH_REF(const FormVariable *, variable, variables->list) {
    Strings rows = {0};
    VEC_EACH(const char *, word, variable->column.values) {
      const char *value = variable->is_modifier || is_number(word)
                              ? value_of(arena, variable, word)
                              : string_literal(arena, word);
      VEC_PUSH(
          arena, &rows,
          text_concat(arena, value,
                      text_join(arena, variable->columns[word_index], "")));
    }
    VEC_PUSH(arena, &statements,
             text_format(arena, "%s in { %s }", variable->name,
                         text_join(arena, rows, ", ")));
  }
  return statements;
}

static const char *prefix_key(Arena *arena, const char *const *values,
                              uint32_t count) {
  Buffer key = {.arena = arena};
  for (uint32_t i = 0; i < count; i++)
    buffer_line(&key, "%s", values[i] ? values[i] : "");
  return buffer_text(&key);
}

// Rules out the values of one variable that do not go with those before it.
// Taking one variable at a time keeps this far smaller than the whole product.
static void exclude_values(const FormVariables *variables, uint32_t last,
                           Strings *statements) {
  Arena *arena = variables->arena;
  const FormVariable *variable = &variables->list.items[last];
  Map present = {.arena = arena}, started = {.arena = arena};
  VEC_EACH(const Variant *, point, variables->form.variants) {
    map_add(&present, prefix_key(arena, point->values, last + 1), point);
  }
  Form part = {
      .variables = {variables->form.variables.items, last + 1, last + 1}};
  Variants wanted = {0}, unwanted = {0};
  uint32_t count = variable->column.values.count;
  VEC_EACH(const Variant *, point, variables->form.variants) {
    if (map_add(&started, prefix_key(arena, point->values, last), point))
      continue;
    for (uint32_t i = 0; i < count + variable->column.is_optional; i++) {
      const char **values = NEW_ARRAY(arena, const char *, last + 1);
      memcpy((void *)values, (const void *)point->values,
             last * sizeof *values);
      if (i < count)
        values[last] =
            value_of(arena, variable, variable->column.values.items[i]);
      Variants *side = map_get(&present, prefix_key(arena, values, last + 1))
                           ? &wanted
                           : &unwanted;
      VEC_PUSH(arena, side, add_point(arena, &part, values));
    }
  }
  if (unwanted.count == 0)
    return;
  Strings tests = condition_between(arena, unwanted, wanted)->exclusions;
  VEC_EACH(const char *, test, tests) { VEC_PUSH(arena, statements, test); }
}

Strings where_statements(const FormVariables *variables) {
  Strings statements = {0};
  for (uint32_t last = 1; last < variables->list.count; last++)
    exclude_values(variables, last, &statements);
  return statements;
}
