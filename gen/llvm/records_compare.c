// Turns an intrinsic of the model into a record, and compares two records.
#include "llvm/records.h"

#include "base/text.h"

#include <limits.h>

static const char *overloaded_type(const Type *type) {
  if (type->kind == TYPE_POINTER)
    return "anyptr";
  // anyint and anyfloat both match vectors too, so the element type decides, as
  // in f16, v2bf16 and v4i8.
  return strchr(type->scalar->value_type, 'f') ? "anyfloat" : "anyint";
}

static Strings type_texts(Arena *arena, Parameters parameters) {
  Strings types = {0};
  VEC_EACH_REF(const Parameter *, parameter, parameters) {
    const char *type = ir_type(arena, &parameter->type);
    if (parameter->is_matched)
      type = text_format(arena, "match(%u)", parameter->overload);
    else if (parameter->is_overloaded)
      type = overloaded_type(&parameter->type);
    VEC_PUSH(arena, &types, type);
  }
  return types;
}

// Returns the arguments that follow the index in a property of `subject`.
static const char *property_details(Arena *arena, Property property,
                                    const Parameter *subject) {
  const IntegerSet *values = subject->type.values;
  if (property_is(property, PROPERTY_RANGE) && values)
    return text_format(arena, ", %lld, %lld", (long long)values->low,
                       values->high == INT64_MAX ? LLONG_MIN
                                                 : values->high + 1LL);
  if (property_is(property, PROPERTY_ARG_INFO) && property.argument)
    return text_format(arena, ", [ArgName<\"%s\">, ImmArgPrinter<\"%s\">]",
                       subject->name, property.argument);
  if (property_is(property, PROPERTY_ARG_INFO))
    return text_format(arena, ", [ArgName<\"%s\">]", subject->name);
  return property.argument ? text_concat(arena, ", ", property.argument) : "";
}

static const char *property_text(Arena *arena, const Intrinsic *intrinsic,
                                 Property property) {
  const char *name = property.type->name;
  switch (property.place) {
  case ON_RESULT:
    return text_format(
        arena, "%s<RetIndex%s>", name,
        property_details(arena, property, intrinsic->results.items));
  case ON_PARAMETER:
    return text_format(
        arena, "%s<ArgIndex<%u>%s>", name, property.parameter,
        property_details(arena, property,
                         &intrinsic->parameters.items[property.parameter]));
  case ON_INTRINSIC:
    break;
  }
  return property.argument
             ? text_format(arena, "%s<[%s]>", name, property.argument)
             : name;
}

const Record *record_in_release(Arena *arena, const Intrinsic *intrinsic,
                                int release) {

  Record *record = NEW(arena, Record);
  *record = (Record){.name = intrinsic->name,
                     .record = intrinsic->record,
                     .results = type_texts(arena, intrinsic->results),
                     .parameters = type_texts(arena, intrinsic->parameters),
                     .is_overloaded = intrinsic_is_overloaded(intrinsic),
                     .builtin = intrinsic->builtin};
  VEC_EACH(Property, property, intrinsic->properties) {
    if (property.type->first_llvm <= release &&
        !property_is(property, PROPERTY_IMM_ARG))
      strings_add(arena, &record->properties,
                  property_text(arena, intrinsic, property));
  }
  // No spec writes ImmArg, so it is derived again here rather than trusted from
  // the model.
  VEC_EACH_REF(const Parameter *, parameter, intrinsic->parameters) {
    if (parameter->type.kind == TYPE_IMMEDIATE)
      VEC_PUSH(arena, &record->properties,
               text_format(arena, PROPERTY_IMM_ARG "<ArgIndex<%u>>",
                           parameter_index));
  }
  Strings defaults = default_attributes();
  for (uint32_t i = 0; intrinsic->has_default_attrs && i < defaults.count; i++)
    strings_add(arena, &record->properties, defaults.items[i]);
  strings_sort(record->properties);
  return record;
}

const Record *record_of_intrinsic(Arena *arena, const Intrinsic *intrinsic) {
  return record_in_release(arena, intrinsic, INT_MAX);
}

static const char *list_or_none(Arena *arena, Strings items) {
  return items.count ? text_join(arena, items, ", ") : "none";
}

static const char *only_in(Arena *arena, Strings these, Strings others) {
  Strings only = {0};
  VEC_EACH(const char *, item, these) {
    if (!strings_contain(others, item))
      VEC_PUSH(arena, &only, item);
  }
  return list_or_none(arena, only);
}

Differences record_differences(Arena *arena, const Record *ours,
                               const Record *theirs) {
  const Difference fields[] = {
      {"record", ours->record, theirs->record},
      {"results", list_or_none(arena, ours->results),
       list_or_none(arena, theirs->results)},
      {"parameters", list_or_none(arena, ours->parameters),
       list_or_none(arena, theirs->parameters)},
      {"properties", only_in(arena, ours->properties, theirs->properties),
       only_in(arena, theirs->properties, ours->properties)},
      {"builtin", ours->builtin ? ours->builtin : "none",
       theirs->builtin ? theirs->builtin : "none"},
  };
  Differences differences = {0};
  for (size_t i = 0; i < COUNT_OF(fields); i++)
    if (!text_equal(fields[i].ours, fields[i].theirs))
      VEC_PUSH(arena, &differences, fields[i]);
  return differences;
}

const char *difference_text(Arena *arena, Difference difference,
                            const char *whose) {
  const char *ours = difference.ours, *theirs = difference.theirs;
  if (!text_equal(difference.field, "properties"))
    return text_format(arena, "%s: the spec has %s, and %s has %s",
                       difference.field, ours, whose, theirs);
  if (text_equal(ours, "none"))
    return text_format(arena, "properties: only %s has %s", whose, theirs);
  if (text_equal(theirs, "none"))
    return text_format(arena, "properties: only the spec has %s", ours);
  return text_format(arena, "properties: only the spec has %s; only %s has %s",
                     ours, whose, theirs);
}

static bool types_equal(Strings a, Strings b) {
  bool is_equal = a.count == b.count;
  for (uint32_t i = 0; is_equal && i < a.count; i++)
    is_equal = text_equal(a.items[i], b.items[i]);
  return is_equal;
}

bool signatures_equal(const Record *a, const Record *b) {
  return types_equal(a->results, b->results) &&
         types_equal(a->parameters, b->parameters);
}
