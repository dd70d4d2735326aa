// Usages with the same parameter lists, result lists and properties share one
// statement. Their names, records and constants become expressions in the
// form's variables.
#include "draft/bindings.h"

#include "base/text.h"
#include "draft/statements.h"
#include "lower/ir.h"
#include "survey/signature.h"

#include <inttypes.h>

#define WEAK_REASON                                                            \
  " because \"" TO_JUDGE "LLVM has these, though the effects ask for more.\""

// The usages of one statement, at most one for each row.
typedef struct UsageGroup {
  Rows rows;
  Usages usages;
} UsageGroup;

static const char *overloaded_name(const DraftSubject *subject,
                                   const Call *call, int overload) {
  for (uint32_t at = 0; at < value_count(call); at++)
    if (is_overloaded_type(record_type_at(subject->record, at)) &&
        overload-- == 0)
      return subject->names[at];
  return NULL;
}

// Returns the type that follows the colon after an operand's name, or NULL if
// none is needed.
static const char *passed_type(Arena *arena, const Usage *usage, uint32_t at,
                               Type type) {
  const char *declared = record_type_at(usage->call->record, at);
  const char *model =
      overloaded_name(usage->subject, usage->call, matched_overload(declared));
  if (model)
    return text_concat(arena, "like ", model);
  Type own = type_in_llvm(
      usage->spelling->variant.operands.items[usage->uses[at].operand].type);
  own.length = type.length = 0;
  const char *name = text_equal(ir_type(arena, &own), ir_type(arena, &type))
                         ? NULL
                         : type_name(arena, &type);
  if (!is_overloaded_type(declared))
    return name;
  return name ? text_concat(arena, "any ", name) : "any";
}

// For a constant, the caller must still append the value.
static const char *entry_text(Arena *arena, const Isa *isa, const Usage *usage,
                              uint32_t at) {
  const Record *record = usage->call->record;
  const char *name = usage->subject->names[at];
  CallValue value = value_at(usage->call, at);
  ValueRole role = usage->uses[at].role;
  Operand passed = {0};
  if (!type_of_ir(arena, isa, value.ir_type, &passed.type) || !name)
    return value.ir_type;
  if (role == ROLE_CONSTANT)
    return text_format(arena, "%s: %s = ", name,
                       type_name(arena, &passed.type));
  if (role == ROLE_IGNORED && value.is_constant) {
    passed.type.kind = TYPE_IMMEDIATE;
    passed.type.values =
        record_range(arena, record, ON_PARAMETER, at - record->results.count);
  }
  if (role == ROLE_IGNORED)
    return text_format(arena, "%s: %s = _", name,
                       operand_declaration_text(arena, &passed));
  const char *type = passed_type(arena, usage, at, passed.type);
  return text_format(arena, "%s%s%s%s", name,
                     role == ROLE_FIRST_ELEMENT ? "..." : "", type ? ": " : "",
                     type ? type : "");
}

// The constant is found by name, because its position differs between usages
// whose vectors differ in length.
static int64_t constant_named(const Usage *usage, const char *name) {
  uint32_t at = 0;
  while (!text_same(usage->subject->names[at], name))
    at++;
  return value_at(usage->call, at).number;
}

static const char *constant_expression(FormVariables *variables,
                                       const UsageGroup *group,
                                       const char *name) {
  Arena *arena = variables->arena;
  const char **literals = NEW_ARRAY(arena, const char *, group->rows.count);
  bool varies = false;
  // An absent value counts as 0.
  VEC_EACH(const Usage *, usage, group->usages) {
    int64_t number = constant_named(usage, name);
    if (number)
      literals[usage_index] = text_format(arena, "%" PRId64, number);
    varies |= !text_same(literals[usage_index], literals[0]);
  }
  if (!varies)
    return literals[0] ? literals[0] : "0";
  return derive_value(variables, group->rows, literals, name);
}

// Returns the list in parentheses, or "" if it is the default one. If `group`
// is NULL, the constants' values are left out.
static const char *list_text(FormVariables *variables, const Usage *usage,
                             const UsageGroup *group, bool of_results) {
  Arena *arena = variables->arena;
  uint32_t results = usage->call->results.count;
  Strings entries = {0}, defaults = {0};
  for (uint32_t at = of_results ? 0 : results;
       at < (of_results ? results : value_count(usage->call)); at++) {
    ValueRole role = usage->uses[at].role;
    if (role == ROLE_LATER_ELEMENT)
      continue;
    const char *entry = entry_text(arena, variables->isa, usage, at);
    if (role == ROLE_CONSTANT && group)
      entry = text_concat(
          arena, entry,
          constant_expression(variables, group, usage->subject->names[at]));
    VEC_PUSH(arena, &entries, entry);
  }
  VEC_EACH_REF(const Operand *, operand, usage->spelling->variant.operands) {
    if (operand_is_output(operand) == of_results)
      VEC_PUSH(arena, &defaults, operand->name);
  }
  const char *text = text_join(arena, entries, ", ");
  if (text_equal(text, text_join(arena, defaults, ", ")))
    return "";
  return text_format(arena, of_results ? " -> (%s)" : "(%s)", text);
}

