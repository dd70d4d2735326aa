// Takes a call's arguments apart into registers, writes the asm, and puts the
// results together again. An address goes through the constraint `*m`, so that
// the real backend folds its offset.
#include "filter/inline_asm.h"

#include "base/text.h"

typedef VEC(LLVMValueRef) IrValues;
typedef VEC(LLVMTypeRef) IrTypes;

typedef struct AsmRewrite {
  Arena *arena;
  const Matcher *matcher;
  const Pattern *pattern;
  LLVMValueRef call;
  LLVMContextRef context;
  LLVMBuilderRef builder;
  IrTypes outputs;
  IrValues inputs;
  Strings constraints; // The outputs', then the inputs'.
  Strings texts;       // What each leaf among the arguments prints as.
} AsmRewrite;

static const char *register_constraint(const AsmRewrite *rewrite,
                                       LLVMTypeRef type) {
  static const struct {
    unsigned bits;
    const char *letter;
  } classes[] = {{1, "b"}, {16, "h"}, {32, "r"}, {64, "l"}};
  for (size_t i = 0; i < COUNT_OF(classes); i++)
    if (classes[i].bits == bits_of(rewrite->matcher, type))
      return classes[i].letter;
  return "q";
}

static Split split_result(const AsmRewrite *rewrite, unsigned index,
                          uint32_t first_leaf) {
  return split_type(rewrite->matcher, rewrite->pattern,
                    &rewrite->pattern->results.items[first_leaf],
                    result_type(rewrite->call, index));
}

static void add_outputs(AsmRewrite *rewrite) {
  for (unsigned i = 0; i < count_results(rewrite->call); i++) {
    Split split = split_result(rewrite, i, rewrite->outputs.count);
    for (unsigned part = 0; part < split.count; part++) {
      VEC_PUSH(rewrite->arena, &rewrite->outputs, split.part);
      VEC_PUSH(rewrite->arena, &rewrite->constraints,
               text_format(rewrite->arena, "=%s",
                           register_constraint(rewrite, split.part)));
    }
  }
}

static LLVMValueRef element_index(const AsmRewrite *rewrite, unsigned part) {
  return LLVMConstInt(LLVMInt32TypeInContext(rewrite->context), part, false);
}

static LLVMValueRef bit_offset(const AsmRewrite *rewrite, LLVMTypeRef whole,
                               Split split, unsigned part) {
  return LLVMConstInt(
      whole, (uint64_t)part * bits_of(rewrite->matcher, split.part), false);
}

static LLVMValueRef take_part(const AsmRewrite *rewrite, LLVMValueRef value,
                              Split split, unsigned part) {
  LLVMBuilderRef builder = rewrite->builder;
  LLVMTypeRef type = LLVMTypeOf(value);
  if (type != split.part && LLVMGetTypeKind(type) == LLVMVectorTypeKind) {
    value = LLVMBuildExtractElement(builder, value,
                                    element_index(rewrite, part), "");
  } else if (type != split.part) {
    value = LLVMBuildLShr(builder, value,
                          bit_offset(rewrite, type, split, part), "");
    value = LLVMBuildTrunc(builder, value, split.part, "");
  }
  return value;
}

// Adds a part to `whole`, which starts as zero.
static LLVMValueRef give_part(const AsmRewrite *rewrite, LLVMValueRef whole,
                              LLVMValueRef value, Split split, unsigned part) {
  LLVMBuilderRef builder = rewrite->builder;
  LLVMTypeRef type = LLVMTypeOf(whole);
  if (type == split.part)
    return value;
  if (LLVMGetTypeKind(type) == LLVMVectorTypeKind)
    return LLVMBuildInsertElement(builder, whole, value,
                                  element_index(rewrite, part), "");
  value = LLVMBuildZExt(builder, value, type, "");
  value =
      LLVMBuildShl(builder, value, bit_offset(rewrite, type, split, part), "");
  return LLVMBuildOr(builder, whole, value, "");
}

