#include "audit/signature.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>

#define ELLIPSIS "..."
#define ANY_TYPE "?"

// Cuts the text at each `separator` that no bracket encloses, and trims the
// pieces. Empty ones are dropped.
static Strings split_outside_brackets(Arena *arena, const char *text,
                                      char separator) {
  Strings pieces = {0};
  int depth = 0;
  for (const char *start = text, *at = text;; at++) {
    if (*at && (*at != separator || depth > 0)) {
      depth += (strchr("(<{[", *at) != NULL) - (strchr(")>}]", *at) != NULL);
      continue;
    }
    const char *end = at;
    while (start < end && *start == ' ')
      start++;
    while (end > start && end[-1] == ' ')
      end--;
    if (end > start)
      VEC_PUSH(arena, &pieces, text_copy(arena, start, (size_t)(end - start)));
    if (!*at)
      return pieces;
    start = at + 1;
  }
}

static bool is_integer(const char *type) {
  return type[0] == 'i' && type[1] && !type[1 + strspn(type + 1, "0123456789")];
}

static bool is_float(const char *type) {
  return text_equal(type, "half") || text_equal(type, "bfloat") ||
         text_equal(type, "float") || text_equal(type, "double");
}

// A vector's element type; any other type itself.
static const char *element_of(Arena *arena, const char *type) {
  const char *cross = *type == '<' ? strstr(type, " x ") : NULL;
  if (!cross)
    return type;
  cross += strlen(" x ");
  return text_copy(arena, cross, strcspn(cross, ">"));
}

static const char *vector_type(Arena *arena, const char *word) {
  Strings parts = split_outside_brackets(
      arena, text_copy(arena, word + 1, strcspn(word + 1, ">")), ' ');
  if (parts.count != 3 ||
      !(is_integer(parts.items[2]) || is_float(parts.items[2])))
    return ANY_TYPE;
  return text_format(arena, "<%s>", text_join(arena, parts, " "));
}

// The type in a parameter or result, which may have attributes and a name.
static const char *type_in(Arena *arena, const char *text) {
  if (text_equal(text, ELLIPSIS))
    return ELLIPSIS;
  const char *space = strstr(text, "addrspace(");
  const char *number = space ? space + strlen("addrspace(") : "0";
  Strings words = split_outside_brackets(arena, text, ' ');
  VEC_EACH(const char *, word, words) {
    if (text_equal(word, "ptr") || strchr(text, '*')) {
      unsigned long index = strtoul(number, NULL, 10);
      if (!isdigit((unsigned char)*number))
        return ANY_TYPE;
      return index ? text_format(arena, "ptr addrspace(%lu)", index) : "ptr";
    }
    if (*word == '<')
      return vector_type(arena, word);
    if (is_integer(word) || is_float(word) || text_equal(word, "void"))
      return word;
  }
  return ANY_TYPE;
}

static Strings types_in(Arena *arena, const char *list) {
  Strings types = {0};
  Strings pieces = split_outside_brackets(arena, list, ',');
  VEC_EACH(const char *, piece, pieces) {
    // "i32 %a ... i32 %z" leaves parameters out too.
    bool is_run = strstr(piece, ELLIPSIS) != NULL;
    VEC_PUSH(arena, &types, is_run ? ELLIPSIS : type_in(arena, piece));
  }
  return types;
}

DocsSignature read_signature(Arena *arena, const char *result,
                             const char *parameters) {
  DocsSignature signature = {.parameters = types_in(arena, parameters)};
  const char *brace = strchr(result, '{');
  if (brace) {
    signature.results =
        types_in(arena, text_copy(arena, brace + 1, strcspn(brace + 1, "}")));
    return signature;
  }
  const char *type = type_in(arena, result);
  // A name such as %result.type may stand for several results.
  if (!text_equal(type, "void"))
    VEC_PUSH(arena, &signature.results,
             text_equal(type, ANY_TYPE) ? ELLIPSIS : type);
  return signature;
}

