// Writes td/NAME.intrinsics.td: the declarations, for IntrinsicsNVVM.td.
#include "base/text.h"
#include "emit/emitters.h"
#include "emit/td/writer.h"

#include <inttypes.h>

// The vectors that an intrinsic may take, which every release shares.
typedef struct VectorTypes {
  const char *element;
  // Of the powers of two: the longest with a record in Intrinsics.td, and the
  // longest with a value type.
  uint32_t longest_named, longest;
  uint32_t other_named[3];
} VectorTypes;

static const VectorTypes vector_types[] = {
    {"i16", 128, 512, {0}}, {"i32", 256, 1024, {3, 6, 10}},
    {"i64", 32, 256, {0}},  {"f16", 32, 512, {0}},
    {"bf16", 32, 128, {0}}, {"f32", 32, 1024, {3, 10}},
    {"f64", 16, 256, {0}},
};

// NULL if LLVM has no such vector.
static const char *vector_record(Arena *arena, const Type *type) {
  const char *element = type->scalar->value_type;
  uint32_t length = type->length;
  bool is_power = (length & (length - 1)) == 0;
  for (size_t i = 0; i < COUNT_OF(vector_types); i++) {
    const VectorTypes *row = &vector_types[i];
    if (!text_equal(row->element, element))
      continue;
    bool is_named = is_power && length <= row->longest_named;
    for (size_t j = 0; j < COUNT_OF(row->other_named); j++)
      is_named |= length == row->other_named[j];
    if (is_named)
      return text_format(arena, "llvm_v%" PRIu32 "%s_ty", length, element);
    if (length == 3 || (is_power && length <= row->longest))
      return text_format(arena, "LLVMType<v%" PRIu32 "%s>", length, element);
  }
  return NULL;
}

static void put_pointer_type(Writer *writer, const Parameter *parameter) {
  const Space *space = parameter->type.space;
  if (parameter->is_overloaded)
    put(writer, "llvm_anyptr_ty");
  else if (!space)
    put(writer, "llvm_ptr_ty");
  else if (space->llvm_type &&
           !text_same(space->llvm_type,
                      writer->emission->llvm->missing_pointer_type))
    put(writer, space->llvm_type);
  else
    buffer_printf(&writer->text, "LLVMQualPointerType<%d>", space->addrspace);
}

static void put_vector_type(Writer *writer, const Intrinsic *intrinsic,
                            const Parameter *parameter) {
  const char *record = vector_record(writer->arena, &parameter->type);
  if (record) {
    put(writer, record);
    return;
  }
  add_note(report_cannot_say(writer->emission, intrinsic->span,
                             "the type of '%s', %s, in %s", parameter->name,
                             type_name(writer->arena, &parameter->type),
                             intrinsic->name),
           NO_SPAN,
           "LLVM has no such vector; an operand can be passed an element at a "
           "time, as '%s...'",
           parameter->name);
}

static void put_types(Writer *writer, const Intrinsic *intrinsic,
                      const Parameter *parameters, uint32_t count) {
  put(writer, "[" ALIGN);
  for (uint32_t i = 0; i < count; i++) {
    const Parameter *parameter = &parameters[i];
    if (i > 0)
      put(writer, COMMA);
    if (parameter->type.kind == TYPE_POINTER)
      put_pointer_type(writer, parameter);
    else if (parameter->type.length > 0)
      put_vector_type(writer, intrinsic, parameter);
    else
      put(writer, parameter->type.scalar->llvm_type);
  }
  put(writer, CLOSE "]");
}

// Range is half-open, and its bounds are 64-bit integers.
static void write_bounds(Writer *writer, Buffer *out,
                         const Intrinsic *intrinsic,
                         const Parameter *parameter) {
  const IntegerSet *values = parameter->type.values;
  if (values->high == INT64_MAX)
    report_cannot_say(writer->emission, intrinsic->span,
                      "a Range that ends at the largest integer, for '%s'",
                      parameter->name);
  else
    buffer_printf(out, ", %" PRId64 ", %" PRId64, values->low,
                  values->high + 1);
}

static void write_argument_info(Writer *writer, Buffer *out,
                                const Intrinsic *intrinsic, Property property) {
  if (!writer->emission->llvm->has_arg_info)
    report_cannot_say(writer->emission, intrinsic->properties_span,
                      "ArgInfo, which %s has", intrinsic->name);
  buffer_printf(out, COMMA "[" ALIGN "ArgName<\"%s\">",
                intrinsic->parameters.items[property.parameter].name);
  if (property.argument)
    buffer_printf(out, COMMA "ImmArgPrinter<\"%s\">", property.argument);
  buffer_puts(out, CLOSE "]");
}