// As llc prints it: a float is its bits.
static const char *constant_text(const AsmRewrite *rewrite, const Leaf *leaf,
                                 LLVMValueRef value) {
  enum { FLOAT_BITS = 32 };
  if (leaf->kind == LEAF_FPIMM) {
    unsigned bits = bits_of(rewrite->matcher, LLVMTypeOf(value));
    value =
        LLVMConstBitCast(value, LLVMIntTypeInContext(rewrite->context, bits));
    return text_format(rewrite->arena, "0%c%0*llX",
                       bits == FLOAT_BITS ? 'f' : 'd', (int)bits / 4,
                       LLVMConstIntGetZExtValue(value));
  }
  return text_format(rewrite->arena, "%lld",
                     leaf->is_unsigned
                         ? (long long)LLVMConstIntGetZExtValue(value)
                         : LLVMConstIntGetSExtValue(value));
}

static const char *input_constraint(const AsmRewrite *rewrite, const Leaf *leaf,
                                    LLVMTypeRef type) {
  int result = find_leaf(rewrite->pattern->results, leaf->tie);
  if (result >= 0)
    return text_format(rewrite->arena, "%d", result);
  return leaf->kind == LEAF_ADDRESS ? "*m" : register_constraint(rewrite, type);
}

static const char *add_input(AsmRewrite *rewrite, const Leaf *leaf,
                             LLVMValueRef value) {
  Arena *arena = rewrite->arena;
  if (leaf_is_immediate(leaf))
    return constant_text(rewrite, leaf, value);
  if (leaf->kind != LEAF_REGISTER && leaf->kind != LEAF_ADDRESS)
    return "";
  VEC_PUSH(arena, &rewrite->inputs, value);
  VEC_PUSH(arena, &rewrite->constraints,
           input_constraint(rewrite, leaf, LLVMTypeOf(value)));
  return text_format(arena, "${%u}", rewrite->constraints.count - 1);
}

static void add_inputs(AsmRewrite *rewrite) {
  const Leaf *leaf = rewrite->pattern->arguments.items;
  for (unsigned i = 0; i < LLVMGetNumArgOperands(rewrite->call); i++) {
    LLVMValueRef value = LLVMGetOperand(rewrite->call, i);
    Split split =
        split_type(rewrite->matcher, rewrite->pattern, leaf, LLVMTypeOf(value));
    for (unsigned part = 0; part < split.count; part++, leaf++) {
      const char *text =
          add_input(rewrite, leaf, take_part(rewrite, value, split, part));
      VEC_PUSH(rewrite->arena, &rewrite->texts, text);
    }
  }
}

// A memory operand prints its own brackets, so those in the pattern are
// removed.
static const char *asm_text(const AsmRewrite *rewrite) {
  const Pattern *pattern = rewrite->pattern;
  Buffer text = {.arena = rewrite->arena};
  const char *at = pattern->text;
  for (const char *name = NULL; (name = next_text_operand(&at, &text));) {
    int result = find_leaf(pattern->results, name);
    int argument = find_leaf(pattern->arguments, name);
    if (argument >= 0 &&
        pattern->arguments.items[argument].kind == LEAF_ADDRESS && *at == ']' &&
        text_ends_with(buffer_text(&text), "[")) {
      buffer_truncate(&text, text.size - 1);
      at++;
    }
    if (result >= 0)
      buffer_printf(&text, "${%d}", result);
    else if (argument >= 0)
      buffer_puts(&text, rewrite->texts.items[argument]);
    else
      buffer_printf(&text, "$$%s", name);
  }
  return buffer_text(&text);
}

