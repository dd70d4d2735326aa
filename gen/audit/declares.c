// Checks the docs' declare lines against the tree's records. A name may use the
// docs' shorthand: `{a,b}` is each of those, `{.a}` and `<.a>` are with and
// without, and `<hole>`, `*` and `[1-5]` are patterns that some name must
// match.
#include "audit/findings.h"

#include "audit/signature.h"
#include "base/text.h"
#include "patch/outline.h"

#include <fnmatch.h>

enum { MOST_LINES = 400, MOST_NAMES = 4096 };

// What one pair of brackets in a name stands for.
static Strings choices_of(Arena *arena, char bracket, const char *inside) {
  Strings choices = {0};
  if (strpbrk(inside, ",|") && !strstr(inside, "..")) {
    const char *list =
        text_replace(arena, text_replace(arena, inside, " ", ""), "|", ",");
    choices = text_split(arena, list, ',');
    if (text_ends_with(list, ","))
      VEC_PUSH(arena, &choices, "");
  } else if (*inside == '.' || (bracket == '{' && *inside == '_')) {
    VEC_PUSH(arena, &choices, "");
    VEC_PUSH(arena, &choices, inside);
  } else {
    VEC_PUSH(arena, &choices, "*");
  }
  return choices;
}

// Each name or glob that the written name stands for, up to MOST_NAMES.
static Strings expand_name(Arena *arena, const char *written) {
  Strings names = {0};
  Strings pending = {0};
  VEC_PUSH(arena, &pending, written);
  while (pending.count > 0 && names.count < MOST_NAMES) {
    const char *name = pending.items[--pending.count];
    // The innermost pair: the last opening bracket before the first closing
    // one.
    const char *close = strpbrk(name, "}>");
    const char *open = close;
    while (open && open > name && !strchr("{<", *open))
      open--;
    if (!open || open == name) {
      VEC_PUSH(arena, &names, name);
      continue;
    }
    Strings choices = choices_of(
        arena, *open, text_copy(arena, open + 1, (size_t)(close - open - 1)));
    // Backwards, so that the first choice is the next to be taken.
    for (uint32_t i = choices.count; i > 0; i--)
      VEC_PUSH(arena, &pending,
               text_format(arena, "%.*s%s%s", (int)(open - name), name,
                           choices.items[i - 1], close + 1));
  }
  return names;
}

typedef VEC(const Record *) Matches;

static Matches records_named(const Audit *audit, const char *name) {
  Arena *arena = audit->arena;
  Matches matches = {0};
  size_t fixed = strcspn(name, "*[");
  const Record *record =
      records_resolve(arena, audit->records, text_copy(arena, name, fixed));
  if (!name[fixed]) {
    if (record && is_type_suffix(arena, name + strlen(record->name)))
      VEC_PUSH(arena, &matches, record);
    return matches;
  }
  // The wildcard may stand for the overloaded types' suffix, or for nothing, in
  // which case its dot is dropped too.
  if (record)
    VEC_PUSH(arena, &matches, record);
  const char *loose = text_replace(arena, name, ".*", "*");
  VEC_EACH(const Record *, other, audit->records->list) {
    bool matched = fnmatch(loose, other->name, 0) == 0;
    char *shorter = other->is_overloaded && !matched
                        ? text_copy(arena, loose, strlen(loose))
                        : NULL;
    for (char *dot; shorter && !matched && (dot = strrchr(shorter, '.')) &&
                    is_type_suffix(arena, dot);) {
      *dot = '\0';
      matched = fnmatch(shorter, other->name, 0) == 0;
    }
    if (matched)
      VEC_PUSH(arena, &matches, other);
  }
  return matches;
}

static void report_unknown(Audit *audit, uint32_t line, const char *name) {
  Strings names = {0};
  VEC_EACH(const Record *, record, audit->records->list) {
    VEC_PUSH(audit->arena, &names, record->name);
  }
  const char *nearest = text_nearest(name, names);
  add_finding(audit, audit->docs->path, line, "unknown-intrinsic",
              "%s names no intrinsic%s%s", name,
              nearest ? "; the nearest is " : "", nearest ? nearest : "");
}

// A name with wildcards passes if any intrinsic that it matches has the
// signature.
static bool check_name(Audit *audit, uint32_t line, const char *name,
                       DocsSignature signature) {
  Matches matches = records_named(audit, name);
  if (matches.count == 0) {
    report_unknown(audit, line, name);
    return false;
  }
  VEC_EACH(const Record *, record, matches) {
    if (!signature_mismatch(audit->arena, signature, record))
      return true;
  }
  add_finding(audit, audit->docs->path, line, "wrong-signature",
              "%s has another signature: %s", name,
              signature_mismatch(audit->arena, signature, matches.items[0]));
  return false;
}

// The parenthesis that closes the one at `open`, or NULL.
static const char *closing_parenthesis(const char *open) {
  int depth = 0;
  for (const char *at = open; *at; at++) {
    depth += (*at == '(') - (*at == ')');
    if (depth == 0)
      return at;
  }
  return NULL;
}

// Returns false if the text does not yet hold a complete declaration.
static bool check_declare(Audit *audit, uint32_t line, const char *text) {
  Arena *arena = audit->arena;
  const char *name = strchr(text, '@');
  const char *open = name ? strchr(name, '(') : NULL;
  const char *close = open ? closing_parenthesis(open) : NULL;
  if (!close)
    return false;
  DocsSignature signature =
      read_signature(arena, text_copy(arena, text, (size_t)(name - text)),
                     text_copy(arena, open + 1, (size_t)(close - open - 1)));
  name = text_copy(arena, name + 1, (size_t)(open - name - 1));
  name = text_replace(arena, text_replace(arena, name, " ", ""), "\"", "");
  if (!text_starts_with(name, INTRINSIC_PREFIX))
    return true;
  audit->declare_count++;
  Strings names = expand_name(arena, name);
  VEC_EACH(const char *, each, names) {
    if (!check_name(audit, line, each, signature))
      break;
  }
  return true;
}

// What follows `declare`, if the line starts with that word; else NULL.
static const char *after_keyword(const char *line) {
  line += strspn(line, " \t");
  return text_starts_with(line, "declare ") ? line + strlen("declare") : NULL;
}

void audit_declares(Audit *audit) {
  Arena *arena = audit->arena;
  Strings lines = trimmed_lines(arena, audit->docs->text);
  VEC_EACH(const char *, first, lines) {
    const char *start = after_keyword(first);
    if (!start)
      continue;
    Buffer text = {.arena = arena};
    buffer_puts(&text, text_replace(arena, start, "\t", " "));
    uint32_t next = first_index + 1;
    bool is_whole = check_declare(audit, first_index + 1, buffer_text(&text));
    for (; !is_whole && next < lines.count && next - first_index < MOST_LINES &&
           *lines.items[next] && !after_keyword(lines.items[next]);
         next++) {
      buffer_printf(&text, " %s",
                    text_replace(arena, lines.items[next], "\t", " "));
      is_whole = check_declare(audit, first_index + 1, buffer_text(&text));
    }
    if (!is_whole && strstr(first, "@" INTRINSIC_PREFIX)) {
      audit->declare_count++;
      add_finding(audit, audit->docs->path, first_index + 1, "wrong-signature",
                  "this declare line has an incomplete list of parameters");
    }
  }
}
