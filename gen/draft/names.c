#include "draft/names.h"

#include "base/text.h"

#define DIGITS "0123456789"

static bool is_free(Strings taken, const char *name) {
  static const char *const reserved[] = {
      "if", "in", "and", "or", "not", "requires", "carry", "like", "any"};
  for (size_t i = 0; i < COUNT_OF(reserved); i++)
    if (text_equal(name, reserved[i]))
      return false;
  return !strings_contain(taken, name);
}

const char *fresh_name(Arena *arena, Strings *taken, const char *stem) {
  const char *name = stem;
  const char *joint = strchr(DIGITS, stem[strlen(stem) - 1]) ? "_" : "";
  for (uint32_t number = 2; !is_free(*taken, name); number++)
    name = text_format(arena, "%s%s%u", stem, joint, number);
  VEC_PUSH(arena, taken, name);
  return name;
}

const char *fresh_operand_name(Arena *arena, Strings *taken,
                               const Operand *operand) {
  const Type *type = &operand->type;
  const char *letters = "abcefghijklmnoqrstuvwxyz";
  if (operand_is_output(operand))
    letters = type->scalar && type->scalar->bits == 1 ? "pq" : "de";
  else if (type->kind == TYPE_POINTER)
    return fresh_name(arena, taken, "addr");
  else if (type->is_handle)
    return fresh_name(arena, taken, "object");
  for (; *letters; letters++) {
    const char *name = text_copy(arena, letters, 1);
    if (is_free(*taken, name))
      return fresh_name(arena, taken, name);
  }
  return fresh_name(arena, taken, "value");
}

// Such as f32 or e4m3x2.
static bool is_like_type(const Isa *isa, const char *value) {
  return isa_type(isa, value) ||
         (strchr("bsufet", *value) && strcspn(value, DIGITS) <= 2 &&
          strpbrk(value, DIGITS));
}

// If the values differ only after a `::` or in their final digits, returns the
// part before that.
static const char *common_stem(Arena *arena, Strings values) {
  const char *first = values.items[0];
  bool has_colons = strchr(first, ':') != NULL;
  size_t size = strcspn(first, has_colons ? ":" : DIGITS);
  VEC_EACH(const char *, value, values) {
    if (strncmp(value, first, size) != 0 ||
        (has_colons ? value[size] != ':'
                    : value[size + strspn(value + size, DIGITS)]))
      return NULL;
  }
  return size > 1 || values.count == 1 ? text_copy(arena, first, size)
                                       : "count";
}

const char *variable_stem(Arena *arena, const Isa *isa, Strings values) {
  bool are_spaces = true, are_types = true, are_numbers = true;
  bool have_digits = true;
  VEC_EACH(const char *, value, values) {
    are_spaces &= isa_space(isa, text_concat(arena, ".", value)) != NULL;
    are_types &= is_like_type(isa, value);
    are_numbers &= !value[strspn(value, "-" DIGITS)];
    have_digits &= strpbrk(value, DIGITS) != NULL;
  }
  if (are_spaces || are_types || are_numbers)
    return are_spaces ? "space" : are_types ? "type" : "number";
  const char *stem = common_stem(arena, values);
  if (stem && !strchr(DIGITS, *stem))
    return stem;
  if (have_digits)
    return "shape";
  const char *joined = text_identifier(arena, text_join(arena, values, "_"));
  enum { LONGEST_JOINED = 12 };
  bool is_short = values.count == 1 || strlen(joined) <= LONGEST_JOINED;
  return is_short && !strchr(DIGITS, *joined) ? joined : "mode";
}
