// Reads instruction records out of llvm-tblgen's JSON. A dag there is an
// "operator" and "args", each a pair of a value and a name.
#include "llvm/patterns.h"

#include "base/text.h"

#include <stdlib.h>

typedef struct Dump {
  Arena *arena;
  const json_t *records;
} Dump;

static const char *copy_of(const Dump *dump, const char *text) {
  return text ? text_copy(dump->arena, text, strlen(text)) : "";
}

static const json_t *operator_of(const Dump *dump, const json_t *dag) {
  return tblgen_resolve(dump->records, json_object_get(dag, "operator"));
}

static const char *name_of(const json_t *record) {
  return tblgen_string(record, "!name");
}

static const json_t *argument_at(const json_t *dag, size_t index) {
  return json_array_get(json_object_get(dag, "args"), index);
}

static const json_t *value_of(const json_t *argument) {
  return json_array_get(argument, 0);
}

static size_t count_arguments(const json_t *dag) {
  return json_array_size(json_object_get(dag, "args"));
}

static const json_t *only_item(const json_t *record, const char *field) {
  const json_t *list = json_object_get(record, field);
  return json_array_size(list) == 1 ? json_array_get(list, 0) : NULL;
}

static const char *place_of(const Dump *dump, const json_t *record) {
  return copy_of(dump, json_string_value(json_array_get(
                           json_object_get(record, "!locs"), 0)));
}

// Returns the X of "return X;", or else the code unchanged.
static const char *returned_expression(const Dump *dump, const char *code) {
  const char *start = code + strspn(code, " \t\n");
  const char *end = strrchr(start, ';');
  if (!text_starts_with(start, "return") || !end)
    return copy_of(dump, code);
  start += strlen("return");
  return text_copy(dump->arena, start, (size_t)(end - start));
}

// Whether the fragment's predicate is `return SUBJECT == NUMBER;`.
static bool read_equality(const Dump *dump, const json_t *fragment,
                          const char *subject, int64_t *number) {
  const char *test =
      returned_expression(dump, tblgen_string(fragment, "PredicateCode"));
  const char *start = text_format(dump->arena, " %s == ", subject);
  char *end = NULL;
  if (text_starts_with(test, start))
    *number = strtoll(test + strlen(start), &end, 0);
  return end && !*end;
}

static LeafKind kind_of_record(const json_t *record) {
  static const char *const names[] = {[LEAF_ADDRESS] = "addr",
                                      [LEAF_IMM] = "imm",
                                      [LEAF_TIMM] = "timm",
                                      [LEAF_FPIMM] = "fpimm",
                                      [LEAF_IGNORED] = "srcvalue"};
  for (LeafKind kind = 0; kind < COUNT_OF(names); kind++)
    if (text_same(names[kind], name_of(record)))
      return kind;
  return tblgen_is_a(record, "ValueType") ||
                 tblgen_is_a(record, "RegisterClass")
             ? LEAF_REGISTER
             : LEAF_UNREADABLE;
}

// Returns false if the fragment changes its value in a way that is not known.
static bool read_transform(const Dump *dump, const json_t *fragment,
                           Leaf *leaf) {
  const char *code = tblgen_string(
      tblgen_resolve(dump->records,
                     json_object_get(fragment, "OperandTransform")),
      "XFormFunction");
  leaf->is_unsigned = text_equal(
      returned_expression(dump, code),
      " CurDAG->getTargetConstant(N->getZExtValue(), SDLoc(N), MVT::i64)");
  return leaf->is_unsigned || !*code;
}

// A leaf may be wrapped in a type, `(i32 X)`, and X may be a fragment, which
// holds a test, a transform and a wrapped leaf of its own.
static Leaf read_leaf(const Dump *dump, const json_t *argument) {
  Leaf leaf = {LEAF_UNREADABLE, .name = "", .type = "", .test = "", .tie = ""};
  const json_t *value = NULL, *record = NULL;
  for (int layer = 0; layer < 3 && argument; layer++) {
    const char *name = json_string_value(json_array_get(argument, 1));
    leaf.name = name ? copy_of(dump, name) : leaf.name;
    value = value_of(argument);
    record = tblgen_resolve(dump->records, value);
    if (tblgen_is_a(record, "PatFrag") &&
        !*tblgen_string(record, "PredicateCode")) {
      if (!read_transform(dump, record, &leaf))
        return leaf;
      leaf.test =
          returned_expression(dump, tblgen_string(record, "ImmediateCode"));
      value = only_item(record, "Fragments");
    }
    const json_t *type = operator_of(dump, value);
    argument = tblgen_is_a(type, "ValueType") ? argument_at(value, 0) : NULL;
    leaf.type = argument ? copy_of(dump, name_of(type)) : leaf.type;
  }
  if (json_is_integer(value)) {
    leaf.kind = LEAF_CONSTANT;
    leaf.constant = json_integer_value(value);
  } else if (tblgen_is_a(record, "PatLeaf") &&
             read_equality(dump, record,
                           "cast<ConstantSDNode>(N)->getSExtValue()",
                           &leaf.constant)) {
    leaf.kind = LEAF_CONSTANT;
  } else if (record) {
    leaf.kind = kind_of_record(record);
  }
  if (tblgen_is_a(record, "ValueType"))
    leaf.type = copy_of(dump, name_of(record));
  return leaf;
}

