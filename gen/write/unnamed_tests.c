// The first release of ptxspec named a test "SUBJECT-sm90-ptx83.ll", and the
// next one with that stem "SUBJECT-sm90-ptx83-2.ll". Most of the name follows
// from the text. These rules describe files that exist, so they must not change
// when the emitter does.
#include "write/unnamed_tests.h"

#include "base/files.h"
#include "base/text.h"
#include "emit/banner.h"

#include <ctype.h>
#include <stdlib.h>

enum { LONGEST_SUBJECT = 120, MOST_FUNCTIONS = 48 };

typedef struct UnnamedTest {
  const char *path;
  const char *stem;
  long number; // Among the files with that stem, from 1.
  const char *text;
  const char *first_function; // "define void @test_fence_sc("
  Strings intrinsics;
} UnnamedTest;

static const char *as_file_name(Arena *arena, const char *text) {
  char *name = text_copy(arena, text, strlen(text));
  for (char *at = name; *at; at++)
    *at = isalnum((unsigned char)*at) ? (char)tolower((unsigned char)*at) : '-';
  return name;
}

// What follows `prefix`, up to one of the characters in `ends`.
static const char *text_after(Arena *arena, const char *text,
                              const char *prefix, const char *ends) {
  const char *start = strstr(text, prefix);
  if (!start)
    return "";
  start += strlen(prefix);
  return text_copy(arena, start, strcspn(start, ends));
}

static bool is_pointer_suffix(const char *word) {
  return word[0] == 'p' && word[1] && !word[1 + strspn(word + 1, "0123456789")];
}

// The intrinsic's name, without its prefix or the suffixes of an overload.
static const char *declared_name(Arena *arena, const char *line) {
  Strings words = text_split(
      arena, text_after(arena, line, "@" INTRINSIC_PREFIX, "("), '.');
  while (words.count > 1 && strstr(line, "ptr") &&
         is_pointer_suffix(words.items[words.count - 1]))
    words.count--;
  return text_join(arena, words, ".");
}

// The words that all the names have. NULL if the subject was the name of the
// form instead, which the text does not give.
static const char *subject_of(Arena *arena, Strings names) {
  if (names.count == 0)
    return NULL;
  Strings shared = text_split(arena, names.items[0], '.');
  VEC_EACH(const char *, name, names) {
    Strings words = text_split(arena, name, '.');
    Strings kept = {0};
    VEC_EACH(const char *, word, shared) {
      if (strings_contain(words, word))
        VEC_PUSH(arena, &kept, word);
    }
    if (name_index > 0 && kept.count < 2)
      return NULL;
    shared = kept;
  }
  return as_file_name(arena, text_format(arena, "%.*s", LONGEST_SUBJECT,
                                         text_join(arena, shared, "-")));
}

static const char *numbered_name(Arena *arena, const char *stem, long number) {
  return number == 1 ? text_format(arena, "%s.ll", stem)
                     : text_format(arena, "%s-%ld.ll", stem, number);
}

// Fills in the test, and says whether its name is one that its text could have.
static bool read_test(Arena *arena, const char *text, UnnamedTest *test) {
  const char *name = path_name(test->path);
  const char *minimum = text_format(
      arena, "-%s-ptx%s",
      text_replace(arena, text_after(arena, text, "-mcpu=", " "), "_", ""),
      text_after(arena, text, "-mattr=+ptx", " "));
  const char *found = NULL;
  for (const char *at = name; (at = strstr(at, minimum)); at++)
    found = at;
  if (!found)
    return false;
  const char *subject = text_copy(arena, name, (size_t)(found - name));
  const char *suffix = found + strlen(minimum);
  test->stem = text_concat(arena, subject, minimum);
  test->number = *suffix == '-' ? strtol(suffix + 1, NULL, 10) : 1;

  Strings names = {0};
  Strings lines = text_split(arena, text, '\n');
  VEC_EACH(const char *, line, lines) {
    if (text_starts_with(line, "declare "))
      strings_add(arena, &names, declared_name(arena, line));
  }
  test->text = text;
  test->intrinsics = names;
  test->first_function = text_format(arena, "define %s(",
                                     text_after(arena, text, "\ndefine ", "("));
  const char *wanted = subject_of(arena, names);
  return test->number > 0 &&
         text_equal(name, numbered_name(arena, test->stem, test->number)) &&
         text_equal(subject, wanted ? wanted : as_file_name(arena, subject)) &&
         (names.count > 0 || text_ends_with(subject, "-ir") ||
          strlen(subject) == LONGEST_SUBJECT);
}

// Tests of one intrinsic with equal RUN lines shared a file until it was full.
static bool had_room_for(UnnamedTest test, UnnamedTest other) {
  unsigned functions = 0;
  for (const char *at = other.text; (at = strstr(at, "\ndefine ")); at++)
    functions++;
  const char *declarations = strstr(test.text, "\ndeclare ");
  return declarations && functions < MOST_FUNCTIONS &&
         strncmp(test.text, other.text, (size_t)(declarations - test.text)) ==
             0;
}

// No two generated tests had a function for the same variant and intrinsic. A
// user's copy repeats one, even if it was trimmed. Within one stem, a copy has
// the higher number.
static bool may_be_copy_of(UnnamedTest test, UnnamedTest other) {
  if ((text_equal(test.stem, other.stem) && other.number >= test.number) ||
      (test.intrinsics.count == 0) != (other.intrinsics.count == 0))
    return false;
  VEC_EACH(const char *, name, test.intrinsics) {
    if (!strings_contain(other.intrinsics, name))
      return false;
  }
  return strstr(other.text, test.first_function) ||
         (text_equal(test.stem, other.stem) && had_room_for(test, other));
}

Strings find_unnamed_tests(Arena *arena, const char *folder) {
  Strings names = {0};
  list_folder(arena, folder, &names);
  VEC(UnnamedTest) tests = {0};
  VEC_EACH(const char *, name, names) {
    UnnamedTest test = {.path = path_join(arena, folder, name)};
    const char *text =
        is_file(test.path) ? read_file(arena, test.path, NULL) : NULL;
    Banner banner;
    if (!text || !banner_read(arena, text, &banner) ||
        banner.kind != OUTPUT_TESTS ||
        !text_same(banner.spec_name, path_name(folder)))
      continue;
    if (banner.path && text_equal(path_name(banner.path), name))
      return (Strings){0};
    if (!banner.path && read_test(arena, text, &test) &&
        (test.number == 1 ||
         strings_contain(names,
                         numbered_name(arena, test.stem, test.number - 1))))
      VEC_PUSH(arena, &tests, test);
  }
  Strings paths = {0};
  VEC_EACH(UnnamedTest, test, tests) {
    bool is_original = true;
    VEC_EACH(UnnamedTest, other, tests) {
      is_original &= !may_be_copy_of(test, other);
    }
    if (is_original)
      VEC_PUSH(arena, &paths, test.path);
  }
  return paths;
}
