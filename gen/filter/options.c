// Picks the filter's flags out of llc's, and notes those that decide what is
// selected. getopt cannot do it, since most of the flags are unknown here.
#include "filter/options.h"

#include "base/text.h"
#include "llvm/pattern_index.h"
#include "llvm/release.h"

#include <stdlib.h>

static const char *without_dashes(const char *flag) {
  return flag + strspn(flag, "-");
}

// The value in `-name=value` or `-name value`, or NULL. `words` ends in NULL.
static const char *value_of_llc_flag(char **words, const char *name) {
  const char *flag = without_dashes(words[0]);
  if (flag == words[0] || !text_starts_with(flag, name))
    return NULL;
  flag += strlen(name);
  return *flag == '=' ? flag + 1 : *flag ? NULL : words[1];
}

// As in llc, the highest version wins.
static void read_features(Arena *arena, const char *list,
                          FilterOptions *options) {
  enum { DECIMAL = 10 };
  Strings features = text_split(arena, list, ',');
  VEC_EACH(const char *, feature, features) {
    feature += *feature == '+';
    if (!text_starts_with(feature, "ptx"))
      continue;
    PtxVersion ptx =
        (PtxVersion)strtoul(feature + strlen("ptx"), NULL, DECIMAL);
    options->ptx = ptx > options->ptx ? ptx : options->ptx;
  }
}

static void note_value(char **words, const char *name, const char **value) {
  const char *given = value_of_llc_flag(words, name);
  *value = given ? given : *value;
}

static void note_llc_flag(Arena *arena, char **words, FilterOptions *options) {
  const char *flag = without_dashes(*words), *features = "";
  note_value(words, "mcpu", &options->target);
  note_value(words, "mtriple", &options->triple);
  note_value(words, "march", &options->triple);
  note_value(words, "mattr", &features);
  read_features(arena, features, options);
  if (text_starts_with(flag,
                       without_dashes(default_release()->short_pointer_flag)))
    options->short_pointer_flag = *words;
  options->wants_version |= text_equal(flag, "version");
}

static bool take_value(const char *word, const char *flag, const char **value) {
  if (!text_starts_with(word, flag))
    return false;
  *value = word + strlen(flag);
  return true;
}

static bool take_own_flag(const char *word, FilterOptions *options) {
  if (text_equal(word, "--help"))
    return options->wants_help = true;
  if (text_equal(word, "--rewrite-all"))
    return options->rewrites_all = true;
  return take_value(word, FILTER_INDEX_FLAG, &options->index) ||
         take_value(word, FILTER_LLC_FLAG, &options->llc) ||
         take_value(word, "--prepare=", &options->dump) ||
         take_value(word, "--llvm=", &options->release);
}

FilterOptions read_filter_options(Arena *arena, int count, char **arguments) {
  FilterOptions options = {.index = getenv("PTXSPEC_FILTER_INDEX"),
                           .llc = getenv("PTXSPEC_FILTER_LLC")};
  const char *output = NULL;
  for (int i = 1; i < count; i++) {
    const char *word = arguments[i];
    if (take_own_flag(word, &options))
      continue;
    if (*word != '-' && word != output &&
        (text_ends_with(word, ".ll") || text_ends_with(word, ".bc"))) {
      options.input = word;
      continue;
    }
    note_value(&arguments[i], "o", &output);
    note_llc_flag(arena, &arguments[i], &options);
    VEC_PUSH(arena, &options.llc_arguments, word);
  }
  // Where llc would have written, had it been given the file's name.
  if (options.input && !output)
    VEC_PUSH(arena, &options.llc_arguments,
             text_format(arena, "-o=%.*s.s",
                         (int)(strlen(options.input) - strlen(".ll")),
                         options.input));
  return options;
}
