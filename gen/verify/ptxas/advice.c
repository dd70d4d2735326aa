// Writes statements for a form that describe what ptxas accepts.
//
// Statements accumulate, so each is chosen in view of those before it: first
// for the variants themselves, then for each option, then for each pair of
// options. A statement's condition may also include any spelling that the
// statement does not restrict.
#include "verify/ptxas/finding.h"

#include "base/text.h"
#include "verify/condition.h"

#define LAXER_REASON "ptxas is laxer than the manual."

typedef enum AdviceKind {
  ADVICE_REQUIRES,
  ADVICE_WITHDRAWN,
  ADVICE_WHERE,
} AdviceKind;

// A condition on one option. `name` is NULL if there is no condition.
typedef struct OptionTest {
  const char *name;
  Strings modifiers;
} OptionTest;

typedef struct AdviceLine {
  AdviceKind kind;
  const Availability *set; // As the statement writes it.
  OptionTest tests[2];
  const char *condition; // On the variables; NULL if there is none.
} AdviceLine;

// A spelling, with where it should be legal and where the statements so far
// make it legal.
typedef struct Goal {
  const PtxasFinding *finding;
  const Availability *wanted, *reached;
} Goal;

typedef VEC(Goal *) Goals;
typedef VEC(const Availability *) Availabilities;

typedef struct Adviser {
  Arena *arena;
  const Isa *isa;
  const Form *form;
  Goals goals;
  VEC(AdviceLine) lines;
} Adviser;

static bool is_within(const Isa *isa, const Availability *inner,
                      const Availability *outer) {
  return availability_and(isa, inner, outer) == inner;
}

// Returns what the set's `requires` says, before anything is withdrawn.
static const Availability *required_part(const Isa *isa,
                                         const Availability *set) {
  const Availability *sum = NULL;
  VEC_EACH(Clause, clause, set->clauses) {
    const Availability *one = availability_of_clause(isa, clause);
    sum = sum ? availability_or(isa, sum, one) : one;
  }
  return sum ? sum : set;
}

// A variant with an `accepted` statement keeps its own, stricter requirement if
// it can.
static const Availability *wanted_for(const Isa *isa,
                                      const PtxasFinding *finding) {
  if (!finding->variant->accepted_because || finding->pick.count > 0)
    return finding->measured;
  const Availability *kept =
      availability_and(isa, finding->measured,
                       required_part(isa, finding->variant->availability));
  return availability_is_empty(kept) ? finding->measured : kept;
}

static const Availability *apply(const Isa *isa, const AdviceLine *line,
                                 const Availability *to) {
  return line->kind == ADVICE_WITHDRAWN
             ? availability_without(isa, to, line->set)
             : availability_and(isa, to, line->set);
}

// Whether the spelling has every option that `other` has.
static bool has_options_of(const PtxasFinding *finding,
                           const PtxasFinding *other) {
  uint32_t shared = 0;
  for (uint32_t i = 0; i < other->pick.count; i++)
    for (uint32_t j = 0; j < finding->pick.count; j++)
      shared += text_equal(finding_option(other, i)->modifier,
                           finding_option(finding, j)->modifier);
  return shared == other->pick.count;
}

// All of `peers` have the same options. Those whose goal is `wanted` may need
// the line.
static void advise_line(Adviser *adviser, Goals peers,
                        const Availability *wanted, AdviceLine line) {
  const Isa *isa = adviser->isa;
  Variants chosen = {0};
  Variants others = {0};
  VEC_EACH(const Goal *, goal, peers) {
    if (goal->wanted == wanted &&
        apply(isa, &line, goal->reached) != goal->reached)
      VEC_PUSH(adviser->arena, &chosen, goal->finding->variant);
    else if (goal->wanted != wanted &&
             apply(isa, &line, goal->wanted) != goal->wanted)
      VEC_PUSH(adviser->arena, &others, goal->finding->variant);
  }
  if (chosen.count == 0)
    return;
  const Condition *condition =
      others.count ? condition_between(adviser->arena, chosen, others) : NULL;
  line.condition = condition ? condition->text : NULL;
  const PtxasFinding *first = peers.items[0]->finding;
  for (uint32_t i = 0; i < first->pick.count; i++) {
    line.tests[i].name = finding_option(first, i)->name;
    VEC_PUSH(adviser->arena, &line.tests[i].modifiers,
             finding_option(first, i)->modifier);
  }
  VEC_PUSH(adviser->arena, &adviser->lines, line);
  VEC_EACH(Goal *, goal, adviser->goals) {
    const PtxasFinding *finding = goal->finding;
    if (has_options_of(finding, first) &&
        (!condition || condition_takes(condition, finding->variant)))
      goal->reached = apply(isa, &line, goal->reached);
  }
}

