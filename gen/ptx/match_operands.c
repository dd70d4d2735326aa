// Tries each variant of a mnemonic against an instruction's operands, and keeps
// those that fit best.
#include "ptx/shape_walk.h"

#include "base/text.h"
#include "model/mnemonic.h"
#include "ptx/opcode_index.h"

// Ranks the walks that have the same fit. A higher score is nearer to what was
// written.
static int64_t nearness(const ShapeWalk *walk) {
  switch (walk->fit) {
  case FIT_WRONG_SHAPE:
    return walk->at;
  case FIT_WRONG_VALUE:
    return ((int64_t)walk->exact - (4 * (int64_t)walk->faults));
  case FIT_FULL:
    break;
  }
  return walk->exact;
}

// `mov.b32 d, %clock` is the variant `mov.u32 d, %clock` under another type.
static bool only_copies_special(const Variant *variant, const Variant *reader) {
  const Operand *source = variant->shape.parts.count == 2
                              ? variant->shape.parts.items[1].operand
                              : NULL;
  return source && source->type.length == 0 &&
         mnemonic_words_equal(variant->mnemonic, reader->mnemonic);
}

static void add_variant(OperandMatch *match, const ShapeWalk *walk,
                        const Variant *variant) {
  const Availability *where = variant->availability;
  const PtxMatcher *matcher = walk->by_mnemonic->matcher;
  if (walk->special && walk->fit == FIT_FULL) {
    where = availability_and(&matcher->model->isa, where,
                             walk->special_availability);
    if (only_copies_special(variant, walk->special))
      variant = walk->special;
  }
  if (match->availability && match->availability != where && matcher)
    where = availability_or(&matcher->model->isa, match->availability, where);
  match->availability = where;
  match->is_undecided |= walk->has_assumed && match->variants.count > 0;
  VEC_PUSH(walk->arena, &match->variants, variant);
}

// One mnemonic has a variant for each of a hundred special registers. This
// rules out the wrong ones without the cost of a walk.
static bool names_another_register(const Variant *variant, PtxTokens tokens) {
  if (variant->shape.parts.count == 0 || tokens.count == 0)
    return false;
  const Shape *last = &VEC_LAST(variant->shape.parts);
  return is_special_register(last) &&
         !text_equal(last->text, VEC_LAST(tokens).text);
}

static OperandMatch match_each(const ShapeWalk *start, Variants variants) {
  OperandMatch best = {0};
  int64_t best_nearness = INT64_MIN;
  VEC_EACH(const Variant *, variant, variants) {
    if (!start->gives_reasons && names_another_register(variant, start->tokens))
      continue;
    ShapeWalk walk = *start;
    VEC_EACH_REF(const Operand *, operand, variant->operands) {
      walk.has_handle |= operand->type.is_handle;
    }
    if (match_shape(&walk, &variant->shape) && walk.at < walk.tokens.count)
      expected(&walk, "no more operands");
    if (walk.fit != FIT_FULL && !walk.gives_reasons)
      continue;
    if (walk.fit > best.fit ||
        (walk.fit == best.fit && nearness(&walk) > best_nearness)) {
      best = (OperandMatch){.fit = walk.fit,
                            .reason = walk.reason,
                            .fault_at = walk.fault_at,
                            .uses = walk.uses};
      best_nearness = nearness(&walk);
    }
    if (walk.fit == best.fit && nearness(&walk) == best_nearness)
      add_variant(&best, &walk, variant);
  }
  return best;
}

OperandMatch ptx_match_operands(Arena *arena, const MnemonicMatch *by_mnemonic,
                                const PtxScope *scope, PtxTokens operands) {
  ShapeWalk start = {.arena = arena,
                     .by_mnemonic = by_mnemonic,
                     .scope = scope,
                     .is_strict = by_mnemonic->matcher &&
                                  by_mnemonic->matcher->style == MATCH_STRICT,
                     .tokens = operands,
                     .fit = FIT_FULL};
  OperandMatch match = match_each(&start, by_mnemonic->variants);
  if (match.fit != FIT_FULL)
    match = match_each(&start, by_mnemonic->in_other_orders);
  start.gives_reasons = true;
  return match.fit == FIT_FULL ? match
                               : match_each(&start, by_mnemonic->variants);
}

void ptx_list_syntaxes(Diagnostic *error, Variants variants) {
  enum { MOST_LISTED = 4 };
  VEC_EACH(const Variant *, variant, variants) {
    if (variant_index < MOST_LISTED)
      add_note(error, NO_SPAN, "the specs have '%s'", variant->syntax);
  }
  if (variants.count > MOST_LISTED)
    add_note(error, NO_SPAN, "and %u more", variants.count - MOST_LISTED);
}