static Leaves read_leaves(const Dump *dump, const json_t *dag, size_t count) {
  Leaves leaves = {0};
  for (size_t i = 0; i < count; i++)
    VEC_PUSH(dump->arena, &leaves, read_leaf(dump, argument_at(dag, i)));
  return leaves;
}

// `list` is the instruction's `outs` or `ins`.
static void read_classes(const Dump *dump, const json_t *list, Leaves leaves) {
  for (size_t i = 0; i < count_arguments(list); i++) {
    const json_t *argument = argument_at(list, i);
    const char *name = json_string_value(json_array_get(argument, 1));
    int leaf = find_leaf(leaves, name ? name : "");
    if (leaf >= 0)
      leaves.items[leaf].has_register_class = tblgen_is_a(
          tblgen_resolve(dump->records, value_of(argument)), "RegisterClass");
  }
}

// The constraints are a list of "$RESULT = $INPUT".
static void read_ties(const Dump *dump, const char *constraints,
                      Leaves arguments) {
  Strings ties = text_split(dump->arena, constraints, ',');
  VEC_EACH(const char *, at, ties) {
    Buffer between = {.arena = dump->arena};
    const char *result = next_text_operand(&at, &between);
    const char *input = next_text_operand(&at, &between);
    int leaf = input ? find_leaf(arguments, input) : -1;
    if (leaf >= 0)
      arguments.items[leaf].tie = result;
  }
}

// Unescapes the string as LLVM's AsmWriter does: `{a|b}` gives a, and a
// backslash escapes the next character.
static const char *printed_text(const Dump *dump, const char *asm_string) {
  Buffer text = {.arena = dump->arena};
  int depth = 0;
  bool is_skipped = false, is_operand = false;
  for (const char *at = asm_string; *at; at++) {
    bool is_kept = true;
    if (*at == '\\' && at[1])
      at++;
    else if (*at == '{' && at > asm_string && at[-1] == '$')
      is_operand = true;
    else if (*at == '}' && is_operand)
      is_operand = false;
    else if (*at == '{')
      is_kept = ++depth > 1;
    else if (*at == '}' && depth > 0)
      is_kept = --depth > 0;
    else if (*at == '|' && depth > 0)
      is_skipped = true;
    if (is_kept && !is_skipped)
      buffer_putc(&text, *at);
    is_skipped = is_skipped && depth > 0;
  }
  return buffer_text(&text);
}

static const char *read_condition(const Dump *dump, const json_t *instruction) {
  Strings parts = {0};
  const json_t *predicates = json_object_get(instruction, "Predicates");
  for (size_t i = 0; i < json_array_size(predicates); i++) {
    const json_t *predicate =
        tblgen_resolve(dump->records, json_array_get(predicates, i));
    VEC_PUSH(dump->arena, &parts,
             text_format(dump->arena, "(%s)",
                         tblgen_string(predicate, "CondString")));
  }
  return parts.count ? text_join(dump->arena, parts, " && ") : "1";
}

// Returns the record name of the intrinsic that the call's operator stands for.
// No such record need exist. An operator whose predicate is not understood
// gives "".
static const char *read_operator(const Dump *dump, const json_t *call,
                                 Pattern *pattern) {
  const json_t *record = operator_of(dump, call);
  if (tblgen_is_a(record, "PatFrags")) {
    int64_t addrspace = 0;
    if (!read_equality(dump, record, "cast<MemSDNode>(N)->getAddressSpace()",
                       &addrspace))
      return "";
    pattern->addrspace = (int)addrspace;
    record = operator_of(dump, only_item(record, "Fragments"));
  }
  const char *name = name_of(record);
  pattern->is_node =
      tblgen_is_a(record, "SDNode") && text_ends_with(name, "_node");
  const json_t *properties = json_object_get(record, "Properties");
  for (size_t i = 0; pattern->is_node && i < json_array_size(properties); i++)
    VEC_PUSH(
        dump->arena, &pattern->node_properties,
        copy_of(dump, tblgen_string(json_array_get(properties, i), "def")));
  return pattern->is_node
             ? text_format(dump->arena, "int_%.*s",
                           (int)(strlen(name) - strlen("_node")), name)
             : name;
}

