// Turns an intrinsic of the model into a record, and compares two records.
#include "llvm/records.h"

#include "base/text.h"
#include "lower/ir.h"

#include <limits.h>

static const char *parameter_type(Arena *arena, const Parameter *parameter) {
  return parameter->is_overloaded ? "anyptr" : ir_type(arena, &parameter->type);
}

static const char *property_text(Arena *arena, const Intrinsic *intrinsic,
                                 Property property) {
  const char *name = property.type->name;
  if (property.place != ON_PARAMETER)
    return name;
  const Parameter *parameter = &intrinsic->parameters.items[property.parameter];
  const IntegerSet *values = parameter->type.values;
  const char *rest = "";
  if (property_is(property, PROPERTY_RANGE) && values)
    rest =
        text_format(arena, ", %lld, %lld", (long long)values->low,
                    values->high == INT64_MAX ? LLONG_MIN : values->high + 1LL);
  else if (property_is(property, PROPERTY_ARG_INFO) && property.argument)
    rest = text_format(arena, ", [ArgName<\"%s\">, ImmArgPrinter<\"%s\">]",
                       parameter->name, property.argument);
  else if (property_is(property, PROPERTY_ARG_INFO))
    rest = text_format(arena, ", [ArgName<\"%s\">]", parameter->name);
  return text_format(arena, "%s<ArgIndex<%u>%s>", name, property.parameter,
                     rest);
}

const Record *record_of_intrinsic(Arena *arena, const Intrinsic *intrinsic) {
  static const char *const defaults[] = {PROPERTY_NO_CALLBACK, PROPERTY_NO_SYNC,
                                         PROPERTY_NO_FREE,
                                         PROPERTY_WILL_RETURN};
  Record *record = NEW(arena, Record);
  *record = (Record){.name = intrinsic->name,
                     .record = intrinsic->record,
                     .builtin = intrinsic->builtin};
  VEC_EACH_REF(const Parameter *, result, intrinsic->results) {
    VEC_PUSH(arena, &record->results, parameter_type(arena, result));
  }
  VEC_EACH_REF(const Parameter *, parameter, intrinsic->parameters) {
    VEC_PUSH(arena, &record->parameters, parameter_type(arena, parameter));
    record->is_overloaded |= parameter->is_overloaded;
  }
  VEC_EACH(Property, property, intrinsic->properties) {
    strings_add(arena, &record->properties,
                property_text(arena, intrinsic, property));
  }
  for (size_t i = 0; intrinsic->has_default_attrs && i < COUNT_OF(defaults);
       i++)
    strings_add(arena, &record->properties, defaults[i]);
  strings_sort(record->properties);
  return record;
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
