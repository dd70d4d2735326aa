// Tells an author which operands are declared with the wrong direction: one
// message for each declaration.
#include "verify/ptxas/finding.h"

#include "base/text.h"

static bool is_same_declaration(const Operand *a, const Operand *b) {
  return a->span.source == b->span.source && a->span.begin == b->span.begin;
}

// A literal operand may turn off the reading of an accumulator in some
// variants. So `inout` is wrong only if the whole form was tried and no variant
// reads the operand.
static bool may_be_read(const Review *review, const Operand *declared) {
  if (review->plain.count < review->form->variants.count)
    return true;
  VEC_EACH(const PtxasFinding *, finding, review->plain) {
    VEC_EACH_REF(const Operand *, operand, finding->variant->operands) {
      if (finding->accesses && is_same_declaration(operand, declared) &&
          finding->accesses[operand_index] == ACCESS_INOUT)
        return true;
    }
  }
  return false;
}

static void report_direction(const Review *review, const Variant *variant,
                             const Operand *operand, Access found) {
  static const char *const keywords[] = {[ACCESS_IN] = "operand",
                                         [ACCESS_OUT] = "result",
                                         [ACCESS_INOUT] = "inout"};
  static const char *const uses[] = {[ACCESS_IN] = "only reads",
                                     [ACCESS_OUT] = "only writes",
                                     [ACCESS_INOUT] = "both reads and writes"};
  Verification *verification = review->prober->verification;
  Diagnostic *diagnostic = report_once(
      verification->diagnostics, verify_strictness(verification), operand->span,
      "ptxas-direction", "'%s' is declared with `%s`, but '%s' %s it",
      operand->name, keywords[operand->access], variant->syntax, uses[found]);
  if (!diagnostic)
    return;
  add_note(diagnostic, NO_SPAN, "to match ptxas %s, declare it with `%s`",
           review->prober->assembler->ptxas->version, keywords[found]);
  verify_add_repeat(verification, diagnostic, NULL);
}

// A `despite` that names a pointer is about its space.
static bool is_overruled(const Variant *variant, const Operand *operand) {
  return operand->type.kind == TYPE_REGISTER &&
         strings_contain(variant->overruled, operand->name);
}

void report_directions(const Review *review, ReportRow *row) {
  bool is_strict = review->prober->verification->options->is_strict;
  VEC_EACH(const PtxasFinding *, finding, review->plain) {
    if (!finding->accesses)
      continue;
    bool is_right = true;
    bool is_set_aside = false;
    VEC_EACH_REF(const Operand *, operand, finding->variant->operands) {
      Access found = finding->accesses[operand_index];
      if (found == operand->access ||
          (found == ACCESS_OUT && operand->access == ACCESS_INOUT &&
           may_be_read(review, operand)))
        continue;
      if (is_overruled(finding->variant, operand)) {
        is_set_aside = true;
        continue;
      }
      is_right = false;
      report_direction(review, finding->variant, operand, found);
    }
    if (is_right && is_set_aside)
      row_out_of_reach(row, 1, "directions that `despite` sets aside");
    else if (is_right)
      row->proven++;
    else
      ++*(is_strict ? &row->failed : &row->warned);
  }
}
