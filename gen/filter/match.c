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

static LLVMTypeRef type_at(LLVMValueRef call, unsigned at) {
  unsigned results = count_results(call);
  return at < results ? result_type(call, at)
                      : LLVMTypeOf(LLVMGetOperand(call, at - results));
}

// The call's type for "match(N)", or NULL.
static LLVMTypeRef matched_type(const Record *record, LLVMValueRef call,
                                const char *declared) {
  int number = matched_overload(declared);
  unsigned count = record->results.count + record->parameters.count;
  for (unsigned at = 0; at < count; at++)
    if (is_overloaded_type(record_type_at(record, at)) && number-- == 0)
      return type_at(call, at);
  return NULL;
}

static bool suits_overload(LLVMTypeRef type, const char *declared) {
  if (text_equal(declared, "anyptr"))
    return is_kind(type, LLVMPointerTypeKind);
  if (is_kind(type, LLVMVectorTypeKind))
    type = LLVMGetElementType(type);
  if (text_equal(declared, "anyint"))
    return is_kind(type, LLVMIntegerTypeKind);
  return text_equal(declared, "anyfloat") &&
         (is_kind(type, LLVMHalfTypeKind) ||
          is_kind(type, LLVMBFloatTypeKind) ||
          is_kind(type, LLVMFloatTypeKind) ||
          is_kind(type, LLVMDoubleTypeKind));
}

static bool has_declared_type(const Record *record, LLVMValueRef call,
                              unsigned at) {
  const char *declared = record_type_at(record, at);
  LLVMTypeRef type = type_at(call, at);
  if (is_overloaded_type(declared))
    return suits_overload(type, declared);
  if (matched_overload(declared) >= 0)
    return type == matched_type(record, call, declared);
  char *printed = LLVMPrintTypeToString(type);
  bool is_equal = text_equal(printed, declared);
  LLVMDisposeMessage(printed);
  return is_equal;
}

static bool has_declared_signature(const Record *record, LLVMValueRef call) {
  bool is_equal = count_results(call) == record->results.count &&
                  LLVMGetNumArgOperands(call) == record->parameters.count;
  unsigned count = record->results.count + record->parameters.count;
  for (unsigned at = 0; is_equal && at < count; at++)
    is_equal = has_declared_type(record, call, at);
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
    const char *bounds = find_property(arena, record, PROPERTY_RANGE, i);
    if (!find_property(arena, record, PROPERTY_IMM_ARG, i))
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

// An ImmArg becomes a TargetConstant, which only `timm` matches. Any other
// constant becomes a plain Constant, which only `imm` matches.
static bool takes_value(const Leaf *leaf, LLVMValueRef value, bool is_imm_arg) {
  if (leaf->kind == LEAF_REGISTER || leaf->kind == LEAF_ADDRESS ||
      leaf->kind == LEAF_IGNORED)
    return true;
  if (leaf->kind == LEAF_FPIMM)
    return LLVMIsAConstantFP(value) != NULL;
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
  // The first overloaded pointer stands for the memory operand.
  bool tests_space = pattern->addrspace != ANY_ADDRSPACE;
  VEC_EACH(const char *, declared, record->parameters) {
    LLVMValueRef value = LLVMGetOperand(call, declared_index);
    uint32_t first = next;
    if (!match_registers(matcher, pattern, pattern->arguments, &next,
                         LLVMTypeOf(value)) ||
        !takes_value(&pattern->arguments.items[first], value,
                     find_property(matcher->arena, record, PROPERTY_IMM_ARG,
                                   declared_index)))
      return false;
    if (tests_space && is_kind(LLVMTypeOf(value), LLVMPointerTypeKind) &&
        !text_starts_with(declared, "ptr")) {
      if ((int)LLVMGetPointerAddressSpace(LLVMTypeOf(value)) !=
          pattern->addrspace)
        return false;
      tests_space = false;
    }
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

static uint32_t count_immediates(const Pattern *pattern) {
  uint32_t count = 0;
  VEC_EACH_REF(const Leaf *, leaf, pattern->arguments) {
    count += leaf_is_immediate(leaf);
  }
  return count;
}

const Pattern *find_pattern(const Matcher *matcher,
                            const Selectable *selectable, LLVMValueRef call) {
  const Pattern *best = NULL;
  VEC_EACH(const Pattern *, pattern, selectable->patterns) {
    if (map_get(matcher->true_conditions, pattern->condition) &&
        (!best || count_immediates(pattern) > count_immediates(best)) &&
        match_arguments(matcher, selectable->record, pattern, call) &&
        match_results(matcher, pattern, call))
      best = pattern;
  }
  return best;
}
