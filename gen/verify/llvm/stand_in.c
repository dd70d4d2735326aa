#include "verify/llvm/stand_in.h"

#include "base/text.h"
#include "lower/ir.h"

// IntrRead and IntrWrite confine an access to locations that no pointer
// reaches.
static bool has_locations(const Record *record, const char *opening) {
  VEC_EACH(const char *, property, record->properties) {
    if (text_starts_with(property, opening))
      return true;
  }
  return false;
}

static const char *access_name(const Record *record, bool is_touched,
                               bool is_addressable) {
  static const char *const names[2][2] = {{"none", "write"},
                                          {"read", "readwrite"}};
  bool reads = is_touched && !record_has(record, PROPERTY_WRITE_MEM) &&
               !(is_addressable && has_locations(record, "IntrRead<"));
  bool writes = is_touched && !record_has(record, PROPERTY_READ_MEM) &&
                !(is_addressable && has_locations(record, "IntrWrite<"));
  return names[reads][writes];
}

static const char *memory_attribute(Arena *arena, const Record *record) {
  if (record_has(record, PROPERTY_NO_MEM))
    return record_has(record, PROPERTY_HAS_SIDE_EFFECTS) ? "" : " memory(none)";
  bool only_arguments = record_has(record, PROPERTY_ARG_MEM_ONLY);
  bool only_hidden = record_has(record, PROPERTY_INACCESSIBLE_MEM_ONLY);
  bool is_bounded = only_arguments || only_hidden ||
                    record_has(record, PROPERTY_INACCESSIBLE_OR_ARG_MEM_ONLY);
  return text_format(arena, " memory(%s, argmem: %s, inaccessiblemem: %s)",
                     access_name(record, !is_bounded, true),
                     access_name(record, !only_hidden, true),
                     access_name(record, !only_arguments, false));
}

// Returns the function's attributes if `parameter` is negative, and otherwise
// that parameter's.
static const char *attributes(Arena *arena, const Record *record,
                              int64_t parameter) {
  static const struct {
    const char *property, *attribute;
  } names[] = {{PROPERTY_SPECULATABLE, "speculatable"},
               {PROPERTY_CONVERGENT, "convergent"},
               {PROPERTY_NO_CALLBACK, "nocallback"},
               {PROPERTY_NO_SYNC, "nosync"},
               {PROPERTY_NO_FREE, "nofree"},
               {PROPERTY_WILL_RETURN, "willreturn"},
               {PROPERTY_NO_RETURN, "noreturn"},
               {PROPERTY_NO_CAPTURE, "captures(none)"},
               {PROPERTY_READ_ONLY, "readonly"},
               {PROPERTY_WRITE_ONLY, "writeonly"},
               {PROPERTY_READ_NONE, "readnone"}};
  Buffer out = {.arena = arena};
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    const char *property = parameter < 0
                               ? names[i].property
                               : text_format(arena, "%s<ArgIndex<%d>>",
                                             names[i].property, (int)parameter);
    if (record_has(record, property))
      buffer_printf(&out, " %s", names[i].attribute);
  }
  return buffer_text(&out);
}

const char *stand_in_declaration(Arena *arena, const Binding *binding,
                                 const Record *record) {
  Strings parameters = {0};
  for (uint32_t i = 0; i < binding->intrinsic->parameters.count; i++) {
    const char *type = ir_parameter_type(arena, binding, i);
    VEC_PUSH(arena, &parameters,
             text_format(arena, "%s%s", type,
                         text_starts_with(type, "ptr")
                             ? attributes(arena, record, i)
                             : ""));
  }
  return text_format(arena, "declare %s " STAND_IN "%s(%s) nounwind%s%s",
                     ir_result_type(arena, binding), ir_callee(arena, binding),
                     text_join(arena, parameters, ", "),
                     attributes(arena, record, -1),
                     memory_attribute(arena, record));
}
