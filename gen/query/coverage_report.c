// Writes the result of `coverage` as Markdown or as JSON.
#include "base/json.h"
#include "base/text.h"
#include "emit/docs/markup.h"
#include "emit/docs/names.h"
#include "lower/ir.h"
#include "query/coverage.h"
#include <stdlib.h>

enum { COUNT_COLUMNS = 5 };

static void write_row(Buffer *out, const char *name, int width,
                      const size_t *counts) {
  buffer_line(out, "| %-*s | %8zu | %7zu | %5zu | %9zu | %9zu |", width, name,
              counts[0], counts[1], counts[2], counts[3], counts[4]);
}

static void write_table(Buffer *out, const Coverage *coverage) {
  int width = (int)strlen("Family");
  VEC_EACH(Family, family, coverage->families) {
    if ((int)strlen(family.spec->name) > width)
      width = (int)strlen(family.spec->name);
  }
  buffer_line(out,
              "| %-*s | Variants | In both | Equal | Only LLVM | Only ours |",
              width, "Family");
  buffer_puts(out, "| ");
  buffer_repeat(out, '-', (size_t)width);
  buffer_puts(out, " | -------: | ------: | ----: | --------: | --------: |\n");
  size_t totals[COUNT_COLUMNS] = {0};
  VEC_EACH(Family, family, coverage->families) {
    size_t counts[] = {family.spec->variants.count, family.in_both.count,
                       family.equal.count, family.only_llvm.count,
                       family.only_ours.count};
    write_row(out, family.spec->name, width, counts);
    for (size_t i = 0; i < COUNT_COLUMNS; i++)
      totals[i] += counts[i];
  }
  write_row(out, "Total", width, totals);
}

// Adds a list item that starts with `lead`, if there are any names.
static void add_names(Arena *arena, Strings *items, const char *lead,
                      Strings names) {
  if (names.count == 0)
    return;
  Strings short_names = {0};
  VEC_EACH(const char *, name, names) {
    VEC_PUSH(arena, &short_names, short_name(name));
  }
  Strings products = names_as_code(arena, short_names);
  VEC_PUSH(
      arena, items,
      text_format(arena, "%s: %s", lead, text_join(arena, products, ", ")));
}

static void write_list(const Markup *markup, const char *lead, Strings items) {
  if (items.count > 0)
    markup_paragraphs(markup, lead);
  markup_bullets(markup, items);
}

// Describes how the two records differ, for the start of a list item.
static const char *sides_text(Arena *arena, Difference difference) {
  // Each of these names belongs to one intrinsic, so it would group nothing.
  if (text_equal(difference.field, "record"))
    return "LLVM names it otherwise";
  if (text_equal(difference.field, "builtin"))
    return text_equal(difference.ours, "none")     ? "only LLVM has one"
           : text_equal(difference.theirs, "none") ? "only the spec has one"
                                                   : "LLVM names it otherwise";
  Difference quoted = difference;
  const char **sides[] = {&quoted.ours, &quoted.theirs};
  for (size_t i = 0; i < COUNT_OF(sides); i++)
    if (!text_equal(*sides[i], "none"))
      *sides[i] = text_format(arena, CODE("%s"), *sides[i]);
  return strchr(difference_text(arena, quoted, "LLVM"), ' ') + 1;
}

// The intrinsics of one family that differ in the same way share an item.
static void add_mismatches(Arena *arena, Strings *items, Family family,
                           const char *field) {
  Strings leads = {0};
  Map names_by_lead = {.arena = arena};
  VEC_EACH(Mismatch, mismatch, family.mismatches) {
    if (!text_equal(mismatch.difference.field, field))
      continue;
    const char *lead = text_format(arena, "%s, where %s", family.spec->name,
                                   sides_text(arena, mismatch.difference));
    if (!map_add(&names_by_lead, lead, NEW(arena, Strings)))
      VEC_PUSH(arena, &leads, lead);
    Strings *names = map_get(&names_by_lead, lead);
    VEC_PUSH(arena, names, mismatch.intrinsic);
  }
  VEC_EACH(const char *, lead, leads) {
    add_names(arena, items, lead, *(Strings *)map_get(&names_by_lead, lead));
  }
}

