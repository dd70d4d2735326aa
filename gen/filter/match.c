// Does for one call what LLVM's verifier and generated matcher would.
#include "filter/match.h"

#include "base/text.h"
#include "llvm/expression.h"

#include <stdlib.h>

enum { WIDEST_REGISTER = 64, DECIMAL = 10 };

unsigned bits_of(const Matcher *matcher, LLVMTypeRef type) {
  return (unsigned)LLVMSizeOfTypeInBits(matcher->layout, type);
}

static bool is_kind(LLVMTypeRef type, LLVMTypeKind kind) {
  return LLVMGetTypeKind(type) == kind;
}

// TableGen's name for the type: i32, bf16, v2f16. A pointer is an integer.
static const char *value_type_of(const Matcher *matcher, LLVMTypeRef type) {
  const char *vector = "";
  if (is_kind(type, LLVMVectorTypeKind)) {
    vector = text_format(matcher->arena, "v%u", LLVMGetVectorSize(type));
    type = LLVMGetElementType(type);
  }
  bool is_integer =
      is_kind(type, LLVMIntegerTypeKind) || is_kind(type, LLVMPointerTypeKind);
  const char *letters = is_kind(type, LLVMBFloatTypeKind) ? "bf" : "f";
  return text_format(matcher->arena, "%s%s%u", vector,
                     is_integer ? "i" : letters, bits_of(matcher, type));
}

Split split_type(const Matcher *matcher, const Pattern *pattern,
                 const Leaf *leaf, LLVMTypeRef type) {
  LLVMContextRef context = LLVMGetTypeContext(type);
  Split split = {1, type};
  if (!pattern->is_node || text_equal(leaf->type, value_type_of(matcher, type)))
    return split;
  if (is_kind(type, LLVMVectorTypeKind)) {
    split.count = LLVMGetVectorSize(type);
    split.part = LLVMGetElementType(type);
  } else if (bits_of(matcher, type) > WIDEST_REGISTER) {
    split.count = bits_of(matcher, type) / WIDEST_REGISTER;
    split.part = LLVMIntTypeInContext(context, WIDEST_REGISTER);
  }
  return split;
}

unsigned count_results(LLVMValueRef call) {
  LLVMTypeRef type = LLVMTypeOf(call);
  if (is_kind(type, LLVMStructTypeKind))
    return LLVMCountStructElementTypes(type);
  return !is_kind(type, LLVMVoidTypeKind);
}

LLVMTypeRef result_type(LLVMValueRef call, unsigned index) {
  LLVMTypeRef type = LLVMTypeOf(call);
  return is_kind(type, LLVMStructTypeKind)
             ? LLVMStructGetTypeAtIndex(type, index)
             : type;
}

static bool is_overloaded(const char *declared) {
  return text_equal(declared, "anyptr");
}

static bool has_declared_type(LLVMTypeRef type, const char *declared) {
  if (is_overloaded(declared))
    return is_kind(type, LLVMPointerTypeKind);
  char *printed = LLVMPrintTypeToString(type);
  bool is_equal = text_equal(printed, declared);
  LLVMDisposeMessage(printed);
  return is_equal;
}

static bool has_declared_signature(const Record *record, LLVMValueRef call) {
  bool is_equal = count_results(call) == record->results.count &&
                  LLVMGetNumArgOperands(call) == record->parameters.count;
  VEC_EACH(const char *, type, record->results) {
    is_equal =
        is_equal && has_declared_type(result_type(call, type_index), type);
  }
  VEC_EACH(const char *, type, record->parameters) {
    is_equal =
        is_equal &&
        has_declared_type(LLVMTypeOf(LLVMGetOperand(call, type_index)), type);
  }
  return is_equal;
}

// What follows the parameter's index in its property, or NULL if it has none.
static const char *find_property(Arena *arena, const Record *record,
                                 const char *name, unsigned index) {
  const char *start = text_format(arena, "%s<ArgIndex<%u>", name, index);
  VEC_EACH(const char *, property, record->properties) {
    if (text_starts_with(property, start))
      return property + strlen(start);
  }
  return NULL;
}

// `bounds` is ", LOW, HIGH>". As in LLVM, the range is half-open and wraps.
static bool is_in_range(LLVMValueRef constant, const char *bounds) {
  char *rest = NULL;
  uint64_t low = (uint64_t)strtoll(bounds + 1, &rest, DECIMAL);
  uint64_t high = (uint64_t)strtoll(rest + 1, NULL, DECIMAL);
  unsigned bits = LLVMGetIntTypeWidth(LLVMTypeOf(constant));
  uint64_t mask =
      bits < WIDEST_REGISTER ? (UINT64_C(1) << bits) - 1 : UINT64_MAX;
  return ((LLVMConstIntGetZExtValue(constant) - low) & mask) < high - low;
}