// Returns the property as a spec writes it, or NULL if specs leave it out.
static const char *property_text(Arena *arena, const DraftSubject *subject,
                                 const char *text) {
  RecordProperty property = record_property(arena, text);
  if (text_equal(property.name, PROPERTY_IMM_ARG))
    return NULL;
  Strings arguments = {0};
  if (property.place != ON_INTRINSIC) {
    const char *name =
        subject
            ->names[property.place == ON_RESULT
                        ? 0
                        : subject->record->results.count + property.parameter];
    if (!name)
      return NULL;
    VEC_PUSH(arena, &arguments, name);
  }
  const char *printer =
      property_string(arena, property.details, "ImmArgPrinter");
  if (printer)
    VEC_PUSH(arena, &arguments, text_format(arena, "\"%s\"", printer));
  else if (property.details && !text_equal(property.name, PROPERTY_RANGE) &&
           !text_equal(property.name, PROPERTY_ARG_INFO))
    VEC_PUSH(arena, &arguments,
             text_replace(arena, text_replace(arena, property.details, "[", ""),
                          "]", ""));
  return arguments.count ? text_format(arena, "%s(%s)", property.name,
                                       text_join(arena, arguments, ", "))
                         : property.name;
}

// The properties are always written out, so that the record stays the same when
// a person corrects the guessed effects.
static const char *properties_text(Arena *arena, const DraftSubject *subject) {
  Strings implied = default_attributes();
  for (uint32_t i = 0; i < implied.count; i++)
    if (!record_has(subject->record, implied.items[i]))
      implied.count = 0;
  Strings written = {0};
  if (implied.count > 0)
    VEC_PUSH(arena, &written, "DefaultAttrs");
  VEC_EACH(const char *, property, subject->record->properties) {
    const char *text = property_text(arena, subject, property);
    if (text && !strings_contain(implied, text))
      strings_add(arena, &written, text);
  }
  return text_concat(arena, text_join(arena, written, ", "),
                     subject->needs_reason ? WEAK_REASON : "");
}

static void write_record(Buffer *out, FormVariables *variables,
                         const UsageGroup *group) {
  Arena *arena = variables->arena;
  Strings records = {0};
  bool is_needed = false;
  VEC_EACH(const Usage *, usage, group->usages) {
    const Record *record = usage->subject->record;
    const char *own = record->record;
    own += text_starts_with(own, RECORD_PREFIX) ? strlen(RECORD_PREFIX) : 0;
    is_needed |=
        !text_equal(own, text_identifier(arena, short_name(record->name)));
    VEC_PUSH(arena, &records, text_replace(arena, own, "_", "."));
  }
  if (is_needed)
    write_statement(out, 2, "record", "\"%s\";",
                    derive_name(variables, group->rows, records, "record"));
}

static void write_group(Buffer *out, FormVariables *variables, Rows all,
                        const UsageGroup *group, const char *mnemonic) {
  Arena *arena = variables->arena;
  const Usage *first = group->usages.items[0];
  Strings names = {0};
  Rows with_builtin = {0}, with_release = {0};
  int release = 0;
  VEC_EACH(const Usage *, usage, group->usages) {
    VEC_PUSH(arena, &names, short_name(usage->subject->record->name));
    if (usage->subject->record->builtin)
      VEC_PUSH(arena, &with_builtin, group->rows.items[usage_index]);
    if (usage->subject->since) {
      release = usage->subject->since;
      VEC_PUSH(arena, &with_release, group->rows.items[usage_index]);
    }
  }
  const char *name = derive_name(variables, group->rows, names, "word");
  const char *parameters = list_text(variables, first, group, false);
  write_statement(
      out, 1, "intrinsic", "%s%s%s%s {",
      text_equal(name, mnemonic) ? "" : text_format(arena, "\"%s\"", name),
      parameters, list_text(variables, first, group, true),
      condition_among(variables, group->rows, all));
  if (with_builtin.count > 0)
    write_statement(out, 2, "builtin", "%s;",
                    condition_among(variables, with_builtin, group->rows));
  if (release) {
    buffer_puts(out,
                "    // " TO_JUDGE "give the first release that has it.\n");
    write_statement(out, 2, "since", "%d%s;", release,
                    condition_among(variables, with_release, group->rows));
  }
  write_record(out, variables, group);
  write_statement(out, 2, "properties", "%s;",
                  properties_text(arena, first->subject));
  buffer_puts(out, "  }\n");
}

void write_bindings(Buffer *out, FormVariables *variables, const Usages *usages,
                    const char *mnemonic) {
  Arena *arena = variables->arena;
  VEC(UsageGroup *) groups = {0};
  Map by_key = {.arena = arena};
  Rows all = {0};
  for (uint32_t row = 0; row < variables->row_count; row++) {
    VEC_PUSH(arena, &all, row);
    VEC_EACH(Usage *, usage, usages[row]) {
      const char *key = text_format(arena, "%s%s %s",
                                    list_text(variables, usage, NULL, false),
                                    list_text(variables, usage, NULL, true),
                                    properties_text(arena, usage->subject));
      UsageGroup *group = NULL;
      while ((group = map_get(&by_key, key)) && VEC_LAST(group->rows) == row)
        key = text_concat(arena, key, "'");
      if (!group) {
        group = NEW(arena, UsageGroup);
        map_add(&by_key, key, group);
        VEC_PUSH(arena, &groups, group);
      }
      VEC_PUSH(arena, &group->rows, row);
      VEC_PUSH(arena, &group->usages, usage);
    }
  }
  VEC_EACH(const UsageGroup *, group, groups) {
    write_group(out, variables, all, group, mnemonic);
  }
}
