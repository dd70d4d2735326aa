#include "survey/signature.h"

#include "base/text.h"

#include <stdlib.h>

// Returns the first match, so that untyped bits are preferred to signed and
// unsigned types.
static const ScalarType *scalar_of_ir(const Isa *isa, const char *text) {
  VEC_EACH(const ScalarType *, scalar, isa->types) {
    if (text_equal(scalar->ir_type, text))
      return scalar;
  }
  return NULL;
}

bool type_of_ir(Arena *arena, const Isa *isa, const char *text, Type *type) {
  *type = (Type){.kind = TYPE_POINTER};
  if (text_equal(text, ir_type(arena, type)))
    return true;
  VEC_EACH(const Space *, space, isa->spaces) {
    type->space = space;
    if (text_starts_with(text, "ptr") && text_equal(text, ir_type(arena, type)))
      return true;
  }
  *type = (Type){.kind = TYPE_REGISTER, .scalar = scalar_of_ir(isa, text)};
  const char *times = strstr(text, " x ");
  if (!type->scalar && *text == '<' && times) {
    const char *element = times + strlen(" x ");
    type->length = (uint32_t)strtoul(text + 1, NULL, 10);
    type->scalar =
        scalar_of_ir(isa, text_copy(arena, element, strcspn(element, ">")));
  }
  return type->scalar != NULL;
}

static bool suits_overload(const char *text, const ScalarType *scalar) {
  if (scalar->bits == 1 || scalar->carrier || scalar->bits > 64)
    return false;
  if (text_equal(text, "anyint"))
    return scalar->is_integer;
  if (text_equal(text, "anyfloat"))
    return strchr(scalar->value_type, 'f') != NULL;
  return text_equal(text, "any") || *scalar->ir_type == '<';
}

Strings overload_choices(Arena *arena, const Isa *isa, const char *text) {
  Strings choices = {0};
  if (!is_overloaded_type(text)) {
    VEC_PUSH(arena, &choices, text);
  } else if (text_equal(text, "anyptr")) {
    VEC_PUSH(arena, &choices, "ptr");
    VEC_EACH(const Space *, space, isa->spaces) {
      Type pointer = {.kind = TYPE_POINTER, .space = space};
      strings_add(arena, &choices, ir_type(arena, &pointer));
    }
  } else {
    VEC_EACH(const ScalarType *, scalar, isa->types) {
      if (suits_overload(text, scalar))
        strings_add(arena, &choices, scalar->ir_type);
    }
  }
  return choices;
}

RecordProperty record_property(Arena *arena, const char *text) {
  size_t size = strcspn(text, "<");
  RecordProperty property = {.name = text_copy(arena, text, size)};
  if (!text[size])
    return property;
  char *rest = text_copy(arena, text + size + 1, strlen(text + size + 1) - 1);
  if (text_starts_with(rest, "RetIndex")) {
    property.place = ON_RESULT;
    rest += strlen("RetIndex");
  } else if (text_starts_with(rest, "ArgIndex<")) {
    property.place = ON_PARAMETER;
    property.parameter = (uint32_t)strtoul(strchr(rest, '<') + 1, &rest, 10);
  }
  rest += strspn(rest, ">, ");
  property.details = *rest ? rest : NULL;
  return property;
}

RecordProperty record_find_property(Arena *arena, const Record *record,
                                    RecordProperty wanted) {
  VEC_EACH(const char *, text, record->properties) {
    if (!text_starts_with(text, wanted.name))
      continue;
    RecordProperty property = record_property(arena, text);
    if (text_equal(property.name, wanted.name) &&
        property.place == wanted.place &&
        property.parameter == wanted.parameter)
      return property;
  }
  return (RecordProperty){0};
}

const IntegerSet *record_range(Arena *arena, const Record *record,
                               PropertyPlace place, uint32_t parameter) {
  RecordProperty range = record_find_property(
      arena, record, (RecordProperty){PROPERTY_RANGE, place, parameter, NULL});
  if (!range.details)
    return NULL;
  char *rest = NULL;
  IntegerSet *set = NEW(arena, IntegerSet);
  set->low = strtoll(range.details, &rest, 10);
  set->high = (int64_t)((uint64_t)strtoll(rest + (*rest == ','), NULL, 10) - 1);
  set->step = 1;
  return set->low <= set->high ? set : NULL;
}

const char *property_string(Arena *arena, const char *details,
                            const char *class_name) {
  const char *start = details ? strstr(details, class_name) : NULL;
  const char *quote = start ? strchr(start, '"') : NULL;
  return quote ? text_copy(arena, quote + 1, strcspn(quote + 1, "\"")) : NULL;
}