const char *verifier_complaint(Arena *arena, const Record *record,
                               LLVMValueRef call) {
  if (!has_declared_signature(record, call))
    return text_format(arena, "is declared as [%s] from [%s]",
                       text_join(arena, record->results, ", "),
                       text_join(arena, record->parameters, ", "));
  for (unsigned i = 0; i < record->parameters.count; i++) {
    LLVMValueRef constant = LLVMIsAConstantInt(LLVMGetOperand(call, i));
    const char *bounds = find_property(arena, record, "Range", i);
    if (!find_property(arena, record, "ImmArg", i))
      continue;
    if (!constant)
      return text_format(arena,
                         "needs a constant as its argument %u, an immarg", i);
    if (bounds && !is_in_range(constant, bounds))
      return text_format(arena,
                         "has the immarg value %lld, which is out of range",
                         LLVMConstIntGetSExtValue(constant));
  }
  return NULL;
}

static bool holds_type(const Matcher *matcher, const Leaf *leaf,
                       LLVMTypeRef type) {
  if (leaf->kind == LEAF_ADDRESS || text_equal(leaf->type, "iPTR"))
    return is_kind(type, LLVMPointerTypeKind);
  return !*leaf->type || text_equal(leaf->type, value_type_of(matcher, type));
}

// An ImmArg becomes a target constant, which only `timm` matches, and any other
// constant a plain one, which only `imm` does.
static bool takes_value(const Leaf *leaf, LLVMValueRef value, bool is_imm_arg) {
  if (leaf->kind == LEAF_REGISTER || leaf->kind == LEAF_ADDRESS ||
      leaf->kind == LEAF_IGNORED)
    return true;
  if (!LLVMIsAConstantInt(value) ||
      LLVMGetIntTypeWidth(LLVMTypeOf(value)) > WIDEST_REGISTER)
    return false;
  int64_t number = LLVMConstIntGetSExtValue(value);
  if (leaf->kind == LEAF_CONSTANT)
    return number == leaf->constant;
  return leaf->kind == (is_imm_arg ? LEAF_TIMM : LEAF_IMM) &&
         (!*leaf->test || immediate_passes(leaf->test, number) == VERDICT_TRUE);
}

// Matches a value's type with the leaves from `*next` on, and moves past them.
static bool match_registers(const Matcher *matcher, const Pattern *pattern,
                            Leaves leaves, uint32_t *next, LLVMTypeRef type) {
  if (*next >= leaves.count)
    return false;
  Split split = split_type(matcher, pattern, &leaves.items[*next], type);
  for (unsigned part = 0; part < split.count; part++, ++*next)
    if (*next >= leaves.count ||
        !holds_type(matcher, &leaves.items[*next], split.part))
      return false;
  return true;
}

static bool match_arguments(const Matcher *matcher, const Record *record,
                            const Pattern *pattern, LLVMValueRef call) {
  uint32_t next = 0;
  VEC_EACH(const char *, declared, record->parameters) {
    LLVMValueRef value = LLVMGetOperand(call, declared_index);
    uint32_t first = next;
    if (!match_registers(matcher, pattern, pattern->arguments, &next,
                         LLVMTypeOf(value)) ||
        !takes_value(
            &pattern->arguments.items[first], value,
            find_property(matcher->arena, record, "ImmArg", declared_index)))
      return false;
    if (is_overloaded(declared) && pattern->addrspace != ANY_ADDRSPACE &&
        (int)LLVMGetPointerAddressSpace(LLVMTypeOf(value)) !=
            pattern->addrspace)
      return false;
  }
  return next == pattern->arguments.count;
}

static bool match_results(const Matcher *matcher, const Pattern *pattern,
                          LLVMValueRef call) {
  uint32_t next = 0;
  for (unsigned i = 0; i < count_results(call); i++)
    if (!match_registers(matcher, pattern, pattern->results, &next,
                         result_type(call, i)))
      return false;
  return next == pattern->results.count;
}

const Pattern *find_pattern(const Matcher *matcher,
                            const Selectable *selectable, LLVMValueRef call) {
  VEC_EACH(const Pattern *, pattern, selectable->patterns) {
    if (map_get(matcher->true_conditions, pattern->condition) &&
        match_arguments(matcher, selectable->record, pattern, call) &&
        match_results(matcher, pattern, call))
      return pattern;
  }
  return NULL;
}