typedef struct TypeMatcher {
  Arena *arena;
  Strings overloads; // The type that the signature gave each overload.
} TypeMatcher;

static bool overload_takes(Arena *arena, const char *kind, const char *type) {
  const char *element = element_of(arena, type);
  if (text_equal(kind, "anyptr"))
    return text_starts_with(type, "ptr");
  if (text_equal(kind, "anyint"))
    return is_integer(element);
  if (text_equal(kind, "anyfloat"))
    return is_float(element);
  return !text_equal(kind, "anyvector") || *type == '<';
}

static bool type_fits(TypeMatcher *matcher, const char *written,
                      const char *real) {
  Arena *arena = matcher->arena;
  bool is_open = text_equal(written, ANY_TYPE);
  if (is_overloaded_type(real)) {
    VEC_PUSH(arena, &matcher->overloads, written);
    return is_open || overload_takes(arena, real, written);
  }
  int index = matched_overload(real);
  if (index >= 0) {
    if ((uint32_t)index >= matcher->overloads.count)
      return true;
    real = matcher->overloads.items[index];
  }
  if (is_open || text_equal(real, ANY_TYPE))
    return true;
  if (*written == '<' && !isdigit((unsigned char)written[1]))
    return text_equal(element_of(arena, written), element_of(arena, real));
  return text_equal(written, real);
}

// Matches the lists as a glob would, with an ellipsis in the role of `*`.
static bool elided_list_fits(Arena *arena, Strings written, Strings real) {
  uint32_t at = 0;
  uint32_t after_ellipsis = 0; // 0 before the first one.
  uint32_t skipped_to = 0;
  for (uint32_t next = 0; next < real.count;) {
    TypeMatcher matcher = {.arena = arena};
    if (at < written.count && text_equal(written.items[at], ELLIPSIS)) {
      after_ellipsis = ++at;
      skipped_to = next;
    } else if (at < written.count &&
               type_fits(&matcher, written.items[at], real.items[next])) {
      at++;
      next++;
    } else if (after_ellipsis) {
      at = after_ellipsis;
      next = ++skipped_to;
    } else {
      return false;
    }
  }
  while (at < written.count && text_equal(written.items[at], ELLIPSIS))
    at++;
  return at == written.count;
}

static const char *list_mismatch(TypeMatcher *matcher, const char *noun,
                                 Strings written, Strings real) {
  Arena *arena = matcher->arena;
  const char *all = text_join(arena, real, ", ");
  if (strings_contain(written, ELLIPSIS)) {
    // After an ellipsis the overloaded types can no longer be counted, so each
    // of them matches any type.
    VEC_EACH(const char *, type, real) {
      if (is_overloaded_type(type))
        VEC_PUSH(arena, &matcher->overloads, ANY_TYPE);
    }
    return elided_list_fits(arena, written, real)
               ? NULL
               : text_format(arena, "the %ss shown are not among its (%s)",
                             noun, all);
  }
  if (written.count != real.count)
    return text_format(arena, "it has %u %s%s (%s), not %u", real.count, noun,
                       plural(real.count), all, written.count);
  VEC_EACH(const char *, type, written) {
    if (!type_fits(matcher, type, real.items[type_index]))
      return text_format(arena, "%s %u is %s, not %s", noun, type_index + 1,
                         matched_overload(real.items[type_index]) >= 0
                             ? "of the overloaded type"
                             : real.items[type_index],
                         type);
  }
  return NULL;
}

const char *signature_mismatch(Arena *arena, DocsSignature signature,
                               const Record *record) {
  TypeMatcher matcher = {.arena = arena};
  const char *mismatch =
      list_mismatch(&matcher, "result", signature.results, record->results);
  return mismatch ? mismatch
                  : list_mismatch(&matcher, "parameter", signature.parameters,
                                  record->parameters);
}
