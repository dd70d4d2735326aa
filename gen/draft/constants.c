#include "draft/constants.h"

#include "base/text.h"
#include "ptx/constants.h"
#include "survey/signature.h"

enum { NOWHERE = -1 };

static bool is_sibling(const Call *a, const Call *b, uint32_t parameter) {
  for (uint32_t at = 0; at < value_count(a); at++) {
    CallValue left = value_at(a, at), right = value_at(b, at);
    if ((left.number != right.number) != (at == a->results.count + parameter) ||
        !text_equal(left.ir_type, right.ir_type))
      return false;
  }
  return true;
}

static bool has_number(const Sketch *sketch, uint32_t token,
                       uint32_t parameter) {
  PtxConstant constant =
      ptx_read_constant(sketch->instruction->operands, &token);
  return constant.kind == CONSTANT_INTEGER &&
         constant.integer == sketch->call->parameters.items[parameter].number;
}

// Returns the last token at which both the sketch and its sibling, if there is
// one, print their own value of the constant.
static int64_t printed_place(const Sketch *sketch, const Sketch *sibling,
                             uint32_t parameter) {
  if (sibling && !text_equal(sketch->instruction->mnemonic,
                             sibling->instruction->mnemonic))
    return NOWHERE;
  for (uint32_t token = sketch->instruction->operands.count; token-- > 0;)
    if (has_number(sketch, token, parameter) &&
        (!sibling || has_number(sibling, token, parameter)))
      return token;
  return NOWHERE;
}

ConstantUse constant_use(Arena *arena, Sketches all, const Sketch *sketch,
                         uint32_t parameter) {
  const Call *call = sketch->call;
  CallValue value = call->parameters.items[parameter];
  const Sketch *sibling = NULL;
  bool changes_text = false;
  VEC_EACH_REF(const Sketch *, other, all) {
    if (!other->instruction || !is_sibling(call, other->call, parameter))
      continue;
    sibling = other;
    changes_text |= !text_equal(call->ptx, other->call->ptx);
  }
  const IntegerSet *range =
      record_range(arena, call->record, ON_PARAMETER, parameter);
  // PTX has no predicate immediates, so the two values of an i1 are treated as
  // literals.
  bool is_flag = text_equal(value.ir_type, "i1");
  int64_t place = is_flag ? NOWHERE : printed_place(sketch, sibling, parameter);
  if (place != NOWHERE)
    return (ConstantUse){
        ROLE_OPERAND, (uint32_t)place,
        range || sibling ? range : integer_set_of(arena, &value.number, 1),
        false};
  bool was_tried_whole =
      is_flag ||
      (range && (uint64_t)range->high - (uint64_t)range->low < FEW_VALUES);
  if (!was_tried_whole && sibling && !changes_text)
    return (ConstantUse){.role = ROLE_IGNORED};
  return (ConstantUse){.role = ROLE_CONSTANT, .is_undecided = !was_tried_whole};
}
