// Writes the probes, which clang reads as C and nvcc as CUDA, and finds the
// probe that each of a compiler's errors is about.
#include "base/text.h"
#include "emit/c/signature.h"
#include "verify/cc/cc.h"

#include <inttypes.h>
#include <stdlib.h>

static const char prologue[] =
    "#ifdef __NVCC__\n"
    "#define KERNEL extern \"C\" __global__ void\n"
    "#else\n"
    "#define KERNEL __attribute__((nvptx_kernel)) void\n"
    "#endif\n";

int64_t probe_immediate(const Type *type) {
  return type->values ? type->values->high : 1;
}

// Each argument comes from a kernel parameter of its own, in order, so that
// instruction_fault can follow it. An immediate's is unused.
static void write_probe(Buffer *out, const Variant *variant, uint32_t index) {
  Arena *arena = out->arena;
  Signature signature = signature_of(arena, variant);
  Strings parameters = {0}, arguments = {0};
  VEC_EACH(CParameter, parameter, signature.parameters) {
    const Operand *operand = parameter.operand;
    const char *argument = text_format(arena, "a%u", parameter_index);
    parameter.name = argument;
    // A kernel's own pointers are known to be global, so this one is loaded.
    if (!operand_is_output(operand) && type_is_c_pointer(&operand->type))
      parameter.name = argument = text_format(arena, "*%s", argument);
    if (operand->type.kind == TYPE_IMMEDIATE)
      argument =
          text_format(arena, "%" PRId64, probe_immediate(&operand->type));
    VEC_PUSH(arena, &parameters, parameter_declaration(arena, &parameter));
    VEC_PUSH(arena, &arguments, argument);
  }
  if (signature.returned)
    VEC_PUSH(arena, &parameters,
             c_declaration(arena, signature.return_type, "*out"));
  buffer_line(out, "KERNEL " PROBE_PREFIX "%u(%s) { %s%s(%s); }", index,
              parameters.count ? text_join(arena, parameters, ", ") : "void",
              signature.returned ? "*out = " : "", variant->c_name,
              text_join(arena, arguments, ", "));
}

// Returns how many lines it wrote.
static size_t write_includes(Buffer *out, const char *outputs,
                             Variants variants) {
  size_t count = 0;
  const Spec *last = NULL;
  VEC_EACH(const Variant *, variant, variants) {
    if (variant->form->spec == last)
      continue;
    last = variant->form->spec;
    const char *path =
        text_format(out->arena, "%s/include/ptx/%s.h", outputs, last->name);
    // A header's name has no escapes.
    if (strchr(path, '"'))
      buffer_line(out, "#include <%s>", path);
    else
      buffer_line(out, "#include \"%s\"", path);
    count++;
  }
  return count;
}

const Probes *write_probes(Verification *verification, const char *name,
                           Variants variants, bool ends_in_error) {
  Arena *arena = verification->arena;
  Buffer text = {.arena = arena};
  size_t lines = write_includes(&text, verification->outputs, variants);
  buffer_puts(&text, prologue);
  lines += text_split(arena, prologue, '\n').count;
  VEC_EACH(const Variant *, variant, variants) {
    write_probe(&text, variant, variant_index);
  }
  if (ends_in_error)
    buffer_puts(&text, "KERNEL last(int *p) { *p = every_line_was_read; }\n");
  if (!scratch_write(verification->scratch, text_format(arena, "cc/%s", name),
                     buffer_text(&text)))
    return NULL;
  Probes *probes = NEW(arena, Probes);
  *probes = (Probes){name, variants, lines + 1};
  return probes;
}

// The message of a line that reports an error at a place in a file, or NULL.
static const char *error_message(const char *line) {
  const char *kind = strstr(line, ": ");
  if (!kind || kind == line || !strchr("0123456789)", kind[-1]))
    return NULL;
  // The kind may also be "fatal error", or nvcc's "error #20-D".
  const char *end = strstr(kind + 1, ": ");
  const char *word = strstr(kind, " error");
  return end && word && word < end ? end + 2 : NULL;
}

// clang starts a line with "FILE:LINE:", and nvcc with "FILE(LINE):".
ProbeErrors read_probe_errors(const Job *job, const Probes *probes) {
  size_t slots = probes->variants.count + 1;
  ProbeErrors errors = {.messages = NEW_ARRAY(job->arena, const char *, slots)};
  Arena lines_arena = {0};
  Strings lines = text_split(&lines_arena, job->err, '\n');
  VEC_EACH(const char *, line, lines) {
    const char *message = error_message(line);
    if (!message)
      continue;
    errors.count++;
    const char *place = line + strcspn(line, ":(");
    size_t slot = text_starts_with(line, probes->name)
                      ? strtoul(place + 1, NULL, 10) - probes->first_line
                      : slots;
    const char **first =
        slot < slots ? &errors.messages[slot] : &errors.elsewhere;
    if (!*first)
      *first = text_copy(job->arena, message, strlen(message));
  }
  arena_release(&lines_arena);
  return errors;
}

void report_broken_header(const Compiler *compiler, Row *row, const Job *job,
                          const Probes *probes) {
  Verification *verification = compiler->verification;
  row->failed += probes->variants.count;
  Diagnostic *diagnostic = report_error(
      verification->diagnostics, probes->variants.items[0]->form->span,
      "cc-header", "%s refuses a header that is used with this form",
      compiler->tool->name);
  if (diagnostic)
    add_job_output(diagnostic, job);
  verify_add_repeat(verification, diagnostic, job);
}
