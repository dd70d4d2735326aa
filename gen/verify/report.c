// Writes the rows of a verification as a table or as JSON.
#include "verify/report.h"

#include "base/json.h"
#include "base/text.h"

enum { COLUMN_COUNT = 9, FIRST_NUMBER = 4 };

typedef struct Line {
  const char *cells[COLUMN_COUNT];
} Line;

static Line line_of(Arena *arena, const ReportRow *row) {
  const Tool *tool = row->tool;
  const char *version = tool && tool->version ? tool->version : "";
  return (Line){
      {checks[row->check].name, row->name,
       tool ? text_format(arena, "%s %s", tool->name, version) : "-", row->unit,
       text_format(arena, "%zu", row->proven),
       text_format(arena, "%zu", row->failed),
       text_format(arena, "%zu", row->warned),
       text_format(arena, "%zu", omissions_total(row->not_run)),
       text_format(arena, "%zu", omissions_total(row->out_of_reach))}};
}

static void write_table(Buffer *out, const Verification *verification) {
  VEC(Line) lines = {0};
  VEC_PUSH(out->arena, &lines,
           (Line){{"check", "row", "tool", "counts", "proven", "failed",
                   "warned", "not run", "out of reach"}});
  VEC_EACH(const ReportRow *, row, verification->rows) {
    VEC_PUSH(out->arena, &lines, line_of(out->arena, row));
  }
  int widths[COLUMN_COUNT] = {0};
  VEC_EACH(Line, line, lines) {
    for (size_t i = 0; i < COLUMN_COUNT; i++)
      if ((int)strlen(line.cells[i]) > widths[i])
        widths[i] = (int)strlen(line.cells[i]);
  }
  VEC_EACH(Line, line, lines) {
    for (size_t i = 0; i < COLUMN_COUNT; i++)
      buffer_printf(out, "%*s%s", i < FIRST_NUMBER ? -widths[i] : widths[i],
                    line.cells[i], i + 1 < COLUMN_COUNT ? "  " : "\n");
  }
}

static void write_omissions(Buffer *out, const ReportRow *row,
                            const char *label, Omissions omissions) {
  Strings items = {0};
  VEC_EACH(Omission, omission, omissions) {
    VEC_PUSH(
        out->arena, &items,
        text_format(out->arena, "%s (%zu)", omission.what, omission.count));
  }
  if (items.count == 0)
    return;
  buffer_printf(out, "%s, %s %s: ", label, checks[row->check].name, row->name);
  buffer_list(out, items, "\n", 2);
}

static const char *verdict(const Verification *verification) {
  static const char *const words[] = {[STATUS_DONE] = "passed",
                                      [STATUS_FAULT] = "failed",
                                      [STATUS_UNUSABLE] = "incomplete"};
  return words[verification->diagnostics->status];
}

void write_report(Buffer *out, const Verification *verification) {
  write_table(out, verification);
  buffer_putc(out, '\n');
  bool has_gaps = false;
  VEC_EACH(const ReportRow *, row, verification->rows) {
    write_omissions(out, row, "not run", row->not_run);
    write_omissions(out, row, "out of reach", row->out_of_reach);
    if (row->sample)
      buffer_line(out, "sampled, %s %s: %s", checks[row->check].name, row->name,
                  row->sample);
    has_gaps |= row->not_run.count > 0;
  }
  if (verification->scratch->is_kept)
    buffer_line(out, "the probes are in %s", verification->options->keep);
  size_t variants = verification->variants.count;
  size_t intrinsics = verification->intrinsics.count;
  buffer_line(out, "%s: %zu variant%s, %zu intrinsic%s%s",
              verdict(verification), variants, plural(variants), intrinsics,
              plural(intrinsics), has_gaps ? "; some checks did not run" : "");
}

static json_t *omissions_json(Arena *arena, Omissions omissions) {
  json_t *list = json_array();
  VEC_EACH(Omission, omission, omissions) {
    json_array_append_new(list, json_pack("{so sI}", "what",
                                          json_of_text(arena, omission.what),
                                          "count", (json_int_t)omission.count));
  }
  return list;
}

static void set_count(json_t *object, const char *key, size_t count) {
  json_object_set_new(object, key, json_integer((json_int_t)count));
}

static json_t *row_json(Arena *arena, const ReportRow *row) {
  const Tool *tool = row->tool ? row->tool : &(Tool){0};
  json_t *object =
      json_pack("{ss ss so so so ss}", "check", checks[row->check].name, "name",
                row->name, "tool", json_of_text(arena, tool->name), "version",
                json_of_text(arena, tool->version), "path",
                json_of_text(arena, tool->path), "unit", row->unit);
  set_count(object, "proven", row->proven);
  set_count(object, "failed", row->failed);
  set_count(object, "warned", row->warned);
  set_count(object, "not_run", omissions_total(row->not_run));
  set_count(object, "out_of_reach", omissions_total(row->out_of_reach));
  json_object_set_new(object, "not_run_list",
                      omissions_json(arena, row->not_run));
  json_object_set_new(object, "out_of_reach_list",
                      omissions_json(arena, row->out_of_reach));
  json_object_set_new(object, "sample", json_of_text(arena, row->sample));
  json_t *items = json_array();
  VEC_EACH(const char *, item, row->items) {
    json_array_append_new(items, json_of_text(arena, item));
  }
  json_object_set_new(object, "items", items);
  return object;
}

static json_t *message_json(Arena *arena, Span span, const char *message) {
  return json_pack("{so so so}", "file",
                   json_of_text(arena, span.source ? span.source->path : NULL),
                   "line",
                   span.source ? json_integer(span_line(span)) : json_null(),
                   "message", json_of_text(arena, message));
}

static json_t *diagnostic_json(Arena *arena, const Diagnostic *diagnostic) {
  static const char *const severities[] = {[SEVERITY_NOTE] = "note",
                                           [SEVERITY_WARNING] = "warning",
                                           [SEVERITY_ERROR] = "error",
                                           [SEVERITY_UNUSABLE] = "error"};
  json_t *object = json_pack("{ss ss}", "name", diagnostic->name, "severity",
                             severities[diagnostic->severity]);
  json_object_update_new(
      object, message_json(arena, diagnostic->span, diagnostic->message));
  json_t *notes = json_array();
  VEC_EACH(Note, note, diagnostic->notes) {
    json_array_append_new(notes, message_json(arena, note.span, note.message));
  }
  json_object_set_new(object, "notes", notes);
  return object;
}

static int append_json(const char *text, size_t size, void *out) {
  buffer_append(out, text, size);
  return 0;
}

void write_report_json(Buffer *out, const Verification *verification) {
  json_t *rows = json_array();
  VEC_EACH(const ReportRow *, row, verification->rows) {
    json_array_append_new(rows, row_json(out->arena, row));
  }
  json_t *diagnostics = json_array();
  VEC_EACH(const Diagnostic *, diagnostic, verification->diagnostics->list) {
    json_array_append_new(diagnostics, diagnostic_json(out->arena, diagnostic));
  }
  json_t *report = json_pack(
      "{si ss sb sI sI so so}", "format", 1, "result", verdict(verification),
      "strict", verification->options->is_strict, "variants",
      (json_int_t)verification->variants.count, "intrinsics",
      (json_int_t)verification->intrinsics.count, "rows", rows, "diagnostics",
      diagnostics);
  json_dump_callback(report, append_json, out, JSON_INDENT(2));
  buffer_putc(out, '\n');
  json_decref(report);
}
