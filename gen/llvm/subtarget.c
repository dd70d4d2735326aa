// Evaluates calls of NVPTXSubtarget's methods for one target and PTX version.
#include "llvm/subtarget.h"

#include "base/text.h"

#include <stdlib.h>

enum { DECIMAL = 10, SMS_IN_A_FAMILY = 10 };

// The first target with the SM number and the kind, or NULL.
static const Target *find_target(const Isa *isa, int64_t sm, TargetKind kind) {
  VEC_EACH(const Target *, target, isa->targets) {
    if (target->sm == sm && target->kind == kind)
      return target;
  }
  return NULL;
}

// An SM that was renamed is a family of its own.
static bool is_in_family(const Isa *isa, const Target *target, int64_t sm) {
  const Target *head = find_target(isa, sm, TARGET_PLAIN);
  if (target->kind == TARGET_PLAIN)
    return false;
  if (target->successor || (head && head->successor))
    return target->sm == sm;
  return target->sm / SMS_IN_A_FAMILY == sm / SMS_IN_A_FAMILY &&
         target->sm >= sm;
}

static bool is_in_list(const Subtarget *subtarget, const MethodCall *call,
                       TargetKind kind) {
  const Target *target = subtarget->target;
  bool is_listed = false;
  for (size_t i = 1; i < call->count; i++)
    is_listed |=
        kind == TARGET_ARCH
            ? target->kind == TARGET_ARCH && target->sm == call->numbers[i]
            : is_in_family(subtarget->isa, target, call->numbers[i]);
  return is_listed && subtarget->ptx >= call->numbers[0];
}

static bool has_version_feature(const Subtarget *subtarget, const char *number,
                                int64_t *answer) {
  char *end = NULL;
  long wanted = strtol(number, &end, DECIMAL);
  *answer = subtarget->ptx >= wanted;
  VEC_EACH(IsaVersion, version, subtarget->isa->versions) {
    if (version.version == wanted && !*end)
      return release_has(subtarget->llvm, version.first_llvm);
  }
  return false;
}

static bool has_target_feature(const Subtarget *subtarget, const char *number,
                               int64_t *answer) {
  char *letter = NULL;
  long sm = strtol(number, &letter, DECIMAL);
  TargetKind kind = text_equal(letter, "a")   ? TARGET_ARCH
                    : text_equal(letter, "f") ? TARGET_FAMILY
                                              : TARGET_PLAIN;
  const Target *named = find_target(subtarget->isa, sm, kind);
  if (!named || named->successor || (kind == TARGET_PLAIN && *letter) ||
      !release_has(subtarget->llvm, named->first_llvm))
    return false;
  const Target *target = subtarget->target;
  target = target->successor ? target->successor : target;
  *answer = kind == TARGET_ARCH     ? target == named
            : kind == TARGET_FAMILY ? is_in_family(subtarget->isa, target, sm)
                                    : target->sm >= sm;
  return true;
}

static bool answer_plain_method(const Subtarget *subtarget, const char *method,
                                int64_t *answer) {
  if (text_equal(method, "getPTXVersion"))
    *answer = subtarget->ptx;
  else if (text_equal(method, "getSmVersion"))
    *answer = subtarget->target->sm;
  else if (text_equal(method, "hasArchAccelFeatures"))
    *answer = subtarget->target->kind == TARGET_ARCH;
  else
    return false;
  return true;
}

bool subtarget_answer(const Subtarget *subtarget, const MethodCall *call,
                      int64_t *answer) {
  PredicateStyle style = subtarget->llvm->predicates;
  if (*call->feature) {
    if (style != PREDICATES_FEATURES || !text_equal(call->method, "hasFeature"))
      return false;
    if (text_starts_with(call->feature, "PTX"))
      return has_version_feature(subtarget, call->feature + strlen("PTX"),
                                 answer);
    return text_starts_with(call->feature, "SM") &&
           has_target_feature(subtarget, call->feature + strlen("SM"), answer);
  }
  if (call->count == 0)
    return answer_plain_method(subtarget, call->method, answer);
  bool is_arch = text_equal(call->method, "hasPTXWithAccelSMs");
  *answer = is_in_list(subtarget, call, is_arch ? TARGET_ARCH : TARGET_FAMILY);
  return style == PREDICATES_SM_LISTS &&
         (is_arch || text_equal(call->method, "hasPTXWithFamilySMs"));
}