static unsigned attribute_kind(const char *name) {
  return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

static void add_attributes(const AsmRewrite *rewrite, LLVMValueRef asm_call) {
  LLVMContextRef context = rewrite->context;
  for (uint32_t i = 0; i < rewrite->inputs.count; i++)
    if (*rewrite->constraints.items[rewrite->outputs.count + i] == '*')
      LLVMAddCallSiteAttribute(
          asm_call, i + 1,
          LLVMCreateTypeAttribute(context, attribute_kind("elementtype"),
                                  LLVMInt8TypeInContext(context)));
  if (rewrite->pattern->is_convergent)
    LLVMAddCallSiteAttribute(
        asm_call, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
        LLVMCreateEnumAttribute(context, attribute_kind("convergent"), 0));
}

static LLVMValueRef build_asm_call(AsmRewrite *rewrite, bool has_effects) {
  Arena *arena = rewrite->arena;
  IrTypes outputs = rewrite->outputs, inputs = {0};
  LLVMTypeRef returned = LLVMVoidTypeInContext(rewrite->context);
  if (outputs.count > 0)
    returned = outputs.count == 1
                   ? outputs.items[0]
                   : LLVMStructTypeInContext(rewrite->context, outputs.items,
                                             outputs.count, false);
  VEC_EACH(LLVMValueRef, input, rewrite->inputs) {
    VEC_PUSH(arena, &inputs, LLVMTypeOf(input));
  }
  if (has_effects)
    VEC_PUSH(arena, &rewrite->constraints, "~{memory}");
  LLVMTypeRef type =
      LLVMFunctionType(returned, inputs.items, inputs.count, false);
  const char *text = asm_text(rewrite);
  const char *constraints = text_join(arena, rewrite->constraints, ",");
  LLVMValueRef code = LLVMGetInlineAsm(type, text, strlen(text), constraints,
                                       strlen(constraints), has_effects, false,
                                       LLVMInlineAsmDialectATT, false);
  LLVMValueRef asm_call =
      LLVMBuildCall2(rewrite->builder, type, code, rewrite->inputs.items,
                     rewrite->inputs.count, "");
  add_attributes(rewrite, asm_call);
  return asm_call;
}

static LLVMValueRef build_result(const AsmRewrite *rewrite,
                                 LLVMValueRef asm_call) {
  LLVMBuilderRef builder = rewrite->builder;
  LLVMTypeRef type = LLVMTypeOf(rewrite->call);
  if (type == LLVMTypeOf(asm_call))
    return asm_call;
  LLVMValueRef all = LLVMGetPoison(type);
  uint32_t next = 0;
  for (unsigned i = 0; i < count_results(rewrite->call); i++) {
    Split split = split_result(rewrite, i, next);
    LLVMValueRef result = LLVMConstNull(result_type(rewrite->call, i));
    for (unsigned part = 0; part < split.count; part++, next++) {
      LLVMValueRef value =
          rewrite->outputs.count == 1
              ? asm_call
              : LLVMBuildExtractValue(builder, asm_call, next, "");
      result = give_part(rewrite, result, value, split, part);
    }
    all = LLVMTypeOf(result) == type
              ? result
              : LLVMBuildInsertValue(builder, all, result, i, "");
  }
  return all;
}

void replace_with_asm(const Matcher *matcher, const Record *record,
                      const Pattern *pattern, LLVMValueRef call) {
  LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(call));
  AsmRewrite rewrite = {.arena = matcher->arena,
                        .matcher = matcher,
                        .pattern = pattern,
                        .call = call,
                        .context = context,
                        .builder = LLVMCreateBuilderInContext(context)};
  LLVMPositionBuilderBefore(rewrite.builder, call);
  add_outputs(&rewrite);
  add_inputs(&rewrite);
  bool has_effects = pattern->has_side_effects ||
                     !record_has(record, PROPERTY_NO_MEM) ||
                     record_has(record, PROPERTY_HAS_SIDE_EFFECTS);
  LLVMValueRef asm_call = build_asm_call(&rewrite, has_effects);
  LLVMReplaceAllUsesWith(call, build_result(&rewrite, asm_call));
  LLVMInstructionEraseFromParent(call);
  LLVMDisposeBuilder(rewrite.builder);
}
