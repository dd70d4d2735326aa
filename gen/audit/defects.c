// Describes a defect, and writes the IR that shows it as a lit test, whose RUN
// lines fail for as long as the defect exists.
#include "audit/defects.h"

#include "base/text.h"
#include "survey/modules.h"

#define INDENT "    "

const char *defect_name(DefectKind kind) {
  static const char *const names[DEFECT_KIND_COUNT] = {
      [DEFECT_NOT_SELECTABLE] = "not-selectable",
      [DEFECT_ILLEGAL_PTX] = "illegal-ptx",
      [DEFECT_NOT_ASSEMBLED] = "not-assembled",
      [DEFECT_TARGET_LACKS] = "target-lacks",
      [DEFECT_VERSION_LACKS] = "version-lacks",
      [DEFECT_NOT_CONVERGENT] = "not-convergent"};
  return names[kind];
}

static const char *headline(Arena *arena, DefectKind kind,
                            const Defect *defect) {
  const char *reason = text_replace(arena, defect->reason, "\n", "; ");
  switch (kind) {
  case DEFECT_NOT_SELECTABLE:
    return text_format(arena, "llc selects it on no target: %s", reason);
  case DEFECT_ILLEGAL_PTX:
    return text_format(arena, "llc prints `%s`, which ptxas refuses: %s",
                       defect->instruction, reason);
  case DEFECT_NOT_ASSEMBLED:
    return text_format(
        arena, "llc prints `%s`, which ptxas reads but cannot assemble: %s",
        defect->instruction, reason);
  case DEFECT_NOT_CONVERGENT:
    return text_format(arena,
                       "it is not convergent, but llc prints `%s`, and %s",
                       defect->instruction, reason);
  case DEFECT_TARGET_LACKS:
  case DEFECT_VERSION_LACKS:
  case DEFECT_KIND_COUNT:
    break;
  }
  return text_format(
      arena, "llc prints `%s` for %s at PTX " PTX_FORMAT ", but ptxas needs %s",
      defect->instruction, defect->pair.target->name,
      PTX_PARTS(defect->pair.ptx), defect->legal->summary);
}

static void write_function_start(Buffer *out, PlainCall plain) {
  buffer_printf(out, INDENT "define %s @f(", plain.result_type);
  buffer_list(out, plain.inputs, ") {\n", strlen(INDENT INDENT));
}

static void write_call(Buffer *out, const Call *call, PlainCall plain) {
  buffer_line(out, INDENT "  %s%s", call->results.count ? "%r = " : "",
              plain.call);
}

static void write_function_end(Buffer *out, const Call *call, PlainCall plain) {
  buffer_line(out, INDENT "  ret %s%s\n" INDENT "}", plain.result_type,
              call->results.count ? " %r" : "");
}

static void write_compilation(Buffer *out, const LlvmSurvey *survey,
                              DefectKind kind, const Defect *defect) {
  Clause pair = defect->pair;
  buffer_line(out,
              INDENT "; RUN: llc < %%s -O0 -mtriple=nvptx64 -mcpu=%s "
                     "-mattr=+ptx%d -o %%t.ptx",
              pair.target->name, pair.ptx);
  if (kind != DEFECT_NOT_SELECTABLE)
    buffer_line(out, INDENT "; RUN: ptxas -c -arch=%s %%t.ptx -o %%t.o",
                survey->assembler->archs[pair.target->index]);
  PlainCall plain = plain_call(out->arena, defect->call);
  write_function_start(out, plain);
  write_call(out, defect->call, plain);
  write_function_end(out, defect->call, plain);
}

// In this test every thread makes the call at the same place. Jump threading
// duplicates the call for each side of the first branch, unless it is
// convergent.
static void write_divergence(Buffer *out, const Call *call) {
  PlainCall plain = plain_call(out->arena, call);
  VEC_PUSH(out->arena, &plain.inputs, "i1 %divergent");
  buffer_line(out,
              INDENT
              "; RUN: opt < %%s -passes=jump-threading -S | FileCheck %%s\n" //
              INDENT "; CHECK: call {{.*}}@%s\n"                             //
              INDENT "; CHECK-NOT: call {{.*}}@%s\n"                         //
              INDENT "declare void @other()",
              call->record->name, call->record->name);
  write_function_start(out, plain);
  buffer_puts(out, INDENT "  br i1 %divergent, label %before, label %all\n" //
              INDENT "before:\n"                                            //
              INDENT "  call void @other()\n"                               //
              INDENT "  br label %all\n"                                    //
              INDENT "all:\n");
  write_call(out, call, plain);
  buffer_puts(out, INDENT "  br i1 %divergent, label %after, label %end\n" //
              INDENT "after:\n"                                            //
              INDENT "  call void @other()\n"                              //
              INDENT "  br label %end\n"                                   //
              INDENT "end:\n");
  write_function_end(out, call, plain);
}

void write_defect(Buffer *out, const LlvmSurvey *survey, DefectKind kind,
                  const Defect *defect) {
  buffer_line(out, "%s: %s [%s]", defect->call->record->name,
              headline(out->arena, kind, defect), defect_name(kind));
  if (kind == DEFECT_NOT_CONVERGENT)
    write_divergence(out, defect->call);
  else
    write_compilation(out, survey, kind, defect);
}
