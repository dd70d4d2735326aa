// Chooses the constants, sinks, negations and suffixes with which a variant is
// tried.
#include "verify/ptxas/probe.h"

#include "base/text.h"
#include "model/suffixes.h"

#include <inttypes.h>

// Every value is tried in a set of up to this size.
enum { SMALL_SET = 64 };

// The samples of one variant, while one of its operands is varied.
typedef struct Sampler {
  Arena *arena;
  const Variant *variant;
  const Operand *operand;
  Samples samples;
} Sampler;

static void add_sample(Sampler *sampler, const char *stand_in, bool is_minor) {
  Sample sample =
      sample_of(sampler->arena, sampler->variant, sampler->operand, stand_in);
  sample.is_minor = is_minor || sampler->operand->type.kind != TYPE_IMMEDIATE;
  VEC_PUSH(sampler->arena, &sampler->samples, sample);
}

static void add_number(Sampler *sampler, int64_t value, bool is_minor) {
  const Type *type = &sampler->operand->type;
  if (type->kind != TYPE_IMMEDIATE || value != immediate_lowest(type))
    add_sample(sampler, text_format(sampler->arena, "%" PRId64, value),
               is_minor);
}

static uint64_t top_bit(const ScalarType *scalar) {
  return (uint64_t)1 << (scalar->bits - 1);
}

static void add_members(Sampler *sampler, const IntegerSet *set) {
  if (!set->step) {
    VEC_EACH(int64_t, value, set->listed) { add_number(sampler, value, false); }
    return;
  }
  uint64_t low = (uint64_t)set->low;
  uint64_t step = (uint64_t)set->step;
  uint64_t last = ((uint64_t)set->high - low) / step;
  // The second value shows a wrong step, which the two ends do not.
  uint64_t leading = last < SMALL_SET ? last : 2;
  for (uint64_t i = 0; i < leading; i++)
    add_number(sampler, (int64_t)(low + (i * step)), i > 1);
  add_number(sampler, set->high, false);
}

static void add_any_integer(Sampler *sampler) {
  const ScalarType *scalar = sampler->operand->type.scalar;
  uint64_t top = top_bit(scalar);
  add_number(sampler, 0, false);
  if (scalar->bits > 1)
    add_number(sampler, (int64_t)(top - 1), false);
  add_sample(sampler,
             text_format(sampler->arena, "%s%" PRIu64,
                         scalar->is_signed ? "-" : "", top),
             true);
}

// Some instructions accept only some floating-point values, which a spec cannot
// express, so the only one that is tried is 1.0. PTX writes narrower floats as
// plain bits.
static const char *float_constant(const ScalarType *scalar) {
  if (!strpbrk(scalar->constraint, "fd"))
    return "1";
  return scalar->bits == 32 ? "0f3F800000" : "0d3FF0000000000000";
}

static void add_constants(Sampler *sampler, const IntegerSet *set) {
  const ScalarType *scalar = sampler->operand->type.scalar;
  if (set)
    add_members(sampler, set);
  else if ((scalar->is_integer && scalar->bits <= 64) || scalar->bits == 1)
    add_any_integer(sampler);
  else
    add_sample(sampler, float_constant(scalar), true);
}

static void add_suffix(Sampler *sampler, const char *suffix) {
  add_sample(sampler,
             text_format(sampler->arena, REGISTER_FORMAT "%s",
                         sampler->operand->name, suffix),
             true);
}

static void add_suffixes(Sampler *sampler, Strings patterns) {
  VEC_EACH(const char *, pattern, patterns) {
    const char *lowest = suffix_at_end(sampler->arena, pattern, RANGE_LOWEST);
    const char *highest = suffix_at_end(sampler->arena, pattern, RANGE_HIGHEST);
    add_suffix(sampler, lowest);
    if (!text_equal(highest, lowest))
      add_suffix(sampler, highest);
  }
}

Samples samples_of(Arena *arena, const Variant *variant) {
  Sampler sampler = {.arena = arena, .variant = variant};
  VEC_PUSH(arena, &sampler.samples, sample_of(arena, variant, NULL, NULL));
  VEC_EACH_REF(const Operand *, operand, variant->operands) {
    sampler.operand = operand;
    if (operand->type.kind == TYPE_IMMEDIATE)
      add_constants(&sampler, operand->type.values);
    if (operand->takes_constant)
      add_constants(&sampler, operand->constants);
    if (operand->takes_sink)
      add_sample(&sampler, "_", true);
    if (operand->suffixes)
      add_suffixes(&sampler, *operand->suffixes);
    if (operand->negation)
      add_sample(&sampler,
                 text_format(arena, "%c" REGISTER_FORMAT, operand->negation,
                             operand->name),
                 true);
  }
  return sampler.samples;
}
