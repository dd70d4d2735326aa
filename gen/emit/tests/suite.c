// Groups a spec's tests by statement and plan, splits large groups, and names
// the files.
#include "emit/tests/suite.h"

#include "base/text.h"
#include "lower/ir.h"

#include <ctype.h>

// More files cost more processes, and longer ones are hard to review.
enum { MOST_CASES = 48, LONGEST_STEM = 120 };

typedef struct TestGroup {
  TestPlan plan;
  TestCases cases;
} TestGroup;

typedef VEC(TestGroup *) TestGroups;

typedef struct Suite {
  Arena *arena;
  const Isa *isa;
  const LlvmRelease *llvm;
  Map plans;     // By the two availabilities.
  Map name_uses; // How often each name was asked for.
  Map uneven;    // Intrinsics whose bindings differ in `selected`.
  bool is_for_tree;
  TestFiles files;
} Suite;

static const TestPlan *plan_of(Suite *suite, TestCase test) {
  const Availability *legal = test.variant->availability;
  const Availability *key[] = {legal,
                               test.binding ? test.binding->selected : NULL};
  TestPlan *plan = map_get_bytes(&suite->plans, key, sizeof key);
  if (plan)
    return plan;
  plan = NEW(suite->arena, TestPlan);
  *plan = plan_test(suite->isa, suite->llvm, legal, key[1] ? key[1] : legal);
  // llc never rejects plain IR, since it falls back on other instructions.
  if (!test.binding)
    *plan = (TestPlan){.minimum = plan->minimum};
  void *kept = memcpy(arena_alloc(suite->arena, sizeof key), key, sizeof key);
  map_add_bytes(&suite->plans, kept, sizeof key, plan);
  return plan;
}

static bool same_clause(Clause a, Clause b) {
  return a.target == b.target && a.ptx == b.ptx;
}

static bool same_plan(const TestPlan *a, const TestPlan *b) {
  return same_clause(a->minimum, b->minimum) &&
         same_clause(a->older_version, b->older_version) &&
         same_clause(a->older_target, b->older_target) &&
         same_clause(a->withdrawn, b->withdrawn) &&
         a->pointers == b->pointers && a->modal == b->modal;
}

static void add_case(Suite *suite, TestGroups *groups, TestCase test) {
  TestPlan plan = *plan_of(suite, test);
  plan.pointers = plan_pointers(test);
  plan.modal = variant_modal_type(test.variant);
  if (!plan.minimum.target || plan.pointers == POINTERS_NEITHER)
    return;
  TestGroup *found = NULL;
  VEC_EACH(TestGroup *, group, *groups) {
    if (same_plan(&group->plan, &plan))
      found = group;
  }
  if (!found) {
    found = NEW(suite->arena, TestGroup);
    found->plan = plan;
    VEC_PUSH(suite->arena, groups, found);
  }
  VEC_PUSH(suite->arena, &found->cases, test);
}

static Strings name_words(Arena *arena, const Intrinsic *intrinsic) {
  return text_split(arena, short_name(intrinsic->name), '.');
}

// The words that all the intrinsics' names have, or else the form's name.
static const char *subject_of(Arena *arena, TestCases cases) {
  const char *form = cases.items[0].variant->form->name;
  if (!cases.items[0].binding)
    return text_format(arena, "%s-ir", form);
  const Intrinsic *last = cases.items[0].binding->intrinsic;
  Strings shared = name_words(arena, last);
  VEC_EACH(TestCase, test, cases) {
    if (test.binding->intrinsic == last)
      continue;
    last = test.binding->intrinsic;
    Strings words = name_words(arena, last);
    Strings kept = {0};
    VEC_EACH(const char *, word, shared) {
      if (strings_contain(words, word))
        VEC_PUSH(arena, &kept, word);
    }
    if (kept.count < 2)
      return form;
    shared = kept;
  }
  return text_join(arena, shared, "-");
}

// Prefers the form's name if it starts with the same two words as the subject
// and has more.
static const char *tree_subject_of(Arena *arena, TestCases cases) {
  const char *subject = subject_of(arena, cases);
  const char *form = cases.items[0].variant->form->name;
  Strings ours = text_split(arena, subject, '-');
  Strings theirs = text_split(arena, form, '_');
  return ours.count > 1 && theirs.count > 2 &&
                 text_equal(ours.items[0], theirs.items[0]) &&
                 text_equal(ours.items[1], theirs.items[1])
             ? form
             : subject;
}

static char *with_dashes(char *stem) {
  for (char *at = stem; *at; at++)
    *at = isalnum((unsigned char)*at) ? (char)tolower((unsigned char)*at) : '-';
  return stem;
}