// Lists each wanted availability once, with a wider one before those that it
// contains.
static Availabilities distinct_wants(const Adviser *adviser, Goals peers) {
  Availabilities list = {0};
  VEC_EACH(const Goal *, goal, peers) {
    uint32_t at = 0;
    while (at < list.count &&
           !is_within(adviser->isa, list.items[at], goal->wanted))
      at++;
    bool is_known = false;
    VEC_EACH(const Availability *, known, list) {
      is_known |= known == goal->wanted;
    }
    if (is_known)
      continue;
    VEC_PUSH(adviser->arena, &list, NULL);
    for (uint32_t i = list.count - 1; i > at; i--)
      list.items[i] = list.items[i - 1];
    list.items[at] = goal->wanted;
  }
  return list;
}

static void advise_peers(Adviser *adviser, Goals peers) {
  bool has_options = peers.items[0]->finding->pick.count > 0;
  Availabilities wants = distinct_wants(adviser, peers);
  VEC_EACH(const Availability *, wanted, wants) {
    if (wanted->withdrawn && !has_options)
      advise_line(
          adviser, peers, wanted,
          (AdviceLine){.kind = ADVICE_WITHDRAWN, .set = wanted->withdrawn});
  }
  VEC_EACH(const Availability *, wanted, wants) {
    bool is_empty = availability_is_empty(wanted);
    if (is_empty || wanted->clauses.count > 0)
      advise_line(
          adviser, peers, wanted,
          (AdviceLine){.kind = is_empty ? ADVICE_WHERE : ADVICE_REQUIRES,
                       .set = required_part(adviser->isa, wanted)});
  }
}

static bool is_same_test(Arena *arena, OptionTest a, OptionTest b) {
  return text_equal(text_join(arena, a.modifiers, " "),
                    text_join(arena, b.modifiers, " "));
}

// Joins the lines that differ only in the values of one of their options.
static void merge_lines(Adviser *adviser, uint32_t which) {
  uint32_t count = 0;
  VEC_EACH(AdviceLine, line, adviser->lines) {
    AdviceLine *twin = NULL;
    for (uint32_t i = 0; !twin && line.tests[which].name && i < count; i++) {
      AdviceLine *other = &adviser->lines.items[i];
      if (other->kind == line.kind && other->set == line.set &&
          text_same(other->condition, line.condition) &&
          text_same(other->tests[which].name, line.tests[which].name) &&
          is_same_test(adviser->arena, other->tests[!which],
                       line.tests[!which]))
        twin = other;
    }
    if (!twin) {
      adviser->lines.items[count++] = line;
      continue;
    }
    VEC_EACH(const char *, modifier, line.tests[which].modifiers) {
      VEC_PUSH(adviser->arena, &twin->tests[which].modifiers, modifier);
    }
  }
  adviser->lines.count = count;
}

static const char *option_test_text(const Adviser *adviser, OptionTest test) {
  bool has_all = true;
  VEC_EACH(const Variant *, variant, adviser->form->variants) {
    for (uint32_t i = 0; variant->options && i < variant->options->list.count;
         i++) {
      ModifierOption option = variant->options->list.items[i];
      has_all = has_all && (!text_equal(option.name, test.name) ||
                            strings_contain(test.modifiers, option.modifier));
    }
  }
  if (has_all)
    return test.name;
  const char *list = text_join(adviser->arena, test.modifiers, ", ");
  return test.modifiers.count == 1
             ? text_format(adviser->arena, "%s == %s", test.name, list)
             : text_format(adviser->arena, "%s in {%s}", test.name, list);
}

static const char *line_text(const Adviser *adviser, AdviceLine line) {
  Arena *arena = adviser->arena;
  Strings tests = {0};
  for (uint32_t i = 0; i < 2 && line.tests[i].name; i++)
    VEC_PUSH(arena, &tests, option_test_text(adviser, line.tests[i]));
  if (line.condition)
    VEC_PUSH(arena, &tests,
             tests.count && strstr(line.condition, " or ")
                 ? text_format(arena, "(%s)", line.condition)
                 : line.condition);
  const char *condition = text_join(arena, tests, " and ");
  if (line.kind == ADVICE_WHERE)
    return text_format(arena, "where not (%s);", condition);
  return text_format(arena, "%s %s%s%s;",
                     line.kind == ADVICE_WITHDRAWN ? "withdrawn" : "requires",
                     line.set->requirement, tests.count ? " if " : "",
                     condition);
}

// Leaves out the variants that ptxas takes nowhere, unless that is all of them.
static void add_exclusions(Strings *out, const Review *review) {
  Variants refused = {0};
  Variants others = {0};
  VEC_EACH(const PtxasFinding *, finding, review->plain) {
    Variants *side = is_refused_everywhere(finding) ? &refused : &others;
    VEC_PUSH(review->arena, side, finding->variant);
  }
  if (refused.count == 0 || others.count == 0)
    return;
  Strings tests = condition_between(review->arena, refused, others)->exclusions;
  VEC_EACH(const char *, test, tests) {
    VEC_PUSH(review->arena, out, text_format(review->arena, "where %s;", test));
  }
}

