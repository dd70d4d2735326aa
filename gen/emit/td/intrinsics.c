// Writes td/NAME.intrinsics.td: the declarations, for IntrinsicsNVVM.td.
#include "base/text.h"
#include "emit/emitters.h"
#include "emit/td/writer.h"

#include <inttypes.h>

// The vectors that an intrinsic may take, which every release shares.
typedef struct VectorTypes {
  const char *element;
  // Among the lengths that are powers of two: the longest that has a record in
  // Intrinsics.td, and the longest that has a value type.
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
  if (!space)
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
  add_note(report_inexpressible(writer->emission, intrinsic, intrinsic->span,
                                "the type of '%s', %s, in %s", parameter->name,
                                type_name(writer->arena, &parameter->type),
                                intrinsic->name),
           NO_SPAN,
           "LLVM has no such vector; an operand can be passed an element at a "
           "time, as '%s...'",
           parameter->name);
}

static const char *overloaded_record(const Type *type) {
  if (type->kind == TYPE_POINTER)
    return "llvm_anyptr_ty";
  // Packed integers do not count as integers in PTX, but they do in LLVM.
  return strchr(type->scalar->value_type, 'i') ? "llvm_anyint_ty"
                                               : "llvm_anyfloat_ty";
}

static void put_type(Writer *writer, const Intrinsic *intrinsic,
                     const Parameter *parameter) {
  if (parameter->is_matched)
    buffer_printf(&writer->text, "LLVMMatchType<%" PRIu32 ">",
                  parameter->overload);
  else if (parameter->is_overloaded)
    put(writer, overloaded_record(&parameter->type));
  else if (parameter->type.kind == TYPE_POINTER)
    put_pointer_type(writer, parameter);
  else if (parameter->type.length > 0)
    put_vector_type(writer, intrinsic, parameter);
  else
    put(writer, parameter->type.scalar->llvm_type);
}

// Returns how many entries, starting at `at`, one !listsplat can cover, or 0 if
// it should not be used there.
static uint32_t splat_length(Parameters list, uint32_t at) {
  uint32_t end = at + 1;
  while (end < list.count && list.items[end].element > 0)
    end++;
  return end - at >= SHORTEST_SEQUENCE && !list.items[at].is_overloaded
             ? end - at
             : 0;
}

// Writes one list from `at` on, and returns where it ends.
static uint32_t put_type_run(Writer *writer, const Intrinsic *intrinsic,
                             Parameters list, uint32_t at) {
  uint32_t length = at < list.count ? splat_length(list, at) : 0;
  if (length > 0) {
    put(writer, "!listsplat(");
    put_type(writer, intrinsic, &list.items[at]);
    put(writer, ", ");
    put_number(writer, SLOT_INTEGER, length, "length");
    put(writer, ")");
    return at + length;
  }
  put(writer, "[" ALIGN);
  uint32_t end = at;
  for (; end < list.count && splat_length(list, end) == 0; end++) {
    put(writer, end > at ? COMMA : "");
    put_type(writer, intrinsic, &list.items[end]);
  }
  put(writer, CLOSE "]");
  return end;
}

static void put_types(Writer *writer, const Intrinsic *intrinsic,
                      Parameters list) {
  bool is_joined = false;
  for (uint32_t at = 0; at < list.count && !is_joined; at++)
    is_joined = splat_length(list, at) > 0;
  is_joined = is_joined && splat_length(list, 0) < list.count;
  put(writer, is_joined ? "!listconcat(" ALIGN : "");
  uint32_t at = put_type_run(writer, intrinsic, list, 0);
  while (at < list.count) {
    put(writer, COMMA);
    at = put_type_run(writer, intrinsic, list, at);
  }
  put(writer, is_joined ? CLOSE ")" : "");
}

// Range is half-open and its bounds are 64-bit integers, so it cannot include
// the largest one.
static void write_bounds(Writer *writer, Buffer *out,
                         const Intrinsic *intrinsic,
                         const Parameter *parameter) {
  const IntegerSet *values = parameter->type.values;
  if (values->high == INT64_MAX)
    report_inexpressible(writer->emission, intrinsic, intrinsic->span,
                         "a Range that ends at the largest integer, for '%s'",
                         parameter->name);
  else
    buffer_printf(out, ", %" PRId64 ", %" PRId64, values->low,
                  values->high + 1);
}

// What follows a property's name.
static void write_arguments(Writer *writer, Buffer *out,
                            const Intrinsic *intrinsic, Property property) {
  if (property.type->argument == ARGUMENT_LOCATIONS) {
    buffer_puts(out, "<[");
    for (const char *at = property.argument; *at; at++)
      if (*at != ' ')
        buffer_printf(out, *at == ',' ? "%c " : "%c", *at);
    buffer_puts(out, "]>");
  }
  if (property.place == ON_INTRINSIC)
    return;
  bool is_result = property.place == ON_RESULT;
  const Parameter *subject =
      is_result ? intrinsic->results.items
                : &intrinsic->parameters.items[property.parameter];
  if (is_result)
    buffer_puts(out, "<RetIndex");
  else
    buffer_printf(out, "<ArgIndex<%" PRIu32 ">", property.parameter);
  if (property_is(property, PROPERTY_RANGE))
    write_bounds(writer, out, intrinsic, subject);
  if (property.type->argument == ARGUMENT_NUMBER)
    buffer_printf(out, ", %s", property.argument);
  if (property_is(property, PROPERTY_ARG_INFO)) {
    buffer_printf(out, COMMA "[" ALIGN "ArgName<\"%s\">", subject->name);
    if (property.argument)
      buffer_printf(out, COMMA "ImmArgPrinter<\"%s\">", property.argument);
    buffer_puts(out, CLOSE "]");
  }
  buffer_putc(out, '>');
}

