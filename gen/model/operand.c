#include "model/operand.h"

#include "base/text.h"

const char *type_name(Arena *arena, const Type *type) {
  switch (type->kind) {
  case TYPE_POINTER:
    return type->space ? text_format(arena, "ptr(%s)", type->space->name)
                       : "ptr";
  case TYPE_IMMEDIATE:
    return text_format(arena, "imm %s", type->scalar->name);
  case TYPE_SYMBOL:
    return type->symbol->name;
  case TYPE_REGISTER:
    break;
  }
  return type->length
             ? text_format(arena, "%s[%u]", type->scalar->name, type->length)
             : type->scalar->name;
}

const char *ir_type(Arena *arena, const Type *type) {
  switch (type->kind) {
  case TYPE_POINTER:
    return type_addrspace(type) == 0
               ? "ptr"
               : text_format(arena, "ptr addrspace(%d)", type_addrspace(type));
  case TYPE_SYMBOL:
    return "label";
  case TYPE_REGISTER:
  case TYPE_IMMEDIATE:
    break;
  }
  return type->length < 2 ? type->scalar->ir_type
                          : text_format(arena, "<%u x %s>", type->length,
                                        type->scalar->ir_type);
}

Type type_in_llvm(Type type) {
  if (type.kind == TYPE_REGISTER && type.scalar->carrier)
    type.scalar = type.scalar->carrier;
  return type;
}

const char *operand_declaration_text(Arena *arena, const Operand *operand) {
  const Type *type = &operand->type;
  Strings words = {0};
  if (type->is_handle)
    VEC_PUSH(arena, &words, "handle");
  VEC_PUSH(arena, &words, type_name(arena, type));
  if (type->points_to)
    VEC_PUSH(arena, &words, text_concat(arena, "to ", type->points_to->name));
  if (type->address_bits)
    VEC_PUSH(arena, &words, text_format(arena, "in u%d", type->address_bits));
  if (type->values)
    VEC_PUSH(arena, &words,
             text_concat(arena, "in ", integer_set_text(arena, type->values)));
  if (operand->takes_constant)
    VEC_PUSH(arena, &words, "or imm");
  if (operand->constants)
    VEC_PUSH(
        arena, &words,
        text_concat(arena, "in ", integer_set_text(arena, operand->constants)));
  if (operand->takes_sink)
    VEC_PUSH(arena, &words, "or _");
  if (operand->negation)
    VEC_PUSH(arena, &words,
             text_format(arena, "or %c%s", operand->negation, operand->name));
  if (operand->suffixes)
    VEC_PUSH(arena, &words,
             text_format(arena, "or suffix in {%s}",
                         text_join(arena, *operand->suffixes, ", ")));
  return text_join(arena, words, " ");
}
