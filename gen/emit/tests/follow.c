// Follows a test's values through llc's output: an argument from its load into
// a FileCheck variable, and a result from such a variable into its store.
#include "emit/tests/draft.h"

#include "base/text.h"
#include "emit/tests/function.h"
#include "emit/tests/plan.h"
#include "lower/pieces.h"

// From PTX 8.3 on, LLVM 23 adds the kind of parameter, `::func`, to the load.
#define LOAD "ld.param{{(::func)?}}"

// lit takes these for directives wherever a colon follows them.
static bool ends_in_lit_keyword(const char *text) {
  static const char *const keywords[] = {"RUN",         "XFAIL",  "REQUIRES",
                                         "UNSUPPORTED", "DEFINE", "RETRIES"};
  for (size_t i = 0; i < COUNT_OF(keywords); i++)
    if (text_ends_with(text, keywords[i]))
      return true;
  return false;
}

static const char *new_variable(FunctionDraft *draft, const char *value,
                                const char *ending) {
  Arena *arena = draft->arena;
  const char *name = text_upper(
      arena, text_identifier(arena, text_concat(arena, value, ending)));
  while (ends_in_lit_keyword(name) || map_add(&draft->variables, name, name))
    name = text_concat(arena, name, "_");
  return name;
}

static int bits_of(const Type *type) {
  return type->kind == TYPE_POINTER ? GENERIC_ADDRESS_BITS : type->scalar->bits;
}

// A pointer into a space is shorter under the short-pointer flag.
static bool has_two_widths(const Type *type) {
  return type->kind == TYPE_POINTER && type->space;
}

static const char *register_pattern(const Type *type) {
  int bits = bits_of(type);
  if (has_two_widths(type))
    return "%rd?[0-9]+";
  if (bits == 1)
    return "%p[0-9]+";
  if (bits <= 16)
    return "%rs[0-9]+";
  return bits == 32 ? "%r[0-9]+" : "%rd[0-9]+";
}

static const char *access_type(Arena *arena, const Type *type) {
  return has_two_widths(type) ? "b{{32|64}}"
                              : text_format(arena, "b%d", bits_of(type));
}

static Staging staging_of_value(TestValue value) {
  return staging_of(&value.operand->type, MEDIUM_SELECTION);
}

// The only predicate of an instruction is identified by its register class
// alone.
static bool is_lone_predicate(const Variant *variant, const Operand *operand) {
  uint32_t count = 0;
  VEC_EACH_REF(const Operand *, other, variant->operands) {
    count += other->type.kind == TYPE_REGISTER && bits_of(&other->type) == 1;
  }
  return bits_of(&operand->type) == 1 && count == 1;
}

static TestValue element_of(Arena *arena, TestValue vector, uint32_t index) {
  TestValue element = vector;
  element.name = text_format(arena, "%s.%u", vector.name, index);
  element.type.length = 0;
  element.element = index;
  return element;
}

static void check_predicate_load(FunctionDraft *draft, const char *name,
                                 const char *source) {
  const char *byte = new_variable(draft, name, ".i8");
  const char *bit = new_variable(draft, name, ".i1");
  buffer_line(&draft->loads,
              "; CHECK-DAG: " LOAD ".b8 [[%s:%%rs[0-9]+]], %s;\n"
              "; CHECK-DAG: and.b16 [[%s:%%rs[0-9]+]], [[%s]], 1;\n"
              "; CHECK-DAG: setp.ne.b16 [[%s:%%p[0-9]+]], [[%s]], 0;",
              byte, source, bit, byte, name, bit);
}

static void check_wide_load(FunctionDraft *draft, const char *name,
                            const char *source) {
  const char *halves = new_variable(draft, name, ".halves");
  buffer_line(&draft->loads, "; CHECK-DAG: " LOAD ".v2.b64 {[[%s:.+]]}, %s;",
              halves, source);
  buffer_line(&draft->loads, "; CHECK-DAG: mov.b128 [[%s:%s]], {[[%s]]};", name,
              ANY_NAME, halves);
}