// "subject-sm90-ptx83.ll", and "subject-sm90-ptx83-2.ll" for the next.
// In a tree, the first file of a subject is just "subject.ll".
static const char *file_name(Suite *suite, TestCases cases, Clause minimum) {
  Arena *arena = suite->arena;
  char *stem =
      with_dashes(text_format(arena, "%.*s", LONGEST_STEM,
                              suite->is_for_tree ? tree_subject_of(arena, cases)
                                                 : subject_of(arena, cases)));
  if (!suite->is_for_tree || map_get(&suite->name_uses, stem))
    stem = with_dashes(text_format(
        arena, "%s-%s-ptx%d", stem,
        text_replace(arena, minimum.target->name, "_", ""), minimum.ptx));
  uint32_t *uses = map_get(&suite->name_uses, stem);
  if (!uses) {
    uses = NEW(arena, uint32_t);
    map_add(&suite->name_uses, stem, uses);
  }
  return ++*uses == 1 ? text_format(arena, "%s.ll", stem)
                      : text_format(arena, "%s-%u.ll", stem, *uses);
}

static const Intrinsic *intrinsic_of(TestCase test) {
  return test.binding ? test.binding->intrinsic : NULL;
}

// Brings each intrinsic's cases together, in the order that they first come.
static TestCases sorted_by_intrinsic(Arena *arena, TestCases cases) {
  Map by_name = {.arena = arena};
  VEC(TestCases *) runs = {0};
  VEC_EACH(TestCase, test, cases) {
    const char *name = test.binding ? test.binding->intrinsic->name : "";
    TestCases *run = map_get(&by_name, name);
    if (!run) {
      run = NEW(arena, TestCases);
      map_add(&by_name, name, run);
      VEC_PUSH(arena, &runs, run);
    }
    VEC_PUSH(arena, run, test);
  }
  TestCases sorted = {0};
  VEC_EACH(TestCases *, run, runs) {
    VEC_EACH(TestCase, test, *run) { VEC_PUSH(arena, &sorted, test); }
  }
  return sorted;
}

// Returns how many of the cases go in the next file. The file ends between two
// intrinsics, if that leaves it at least half full.
static uint32_t next_file_size(const TestCase *cases, uint32_t count) {
  if (count <= MOST_CASES)
    return count;
  for (uint32_t size = MOST_CASES; size >= MOST_CASES / 2; size--)
    if (intrinsic_of(cases[size - 1]) != intrinsic_of(cases[size]))
      return size;
  return MOST_CASES;
}

// llc crashes when no pattern matches. But if the constants of one intrinsic
// differ in availability, the back end may test them in C++, and then either
// crash or exit with an error.
static bool refusal_crashes(const Suite *suite, TestCase test) {
  return !test.binding ||
         !map_get(&suite->uneven, test.binding->intrinsic->name);
}

static void add_files(Suite *suite, const Form *form, TestGroups groups) {
  VEC_EACH(const TestGroup *, group, groups) {
    TestCases all = sorted_by_intrinsic(suite->arena, group->cases);
    for (uint32_t done = 0; done < all.count;) {
      uint32_t size = next_file_size(all.items + done, all.count - done);
      TestCases cases = {all.items + done, size, size};
      TestFile file = {file_name(suite, cases, group->plan.minimum), form,
                       group->plan, refusal_crashes(suite, cases.items[0]),
                       cases};
      VEC_PUSH(suite->arena, &suite->files, file);
      done += size;
    }
  }
}

static void add_form(Suite *suite, const Form *form) {
  TestGroups groups = {0};
  VEC_EACH(const BindingRule *, rule, form->rules) {
    VEC_EACH(const Binding *, binding, rule->bindings) {
      add_case(suite, &groups, (TestCase){binding->variant, binding});
    }
    if (suite->is_for_tree && rule_index + 1 < form->rules.count)
      continue;
    add_files(suite, form, groups);
    groups = (TestGroups){0};
  }
  VEC_EACH(const Variant *, variant, form->variants) {
    if (variant->ir)
      add_case(suite, &groups, (TestCase){variant, NULL});
  }
  add_files(suite, form, groups);
}

static TestFiles files_of(Arena *arena, const Isa *isa, const LlvmRelease *llvm,
                          const Spec *spec, bool is_for_tree) {
  Suite suite = {.arena = arena,
                 .isa = isa,
                 .llvm = llvm,
                 .is_for_tree = is_for_tree,
                 .plans = {.arena = arena},
                 .name_uses = {.arena = arena},
                 .uneven = {.arena = arena}};
  VEC_EACH(const Intrinsic *, intrinsic, spec->intrinsics) {
    VEC_EACH(const Binding *, binding, intrinsic->bindings) {
      if (binding->selected != intrinsic->bindings.items[0]->selected)
        map_add(&suite.uneven, intrinsic->name, intrinsic);
    }
  }
  VEC_EACH(const Form *, form, spec->forms) {
    if (!form->declared_because)
      add_form(&suite, form);
  }
  return suite.files;
}

TestFiles test_files_of(Arena *arena, const Isa *isa, const LlvmRelease *llvm,
                        const Spec *spec) {
  return files_of(arena, isa, llvm, spec, false);
}

TestFiles tree_test_files_of(const Emission *emission, const Spec *spec) {
  return files_of(emission->arena, &emission->model->isa, emission->llvm, spec,
                  true);
}

bool test_file_lacks_declaration(const TestFile *file,
                                 const Inexpressible *inexpressible) {
  VEC_EACH(TestCase, test, file->cases) {
    if (test.binding &&
        lacks_declaration(inexpressible, test.binding->intrinsic))
      return true;
  }
  return false;
}