// No two `accepted` statements may apply to the same variant, so each condition
// must be exact. `reasons` has an entry for each plain finding, which is NULL
// if it needs no `accepted`.
static void add_acceptances(Strings *out, const Review *review,
                            const char **reasons) {
  bool *is_written = NEW_ARRAY(review->arena, bool, review->plain.count);
  VEC_EACH(const PtxasFinding *, first, review->plain) {
    const char *reason = reasons[first_index];
    if (!reason || is_written[first_index])
      continue;
    Variants chosen = {0};
    Variants others = {0};
    VEC_EACH(const PtxasFinding *, finding, review->plain) {
      bool is_alike = finding->measured == first->measured &&
                      text_same(reasons[finding_index], reason);
      is_written[finding_index] |= is_alike;
      Variants *side = is_alike ? &chosen : &others;
      VEC_PUSH(review->arena, side, finding->variant);
    }
    VEC_PUSH(review->arena, out,
             text_format(review->arena, "accepted %s because %s%s;",
                         first->measured->requirement,
                         string_literal(review->arena, reason),
                         condition_suffix(review->arena, chosen, others)));
  }
}

static Goal *add_goal(Adviser *adviser, const PtxasFinding *finding,
                      const Availability *reached) {
  Goal *goal = NEW(adviser->arena, Goal);
  *goal = (Goal){finding, wanted_for(adviser->isa, finding), reached};
  VEC_PUSH(adviser->arena, &adviser->goals, goal);
  return goal;
}

// Advises on the spellings that have this many options.
static void advise_options(Adviser *adviser, uint32_t count) {
  bool *is_done = NEW_ARRAY(adviser->arena, bool, adviser->goals.count);
  VEC_EACH(const Goal *, first, adviser->goals) {
    if (first->finding->pick.count != count || is_done[first_index])
      continue;
    Goals peers = {0};
    VEC_EACH(Goal *, goal, adviser->goals) {
      if (goal->finding->pick.count != count ||
          !has_options_of(goal->finding, first->finding))
        continue;
      is_done[goal_index] = true;
      VEC_PUSH(adviser->arena, &peers, goal);
    }
    advise_peers(adviser, peers);
  }
}

static void add_lines(Strings *out, const Adviser *adviser, AdviceKind kind) {
  VEC_EACH(AdviceLine, line, adviser->lines) {
    if (line.kind == kind)
      VEC_PUSH(adviser->arena, out, line_text(adviser, line));
  }
}

Strings advised_statements(const Review *review) {
  Adviser adviser = {
      .arena = review->arena, .isa = review->isa, .form = review->form};
  const char **reasons =
      NEW_ARRAY(review->arena, const char *, review->plain.count);
  VEC_EACH(const PtxasFinding *, plain, review->plain) {
    if (!plain->measured)
      continue;
    const Goal *goal = add_goal(
        &adviser, plain, availability_of_clause(review->isa, (Clause){0}));
    if (goal->wanted != plain->measured)
      reasons[plain_index] = plain->variant->accepted_because;
  }
  advise_options(&adviser, 0);
  VEC_EACH(const PtxasFinding *, plain, review->plain) {
    VEC_EACH(const PtxasFinding *, finding, plain->with_options) {
      if (finding->measured)
        add_goal(&adviser, finding, plain->measured);
    }
  }
  advise_options(&adviser, 1);
  advise_options(&adviser, 2);
  merge_lines(&adviser, 1);
  merge_lines(&adviser, 0);
  Strings out = {0};
  add_lines(&out, &adviser, ADVICE_REQUIRES);
  add_lines(&out, &adviser, ADVICE_WITHDRAWN);
  add_acceptances(&out, review, reasons);
  add_exclusions(&out, review);
  add_lines(&out, &adviser, ADVICE_WHERE);
  VEC_EACH(const Goal *, goal, adviser.goals) {
    if (goal->reached == goal->wanted)
      continue;
    VEC_PUSH(review->arena, &out,
             text_format(
                 review->arena,
                 "// No statements can express exactly where ptxas accepts %s",
                 goal->finding->spelling->syntax));
    break;
  }
  return out;
}

Strings advised_acceptances(const Review *review) {
  const char **reasons =
      NEW_ARRAY(review->arena, const char *, review->plain.count);
  VEC_EACH(const PtxasFinding *, finding, review->all) {
    const Availability *stated = finding->spelling->availability;
    const Availability *measured = finding->measured;
    if (finding->pick.count > 0) {
      if (finding->faults[FAULT_ACCEPTED])
        return (Strings){0};
      continue;
    }
    if (!measured || !measured->is_exact ||
        !is_within(review->isa, stated, measured) ||
        measured->withdrawn != stated->withdrawn ||
        (finding->variant->accepted_because &&
         measured != finding->variant->accepted))
      return (Strings){0};
    if (measured != finding->variant->accepted)
      reasons[finding_index] = LAXER_REASON;
  }
  Strings out = {0};
  add_acceptances(&out, review, reasons);
  return out;
}