static void check_carried_load(FunctionDraft *draft, const char *name,
                               const char *source) {
  const char *carrier = new_variable(draft, name, ".i16");
  buffer_line(&draft->loads, "; CHECK-DAG: " LOAD ".b16 [[%s:%%rs[0-9]+]], %s;",
              carrier, source);
  buffer_line(&draft->loads,
              "; CHECK-DAG: cvt.{{[su]8.[su]16}} [[%s:%s]], [[%s]];", name,
              ANY_NAME, carrier);
}

static void check_pointer_load(FunctionDraft *draft, const char *prefix,
                               int bits, const char *name, const char *source) {
  buffer_line(&draft->loads, "; %s-DAG: " LOAD ".b%d [[%s:%%%s[0-9]+]], %s;",
              prefix, bits, name, bits == 32 ? "r" : "rd", source);
}

static void check_load(FunctionDraft *draft, const Type *type, const char *name,
                       const char *source) {
  if (draft->is_for_tree && is_shared_pointer(type)) {
    check_pointer_load(draft, LONG_POINTER_PREFIX, GENERIC_ADDRESS_BITS, name,
                       source);
    check_pointer_load(draft, SHORT_POINTER_PREFIX, 32, name, source);
  } else if (draft->is_for_tree && is_global_pointer(type)) {
    check_pointer_load(draft, "CHECK", GENERIC_ADDRESS_BITS, name, source);
  } else {
    buffer_concat(&draft->loads, "; CHECK-DAG: ", LOAD, ".",
                  access_type(draft->arena, type), " [[", name, ":",
                  register_pattern(type), "]], ", source, ";\n");
  }
}

// Adds a parameter, and returns the pattern of the register that it reaches.
static const char *add_parameter(FunctionDraft *draft, TestValue value) {
  Arena *arena = draft->arena;
  const Type *type = &value.type;
  const char *source =
      text_format(arena, "[{{.*}}_param_%u]", draft->parameters.count);
  VEC_PUSH(arena, &draft->parameters,
           text_concat(arena, ir_type(arena, type), " %", value.name));
  Staging staging = staging_of_value(value);
  if (is_lone_predicate(draft->variant, value.operand))
    return "{{%p[0-9]+}}";
  // Where PTX lets a wider register stand for a narrow one, LLVM's own patterns
  // use no scratch register.
  if (staging == STAGING_CARRIED && !draft->is_exact)
    return "{{" ANY_NAME "}}";
  const char *name = new_variable(draft, value.name, "");
  if (bits_of(type) == 1)
    check_predicate_load(draft, name, source);
  else if (staging == STAGING_HALVES)
    check_wide_load(draft, name, source);
  else if (staging == STAGING_CARRIED)
    check_carried_load(draft, name, source);
  else
    check_load(draft, type, name, source);
  return text_concat(arena, "[[", name, "]]");
}

// How a whole vector is loaded depends on the target, so it is built from
// scalars.
void follow_input(FunctionDraft *draft, TestValue value) {
  Arena *arena = draft->arena;
  const char **patterns = patterns_of(draft, value.operand);
  if (value.type.length < 2) {
    patterns[value.element] = add_parameter(draft, value);
    return;
  }
  const char *so_far = "poison";
  for (uint32_t i = 0; i < value.type.length; i++) {
    TestValue element = element_of(arena, value, i);
    patterns[i] = add_parameter(draft, element);
    const char *next = i + 1 < value.type.length
                           ? text_format(arena, "%%%s.to%u", value.name, i)
                           : text_format(arena, "%%%s", value.name);
    buffer_line(&draft->setup, "  %s = insertelement %s %s, %s %%%s, i32 %u",
                next, ir_type(arena, &value.type), so_far,
                ir_type(arena, &element.type), element.name, i);
    so_far = next;
  }
}