// Fills in what the pattern takes from its instruction, once it has its leaves.
static void read_instruction(const Dump *dump, const json_t *instruction,
                             Pattern *pattern) {
  pattern->instruction = copy_of(dump, name_of(instruction));
  pattern->place = place_of(dump, instruction);
  read_classes(dump, json_object_get(instruction, "OutOperandList"),
               pattern->results);
  read_classes(dump, json_object_get(instruction, "InOperandList"),
               pattern->arguments);
  read_ties(dump, tblgen_string(instruction, "Constraints"),
            pattern->arguments);
  pattern->has_side_effects =
      json_integer_value(json_object_get(instruction, "hasSideEffects")) == 1;
  pattern->text = printed_text(dump, tblgen_string(instruction, "AsmString"));
  pattern->is_convergent =
      json_integer_value(json_object_get(instruction, "isConvergent")) == 1;
}

// Starts a pattern with the call's arguments and the owner's predicates, and
// adds it to its intrinsic. Returns NULL if the call is not to an intrinsic.
static Pattern *add_pattern(const Dump *dump, const json_t *call,
                            const json_t *owner, Selectables *selectables) {
  Pattern *pattern = NEW(dump->arena, Pattern);
  pattern->addrspace = ANY_ADDRSPACE;
  Selectable *selectable =
      map_get(&selectables->by_record, read_operator(dump, call, pattern));
  if (!selectable)
    return NULL;
  pattern->arguments = read_leaves(dump, call, count_arguments(call));
  pattern->condition = read_condition(dump, owner);
  VEC_PUSH(dump->arena, &selectable->patterns, pattern);
  return pattern;
}

static void read_own_pattern(const Dump *dump, const json_t *instruction,
                             Selectables *selectables) {
  const json_t *top = only_item(instruction, "Pattern"), *call = top;
  size_t result_count = 0;
  if (text_equal(name_of(operator_of(dump, top)), "set") &&
      count_arguments(top)) {
    result_count = count_arguments(top) - 1;
    call = value_of(argument_at(top, result_count));
  }
  Pattern *pattern = add_pattern(dump, call, instruction, selectables);
  if (!pattern)
    return;
  pattern->results = read_leaves(dump, top, result_count);
  read_instruction(dump, instruction, pattern);
}

// A `Pat` that passes some of a call's arguments unchanged to one instruction.
typedef struct SeparatePattern {
  const json_t *record, *call, *output, *instruction;
  const char *result_type; // "" if it does not say.
} SeparatePattern;

// What an argument of a `Pat`'s output may be besides a register: LEAF_IMM for
// `reg_or_imm`, LEAF_FPIMM for `reg_or_fpimm`, or else LEAF_REGISTER.
static LeafKind alternative_of(const Dump *dump, const json_t *argument) {
  const char *name = name_of(tblgen_resolve(dump->records, value_of(argument)));
  if (text_equal(name, "reg_or_imm"))
    return LEAF_IMM;
  return text_equal(name, "reg_or_fpimm") ? LEAF_FPIMM : LEAF_REGISTER;
}

static const char *argument_name(const Dump *dump, const json_t *argument) {
  return copy_of(dump, json_string_value(json_array_get(argument, 1)));
}

// Gives each leaf the name that the instruction uses for it. `way` has one bit
// per operand that may be a register or a constant, which is set for a
// constant.
static void pass_arguments(const Dump *dump, const SeparatePattern *separate,
                           uint32_t way, Pattern *pattern) {
  const json_t *ins = json_object_get(separate->instruction, "InOperandList");
  Leaves given = read_leaves(dump, separate->call, pattern->arguments.count);
  VEC_EACH_REF(Leaf *, leaf, pattern->arguments) { leaf->name = ""; }
  for (size_t i = 0; i < count_arguments(separate->output); i++) {
    const json_t *argument = argument_at(separate->output, i);
    int index = find_leaf(given, argument_name(dump, argument));
    if (index >= 0)
      pattern->arguments.items[index].name =
          argument_name(dump, argument_at(ins, i));
  }
  read_instruction(dump, separate->instruction, pattern);
  for (size_t i = 0; i < count_arguments(separate->output); i++) {
    const json_t *argument = argument_at(separate->output, i);
    int index = find_leaf(given, argument_name(dump, argument));
    if (index < 0 || alternative_of(dump, argument) == LEAF_REGISTER)
      continue;
    if (way & 1)
      pattern->arguments.items[index].kind = alternative_of(dump, argument);
    else
      pattern->arguments.items[index].has_register_class = true;
    way >>= 1;
  }
}