// The list of the properties that the release has, or "" if it is empty.
static const char *property_list(Writer *writer, const Intrinsic *intrinsic) {
  Strings items = {0};
  VEC_EACH(Property, property, intrinsic->properties) {
    const PropertyType *type = property.type;
    const LlvmRelease *llvm = writer->emission->llvm;
    if (property_is(property, PROPERTY_ARG_INFO)
            ? !llvm->has_arg_info
            : type->first_llvm > llvm->release) {
      if (!type->is_hint)
        report_inexpressible(writer->emission, intrinsic,
                             intrinsic->properties_span, "%s, which %s has",
                             type->name, intrinsic->name);
      continue;
    }
    Buffer item = {.arena = writer->arena};
    buffer_printf(&item, HANG "%s", type->name);
    write_arguments(writer, &item, intrinsic, property);
    buffer_puts(&item, CLOSE);
    VEC_PUSH(writer->arena, &items, buffer_text(&item));
  }
  return items.count > 0 ? layout_list(writer->arena, items) : "";
}

// A record's default name has a dot for each underscore.
static bool has_default_name(const Intrinsic *intrinsic) {
  const char *name = intrinsic->name + strlen(INTRINSIC_PREFIX);
  const char *record = intrinsic->record + strlen(RECORD_PREFIX);
  for (; *name && *record; name++, record++)
    if (*name != (*record == '_' ? '.' : *record))
      return false;
  return *name == *record;
}

static void check_result_count(Emission *emission, const Intrinsic *intrinsic) {
  uint32_t limit = emission->llvm->max_results;
  if (intrinsic->results.count > limit)
    add_note(report_inexpressible(emission, intrinsic, intrinsic->span,
                                  "the %" PRIu32 " results of %s",
                                  intrinsic->results.count, intrinsic->name),
             NO_SPAN, "it allows an intrinsic at most %" PRIu32, limit);
}

// `properties` is the list of properties, or "". If it is shared, an enclosing
// `let` sets it. Template arguments that only repeat a default are left out.
static void write_declaration(Writer *writer, const Intrinsic *intrinsic,
                              const char *properties, bool is_shared) {
  bool needs_name = !has_default_name(intrinsic);
  bool has_properties = *properties && !is_shared;
  check_result_count(writer->emission, intrinsic);
  put(writer, "def ");
  put_slot(writer, SLOT_NAME, intrinsic->record);
  put(writer, intrinsic->builtin ? " : NVVMBuiltin," BREAK : " :" BREAK);
  put(writer, intrinsic->has_default_attrs ? HANG "DefaultAttrsIntrinsic<"
                                           : "Intrinsic<" ALIGN);
  put_types(writer, intrinsic, intrinsic->results);
  if (needs_name || has_properties || intrinsic->parameters.count > 0) {
    put(writer, COMMA);
    put_types(writer, intrinsic, intrinsic->parameters);
  }
  if (has_properties) {
    put(writer, COMMA);
    put(writer, properties);
  }
  if (needs_name) {
    put(writer, has_properties ? COMMA : COMMA "[]" COMMA);
    put_slot(writer, SLOT_STRING, intrinsic->name);
  }
  put(writer, CLOSE ">;");
  if (lacks_declaration(writer->emission->inexpressible, intrinsic)) {
    writer_drop_definition(writer);
    return;
  }
  writer_end_definition(
      writer,
      *properties && is_shared
          ? text_concat(writer->arena, "IntrProperties = ", properties)
          : "",
      intrinsic->bindings.items[0]->variant);
}

// Counts the intrinsics of a form that share one list of properties.
typedef struct Sharers {
  const char *properties;
  size_t count;
} Sharers;

typedef VEC(const Sharers *) SharersList;

// Returns an entry for each of the form's intrinsics, in order.
static SharersList find_sharers(Writer *writer, const Form *form) {
  Arena *arena = writer->arena;
  SharersList list = {0};
  Map by_properties = {.arena = arena};
  VEC_EACH(const BindingRule *, rule, form->rules) {
    VEC_EACH(const Intrinsic *, intrinsic, rule->intrinsics) {
      const char *properties = property_list(writer, intrinsic);
      Sharers *sharers = map_get(&by_properties, properties);
      if (!sharers) {
        sharers = NEW(arena, Sharers);
        sharers->properties = properties;
        map_add(&by_properties, properties, sharers);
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
      write_declaration(writer, intrinsic, (*sharers)->properties, is_shared);
      sharers++;
    }
    writer_end_group(writer);
  }
}

void emit_intrinsics(Emission *emission, const Spec *spec) {
  Writer writer = writer_open(emission, spec, "intrinsics.td");
  VEC_EACH(const Form *, form, spec->forms) {
    writer_begin_section(&writer, form_heading(&writer, form));
    write_form(&writer, form);
    writer_end_section(&writer);
  }
}
