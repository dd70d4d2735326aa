// Writes clang's entry for each builtin. The intrinsic's record names the
// builtin, which lets clang emit the call with no code of its own.
#include "emit/upstream/builtins.h"

#include "base/text.h"

#include <stdlib.h>

static const char *integer_type(Arena *arena, long bits, bool is_signed,
                                Dialect dialect) {
  if (bits == 1)
    return dialect == IN_C ? "_Bool" : "bool";
  if (bits > 64)
    return "__int128_t";
  const char *name = bits == 8    ? "char"
                     : bits == 16 ? "short"
                     : bits == 32 ? "int"
                                  : "long long int";
  return is_signed ? name : text_format(arena, "unsigned %s", name);
}

static const char *float_type(const char *element) {
  if (text_equal(element, "bf16"))
    return "__bf16";
  if (text_equal(element, "f16"))
    return "_Float16";
  return text_equal(element, "f32") ? "float" : "double";
}

static const char *register_type(Arena *arena, const Type *type,
                                 Dialect dialect) {
  Lanes lanes = lanes_of(type);
  const char *element =
      lanes_are_integers(lanes)
          ? integer_type(arena, strtol(lanes.element + 1, NULL, 10),
                         type->scalar->is_signed, dialect)
          : float_type(lanes.element);
  if (lanes.count == 1)
    return element;
  if (dialect == IN_PROTOTYPE)
    return text_format(arena, "_Vector<%lu, %s>", lanes.count, element);
  return text_format(arena, "%s __attribute__((vector_size(%lu * sizeof(%s))))",
                     element, lanes.count, element);
}

static const char *c_type(Arena *arena, const Type *type, bool is_read_only,
                          Dialect dialect) {
  if (type->kind != TYPE_POINTER)
    return register_type(arena, type, dialect);
  const char *pointee = is_read_only ? "void const" : "void";
  if (!type->space)
    return text_format(arena, "%s *", pointee);
  return text_format(arena,
                     dialect == IN_C ? "%s __attribute__((address_space(%d))) *"
                                     : "%s address_space<%d> *",
                     pointee, type->space->addrspace);
}

const char *builtin_parameter_type(Arena *arena, const Intrinsic *intrinsic,
                                   uint32_t index, Dialect dialect) {
  return c_type(
      arena, &intrinsic->parameters.items[index].type,
      properties_have(intrinsic->properties, PROPERTY_READ_ONLY, index),
      dialect);
}

static const char *prototype(Arena *arena, const Intrinsic *intrinsic) {
  Strings parameters = {0};
  VEC_EACH_REF(const Parameter *, parameter, intrinsic->parameters) {
    VEC_PUSH(
        arena, &parameters,
        text_format(arena, "%s%s",
                    parameter->type.kind == TYPE_IMMEDIATE ? "_Constant " : "",
                    builtin_parameter_type(arena, intrinsic, parameter_index,
                                           IN_PROTOTYPE)));
  }
  return text_format(arena, "%s(%s)",
                     intrinsic->results.count
                         ? c_type(arena, &intrinsic->results.items[0].type,
                                  false, IN_PROTOTYPE)
                         : "void",
                     text_join(arena, parameters, ", "));
}

Clause builtin_minimum(const Emission *emission, const Intrinsic *intrinsic) {
  return llc_minimum(&emission->model->isa, emission->llvm,
                     intrinsic->bindings.items[0]->variant->availability);
}

const char *builtin_obstacle(const Emission *emission,
                             const Intrinsic *intrinsic) {
  if (intrinsic->results.count > 1)
    return "has several results";
  if (intrinsic_is_overloaded(intrinsic))
    return "is overloaded";
  if (!builtin_minimum(emission, intrinsic).target)
    return "needs a target or version that this LLVM lacks";
  return NULL;
}

void write_builtins(Emission *emission, Buffer *out, Intrinsics intrinsics,
                    const Map *records) {
  VEC_EACH(const Intrinsic *, intrinsic, intrinsics) {
    const char *why = builtin_obstacle(emission, intrinsic);
    if (why) {
      add_note(report_error(emission->diagnostics, intrinsic->span,
                            "builtin-needs-code",
                            "clang cannot call %s by itself, since it %s",
                            intrinsic->name, why),
               NO_SPAN, "remove `builtin`, and write its clang code by hand");
      continue;
    }

    if (properties_have(intrinsic->properties, PROPERTY_NO_RETURN, 0))
      buffer_line(out, "let Attributes = [NoReturn] in");
    const char *entry = builtin_entry(
        emission, out, intrinsic_availability(&emission->model->isa, intrinsic),
        records, prototype(out->arena, intrinsic));
    bool fits =
        strlen("def  : ;") + strlen(intrinsic->builtin) + strlen(entry) <=
        LINE_WIDTH;
    buffer_line(out, "def %s :%s%s;", intrinsic->builtin, fits ? " " : "\n  ",
                entry);
  }
}