static void write_mismatches(const Markup *markup, const Coverage *coverage) {
  Arena *arena = markup->arena;
  Strings fields = {0};
  VEC_EACH(Family, family, coverage->families) {
    VEC_EACH(Mismatch, mismatch, family.mismatches) {
      strings_add(arena, &fields, mismatch.difference.field);
    }
  }
  strings_sort(fields);
  VEC_EACH(const char *, field, fields) {
    Strings items = {0};
    size_t count = 0;
    VEC_EACH(Family, family, coverage->families) {
      add_mismatches(arena, &items, family, field);
      VEC_EACH(Mismatch, mismatch, family.mismatches) {
        count += text_equal(mismatch.difference.field, field);
      }
    }
    write_list(
        markup,
        text_format(arena,
                    "The field " CODE("%s") " differs in %zu intrinsic%s:",
                    field, count, plural(count)),
        items);
  }
}

void write_coverage(Buffer *out, const Coverage *coverage) {
  Arena *arena = out->arena;
  Markup markup = {.out = out, .arena = arena, .is_markdown = true};
  Strings only_llvm = {0};
  Strings only_ours = {0};
  Strings declared = {0};
  VEC_EACH(Family, family, coverage->families) {
    add_names(arena, &only_llvm, family.spec->name, family.only_llvm);
    add_names(arena, &only_ours, family.spec->name, family.only_ours);
    add_names(arena, &declared, family.spec->name, family.declared);
  }
  write_table(out, coverage);
  buffer_line(out, "\nEqual records: %zu of LLVM %d's %zu NVVM intrinsics.",
              coverage->equal, coverage->llvm_release, coverage->total);
  if (coverage->outside > 0)
    buffer_line(
        out, "LLVM %d has %zu more NVVM intrinsic%s, in other families.",
        coverage->llvm_release, coverage->outside, plural(coverage->outside));
  write_mismatches(&markup, coverage);
  write_list(&markup, "Only LLVM has:", only_llvm);
  write_list(&markup, "Only the specs have:", only_ours);
  write_list(&markup, "The specs declare these, but give them no instruction:",
             declared);
}

// An array for each field that differs.
static json_t *json_of_mismatches(Family family) {
  json_t *fields = json_object();
  VEC_EACH(Mismatch, mismatch, family.mismatches) {
    Difference difference = mismatch.difference;
    if (!json_object_get(fields, difference.field))
      json_object_set_new(fields, difference.field, json_array());
    json_array_append_new(json_object_get(fields, difference.field),
                          json_pack("{s:s, s:s, s:s}", "name",
                                    mismatch.intrinsic, "ours", difference.ours,
                                    "llvm", difference.theirs));
  }
  return fields;
}

void write_coverage_json(Buffer *out, const Coverage *coverage) {
  json_t *families = json_array();
  VEC_EACH(Family, family, coverage->families) {
    json_array_append_new(
        families, json_pack("{s:s, s:I, s:o, s:o, s:o, s:o, s:o, s:o}", "name",
                            family.spec->name, "variants",
                            (json_int_t)family.spec->variants.count, "both",
                            json_of_strings(family.in_both), "only_llvm",
                            json_of_strings(family.only_llvm), "only_ours",
                            json_of_strings(family.only_ours), "declared",
                            json_of_strings(family.declared), "equal",
                            json_of_strings(family.equal), "differences",
                            json_of_mismatches(family)));
  }
  json_t *report = json_pack("{s:i, s:s, s:o, s:I, s:I, s:I}", "format", 1,
                             "llvm", coverage->llvm_version, "families",
                             families, "outside", (json_int_t)coverage->outside,
                             "total", (json_int_t)coverage->total, "equal",
                             (json_int_t)coverage->equal);
  char *text = json_dumps(report, JSON_INDENT(2));
  buffer_line(out, "%s", text ? text : "");
  free(text);
  json_decref(report);
}
