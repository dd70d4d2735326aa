// An example of each proposed instruction is matched against the built-in
// specs, like an instruction in a scanned file. So the names of its operands
// and the order of its modifiers do not matter.
#include "scan/proposals.h"

#include "base/text.h"
#include "compile/compile.h"
#include "model/mnemonic.h"
#include "model/spellings.h"
#include "scan/scan.h"

#include <inttypes.h>

// Which of its values each immediate has in an example.
typedef enum Extreme { LOWEST_VALUES, HIGHEST_VALUES } Extreme;

static int64_t extreme_value(const IntegerSet *values, Extreme extreme) {
  if (!values)
    return 0;
  return extreme == LOWEST_VALUES ? values->low : values->high;
}

static void write_example_operand(const ShapeWriter *writer,
                                  const Operand *operand) {
  const Type *type = &operand->type;
  const Extreme *extreme = writer->context;
  if (type->kind == TYPE_IMMEDIATE) {
    buffer_printf(writer->out, "%" PRId64,
                  extreme_value(type->values, *extreme));
  } else if (type->length == 0) {
    buffer_puts(writer->out, operand->name);
  } else {
    for (uint32_t i = 0; i < type->length; i++)
      buffer_printf(writer->out, "%s%s", i ? ", " : "{", operand->name);
    buffer_putc(writer->out, '}');
  }
}

// Returns the matcher's variants that are the same instruction as `variant`.
static Variants same_instruction(PtxMatcher *matcher, const Variant *variant,
                                 Extreme extreme) {
  Arena *arena = matcher->arena;
  Buffer text = {.arena = arena};
  write_instruction(&(ShapeWriter){.out = &text,
                                   .context = &extreme,
                                   .write_operand = write_example_operand},
                    variant->mnemonic, &variant->shape);
  PtxInstructions example = ptx_instructions(arena, buffer_text(&text));
  const MnemonicMatch *named = ptx_match_mnemonic(matcher, variant->mnemonic);
  if (example.count == 0 || named->variants.count == 0)
    return (Variants){0};
  OperandMatch match =
      ptx_match_operands(arena, named, NULL, example.items[0].operands);
  return match.fit == FIT_FULL ? match.variants : (Variants){0};
}

static bool is_shipped(LlvmSupport support) {
  return support.kind == SUPPORT_INTRINSIC || support.kind == SUPPORT_IR;
}

// A spec that also binds what LLVM has proposes a second way on purpose.
static bool also_binds(Arena *arena, const Variant *variant,
                       LlvmSupport support) {
  Bindings bindings = variant_all_bindings(arena, variant);
  VEC_EACH(const Binding *, binding, bindings) {
    if (strings_contain(support.intrinsics, binding->intrinsic->name))
      return true;
  }
  return variant_with_ir(variant) != NULL;
}

static void check_proposal(Diagnostics *diagnostics, PtxMatcher *matcher,
                           const Binding *proposal, const LlvmRelease *llvm) {
  // A proposal that widens an immediate's range adds something.
  if (same_instruction(matcher, proposal->variant, HIGHEST_VALUES).count == 0)
    return;
  Variants known = same_instruction(matcher, proposal->variant, LOWEST_VALUES);
  VEC_EACH(const Variant *, variant, known) {
    LlvmSupport support = scan_llvm_support(matcher->arena, variant, llvm);
    // LLVM gives an instruction only without its options.
    if (!is_shipped(support) || variant_has_chosen_options(variant) ||
        also_binds(matcher->arena, proposal->variant, support))
      continue;
    add_note(
        report_warning(diagnostics, proposal->rule->span, "needless-proposal",
                       "LLVM %s already has the %s '%s' for '%s'", llvm->name,
                       support.ir ? "plain IR" : "intrinsic",
                       support.ir ? support.ir : support.intrinsics.items[0],
                       proposal->variant->syntax),
        NO_SPAN, "bind that instead, or as well if '%s' is still wanted",
        proposal->intrinsic->name);
  }
}

void warn_of_needless_proposals(Diagnostics *diagnostics, Intrinsics intrinsics,
                                const LlvmRelease *llvm) {
  Arena arena = {0};
  Bindings proposals = {0};
  FormFilter filter = {0};
  VEC_EACH(const Intrinsic *, intrinsic, intrinsics) {
    ReleaseClaim claim = intrinsic->releases;
    bool is_of_another_release = claim_is_made(claim) && !claim.is_proposed;
    if (is_of_another_release || intrinsic_is_only_declared(intrinsic))
      continue;
    VEC_EACH(const Binding *, binding, intrinsic->bindings) {
      const char *mnemonic = binding->variant->mnemonic;
      VEC_PUSH(&arena, &proposals, binding);
      strings_add(&arena, &filter.beginnings,
                  text_copy(&arena, mnemonic, mnemonic_word_size(mnemonic)));
    }
  }
  if (proposals.count > 0) {
    const Model *built_in = compile_for_lookup(&(Diagnostics){.arena = &arena},
                                               (Strings){0}, filter);
    PtxMatcher *matcher = ptx_matcher(&arena, built_in, MATCH_STRICT);
    VEC_EACH(const Binding *, proposal, proposals) {
      check_proposal(diagnostics, matcher, proposal, llvm);
    }
  }
  arena_release(&arena);
}