static void write_properties(Writer *writer, Buffer *out,
                             const Intrinsic *intrinsic) {
  buffer_puts(out, "[" ALIGN);
  VEC_EACH(Property, property, intrinsic->properties) {
    buffer_puts(out, property_index > 0 ? COMMA HANG : HANG);
    buffer_puts(out, property.type->name);
    if (property.place == ON_PARAMETER) {
      buffer_printf(out, "<ArgIndex<%" PRIu32 ">", property.parameter);
      if (property_is(property, PROPERTY_RANGE))
        write_bounds(writer, out, intrinsic,
                     &intrinsic->parameters.items[property.parameter]);
      if (property_is(property, PROPERTY_ARG_INFO))
        write_argument_info(writer, out, intrinsic, property);
      buffer_putc(out, '>');
    }
    buffer_puts(out, CLOSE);
  }
  buffer_puts(out, CLOSE "]");
}

// `let` sets the properties, or is "" to have them as an argument. Arguments
// that only repeat a default are left out.
static void write_declaration(Writer *writer, const Intrinsic *intrinsic,
                              const char *let) {
  // A record's default name has a dot for each underscore.
  bool needs_name = strchr(intrinsic->name, '_');
  bool has_properties = !*let && intrinsic->properties.count > 0;
  put(writer, "def ");
  put_slot(writer, SLOT_NAME, intrinsic->record);
  put(writer, intrinsic->builtin ? " : NVVMBuiltin," BREAK : " :" BREAK);
  put(writer, intrinsic->has_default_attrs ? HANG "DefaultAttrsIntrinsic<"
                                           : "Intrinsic<" ALIGN);
  put_types(writer, intrinsic, intrinsic->results.items,
            intrinsic->results.count);
  if (needs_name || has_properties || intrinsic->parameters.count > 0) {
    put(writer, COMMA);
    put_types(writer, intrinsic, intrinsic->parameters.items,
              intrinsic->parameters.count);
  }
  if (has_properties) {
    put(writer, COMMA);
    write_properties(writer, &writer->text, intrinsic);
  }
  if (needs_name) {
    put(writer, has_properties ? COMMA : COMMA "[]" COMMA);
    put_slot(writer, SLOT_STRING, intrinsic->name);
  }
  put(writer, CLOSE ">;");
  writer_end_definition(writer, let, intrinsic->bindings.items[0]->variant);
}

// The intrinsics of a form that have equal properties.
typedef struct Sharers {
  const char *let;
  size_t count;
} Sharers;

typedef VEC(const Sharers *) SharersList;

// Returns an entry for each of the form's intrinsics, in order.
static SharersList find_sharers(Writer *writer, const Form *form) {
  Arena *arena = writer->arena;
  SharersList list = {0};
  Map by_let = {.arena = arena};
  Buffer let = {.arena = arena};
  VEC_EACH(const BindingRule *, rule, form->rules) {
    VEC_EACH(const Intrinsic *, intrinsic, rule->intrinsics) {
      buffer_truncate(&let, 0);
      if (intrinsic->properties.count > 0) {
        buffer_puts(&let, "IntrProperties = ");
        write_properties(writer, &let, intrinsic);
      }
      Sharers *sharers = map_get(&by_let, buffer_text(&let));
      if (!sharers) {
        sharers = NEW(arena, Sharers);
        sharers->let = text_copy(arena, buffer_text(&let), let.size);
        map_add(&by_let, sharers->let, sharers);
      }
      sharers->count++;
      VEC_PUSH(arena, &list, sharers);
    }
  }
  return list;
}

static void write_form(Writer *writer, const Form *form) {
  SharersList list = find_sharers(writer, form);
  const Sharers **sharers = list.items;
  VEC_EACH(const BindingRule *, rule, form->rules) {
    VEC_EACH(const Intrinsic *, intrinsic, rule->intrinsics) {
      bool is_shared = (*sharers)->count > 1 && !writer->emission->is_flat;
      write_declaration(writer, intrinsic, is_shared ? (*sharers)->let : "");
      sharers++;
    }
    writer_end_group(writer);
  }
}

void emit_intrinsics(Emission *emission, const Spec *spec) {
  Writer writer = writer_open(emission, spec, "intrinsics.td");
  VEC_EACH(const Form *, form, spec->forms) {
    writer_begin_section(&writer, form->pattern);
    write_form(&writer, form);
    writer_end_section(&writer);
  }
}