// Returns the text by which later checks name the register of a result. If the
// operand is also an input, that is the register which the argument reached.
static const char *result_register(FunctionDraft *draft, TestValue value) {
  Arena *arena = draft->arena;
  const char **pattern = &patterns_of(draft, value.operand)[value.element];
  if (*pattern)
    return *pattern;
  const char *name = new_variable(draft, value.name, "");
  *pattern = text_concat(arena, "[[", name, ":",
                         staging_of_value(value) == STAGING_NONE
                             ? register_pattern(&value.type)
                             : ANY_NAME,
                         "]]");
  return text_concat(arena, "[[", name, "]]");
}

static void check_store(FunctionDraft *draft, const char *type,
                        const char *source) {
  buffer_concat(&draft->stores, "; CHECK: st.volatile.", type,
                " [{{%rd[0-9]+}}], ", source, ";\n");
}

static void check_predicate_store(FunctionDraft *draft, TestValue value) {
  const char *byte = new_variable(draft, value.name, ".i8");
  buffer_line(&draft->stores, "; CHECK: selp.b16 [[%s:%%rs[0-9]+]], 1, 0, %s;",
              byte, result_register(draft, value));
  check_store(draft, "b8", text_format(draft->arena, "[[%s]]", byte));
}

static void check_wide_store(FunctionDraft *draft, TestValue value) {
  const char *halves = new_variable(draft, value.name, ".halves");
  buffer_line(&draft->unstaging, "; CHECK-DAG: mov.b128 {[[%s:.+]]}, %s;",
              halves, result_register(draft, value));
  check_store(draft, "v2.b64", text_format(draft->arena, "{[[%s]]}", halves));
}

static void check_carried_store(FunctionDraft *draft, TestValue value) {
  const char *carrier = new_variable(draft, value.name, ".i16");
  buffer_line(&draft->unstaging,
              "; CHECK-DAG: cvt.{{[su]16.[su]8}} [[%s:%%rs[0-9]+]], %s;",
              carrier, result_register(draft, value));
  check_store(draft, "b16", text_format(draft->arena, "[[%s]]", carrier));
}

// The stores are volatile so that they keep their order and are not merged.
static void add_store(FunctionDraft *draft, TestValue value) {
  Arena *arena = draft->arena;
  const Type *type = &value.type;
  buffer_line(&draft->uses, "  store volatile %s %%%s, ptr %%out.ptr, align %d",
              ir_type(arena, type), value.name, (bits_of(type) + 7) / 8);
  Staging staging = staging_of_value(value);
  const char **pattern = &patterns_of(draft, value.operand)[value.element];
  if (is_lone_predicate(draft->variant, value.operand))
    *pattern = "{{%p[0-9]+}}";
  else if (staging == STAGING_CARRIED && !draft->is_exact)
    *pattern = "{{" ANY_NAME "}}";
  else if (bits_of(type) == 1)
    check_predicate_store(draft, value);
  else if (staging == STAGING_HALVES)
    check_wide_store(draft, value);
  else if (staging == STAGING_CARRIED)
    check_carried_store(draft, value);
  else
    check_store(draft, access_type(arena, type), result_register(draft, value));
}

void follow_result(FunctionDraft *draft, TestValue value) {
  Arena *arena = draft->arena;
  if (value.type.length < 2) {
    add_store(draft, value);
    return;
  }
  for (uint32_t i = 0; i < value.type.length; i++) {
    TestValue element = element_of(arena, value, i);
    buffer_line(&draft->uses, "  %%%s = extractelement %s %%%s, i32 %u",
                element.name, ir_type(arena, &value.type), value.name, i);
    add_store(draft, element);
  }
}

void follow_copy(FunctionDraft *draft, const Operand *operand) {
  const Type *type = &operand->type;
  if (staging_of(type, MEDIUM_SELECTION) != STAGING_NONE || bits_of(type) == 1)
    return;
  const char **patterns = patterns_of(draft, operand);
  for (uint32_t i = 0; i == 0 || i < type->length; i++) {
    const char *name = new_variable(draft, operand->name, ".copy");
    buffer_line(&draft->loads, "; CHECK-DAG: mov.%s [[%s:%s]], %s;",
                access_type(draft->arena, type), name, ANY_NAME, patterns[i]);
    patterns[i] = text_format(draft->arena, "[[%s]]", name);
  }
}