static bool add_way(const Dump *dump, const SeparatePattern *separate,
                    uint32_t way, Selectables *selectables) {
  Pattern *pattern =
      add_pattern(dump, separate->call, separate->record, selectables);
  if (!pattern)
    return false;
  const json_t *outs = json_object_get(separate->instruction, "OutOperandList");
  pattern->results = read_leaves(dump, outs, count_arguments(outs));
  VEC_EACH_REF(Leaf *, leaf, pattern->results) {
    leaf->type = separate->result_type;
  }
  pass_arguments(dump, separate, way, pattern);
  return true;
}

// Adds a pattern for each combination of registers and constants, those with
// more constants first. Returns false for any other kind of `Pat`.
static bool read_separate_pattern(const Dump *dump, const json_t *record,
                                  Selectables *selectables) {
  enum { MOST_CHOICES = 8 };
  SeparatePattern separate = {.record = record,
                              .call = json_object_get(record, "PatternToMatch"),
                              .output = only_item(record, "ResultInstrs"),
                              .result_type = ""};
  separate.instruction = operator_of(dump, separate.output);
  if (tblgen_is_a(operator_of(dump, separate.call), "ValueType")) {
    separate.result_type =
        copy_of(dump, name_of(operator_of(dump, separate.call)));
    separate.call = value_of(argument_at(separate.call, 0));
  }
  uint32_t choices = 0;
  for (size_t i = 0; i < count_arguments(separate.output); i++) {
    const json_t *argument = argument_at(separate.output, i);
    if (!*argument_name(dump, argument) ||
        operator_of(dump, value_of(argument)))
      return false;
    choices += alternative_of(dump, argument) != LEAF_REGISTER;
  }
  if (!tblgen_is_a(separate.instruction, "Instruction") || choices == 0 ||
      choices > MOST_CHOICES)
    return false;
  for (uint32_t way = 1U << choices; way-- > 0;)
    if (!add_way(dump, &separate, way, selectables))
      return false;
  return true;
}

static const json_t *instance_at(const json_t *dump, const char *class_name,
                                 size_t index) {
  const json_t *names =
      json_object_get(json_object_get(dump, "!instanceof"), class_name);
  const char *name = json_string_value(json_array_get(names, index));
  return name ? json_object_get(dump, name) : NULL;
}

Selectables selectables_of_dump(Arena *arena, json_t *dump) {
  Selectables selectables = {.by_record = {.arena = arena}};
  const Records *records = records_of_dump(arena, dump);
  VEC_EACH(const Record *, intrinsic, records->list) {
    Selectable *selectable = NEW(arena, Selectable);
    selectable->record = intrinsic;
    VEC_PUSH(arena, &selectables.list, selectable);
    map_add(&selectables.by_record, intrinsic->record, selectable);
  }
  const Dump reader = {arena, dump};
  const json_t *record = NULL;
  for (size_t i = 0; (record = instance_at(dump, "Instruction", i)); i++)
    read_own_pattern(&reader, record, &selectables);
  for (size_t i = 0; (record = instance_at(dump, "Pattern", i)); i++)
    if (!read_separate_pattern(&reader, record, &selectables))
      VEC_PUSH(arena, &selectables.unread_places, place_of(&reader, record));
  return selectables;
}

const char *next_text_operand(const char **at, Buffer *out) {
  size_t plain = strcspn(*at, "$");
  buffer_append(out, *at, plain);
  *at += plain;
  if (!**at)
    return NULL;
  bool has_braces = (*at)[1] == '{';
  const char *name = *at + 1 + has_braces, *end = name;
  while (is_word_char(*end))
    end++;
  *at = end + (has_braces && *end == '}');
  return text_copy(out->arena, name, (size_t)(end - name));
}

int find_leaf(Leaves leaves, const char *name) {
  VEC_EACH_REF(const Leaf *, leaf, leaves) {
    if (*name && text_equal(leaf->name, name))
      return (int)leaf_index;
  }
  return -1;
}
