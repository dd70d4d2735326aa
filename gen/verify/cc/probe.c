// Writes the probes, which clang reads as C and the others as CUDA, and finds
// the probe that each of a compiler's errors is about.
#include "base/text.h"
#include "verify/cc/cc.h"

#include <inttypes.h>
#include <stdlib.h>

// C accepts many wrong types by converting them, so clang is made to compare
// the types explicitly.
static const char prologue[] =
    "#ifdef __cplusplus\n"
    "#define KERNEL extern \"C\" __global__ void\n"
    "#define HAS_TYPE(x, T)\n"
    "#else\n"
    "#define KERNEL __attribute__((nvptx_kernel)) void\n"
    "#define HAS_TYPE(x, T) _Static_assert(__builtin_types_compatible_p("
    "__typeof__(x), T), \"its type must be \" #T)\n"
    "#endif\n";

static bool is_passed_by_address(const Operand *operand) {
  return operand->access != ACCESS_IN || operand->type.length > 0;
}

static const char *parameter_type(Arena *arena, CValue value) {
  if (!is_passed_by_address(value.operand))
    return value.type;
  bool is_const = value.operand->access == ACCESS_IN;
  return text_format(arena, "%s%s *", is_const ? "const " : "", value.type);
}

static const char *argument_text(Arena *arena, const Wrapper *wrapper,
                                 uint32_t index, ImmediateTrial trial) {
  const Operand *operand = wrapper->values.items[index].operand;
  const Type *type = &operand->type;
  if (is_given_constant(wrapper, operand, trial))
    return text_format(arena, "%" PRId64, operand->constants->high);
  if (type->kind != TYPE_IMMEDIATE)
    return text_format(arena, "%sa%u",
                       operand->access != ACCESS_IN && !type->length ? "" : "*",
                       index);
  int64_t number = trial_value(type, trial);
  return number == INT64_MIN ? "0x8000000000000000"
                             : text_format(arena, "%" PRId64, number);
}

// See KernelPlace. Pointer arguments are loaded from memory too, since the
// compiler knows that a kernel's own pointer parameters are global. The
// parameter for an immediate is unused.
static void write_kernel(Buffer *out, const Wrapper *wrapper, size_t index,
                         ImmediateTrial trial, bool asserts_type) {
  Arena *arena = out->arena;
  Strings parameters = {0}, arguments = {0}, types = {0};
  const char *result = "void", *assignment = "";
  if (wrapper->options)
    VEC_PUSH(arena, &arguments, text_format(arena, "\"%s\"", wrapper->options));
  VEC_EACH(CValue, value, wrapper->values) {
    uint32_t length = value.operand->type.length;
    VEC_PUSH(arena, &parameters,
             length ? text_format(arena, "%s (*a%u)[%u]", value.type,
                                  value_index, length)
                    : text_format(arena, "%s *a%u", value.type, value_index));
    if (wrapper->returns_value && value_index + 1 == wrapper->values.count) {
      result = value.type;
      assignment = text_format(arena, "*a%u = ", value_index);
      continue;
    }
    VEC_PUSH(arena, &types, parameter_type(arena, value));
    VEC_PUSH(arena, &arguments,
             argument_text(arena, wrapper, value_index, trial));
  }
  const char *call = text_format(arena, "%s(%s)", wrapper->name,
                                 text_join(arena, arguments, ", "));
  buffer_printf(out, "KERNEL " KERNEL_PREFIX "%zu(%s) { %s%s; ",
                kernel_number(index, trial),
                parameters.count ? text_join(arena, parameters, ", ") : "void",
                assignment, call);
  if (asserts_type && wrapper->is_function)
    buffer_printf(out, "HAS_TYPE(%s, %s(%s)); ", wrapper->name, result,
                  types.count ? text_join(arena, types, ", ") : "void");
  else if (asserts_type && wrapper->returns_value)
    buffer_printf(out, "HAS_TYPE(%s, %s); ", call, result);
  buffer_putc(out, '}');
}

static void write_line(Buffer *out, const Wrapper *wrapper, size_t index,
                       ProbePurpose purpose) {
  if (purpose == PROBE_TO_REFUSE) {
    write_kernel(out, wrapper, index, TRIAL_ABOVE, false);
    write_kernel(out, wrapper, index, TRIAL_BETWEEN, false);
  } else {
    write_kernel(out, wrapper, index, TRIAL_ORDINARY,
                 purpose == PROBE_TO_BUILD);
  }
  for (ImmediateTrial trial = TRIAL_TOP_BIT; trial <= TRIAL_CONSTANT; trial++)
    if (purpose == PROBE_TO_BUILD && count_varied(wrapper, trial) > 0)
      write_kernel(out, wrapper, index, trial, false);
  buffer_putc(out, '\n');
}

// Returns how many lines it wrote.
static size_t write_includes(Buffer *out, const char *outputs,
                             Wrappers wrappers) {
  size_t count = 0;
  const Spec *last = NULL;
  VEC_EACH(const Wrapper *, wrapper, wrappers) {
    if (wrapper->variant->form->spec == last)
      continue;
    last = wrapper->variant->form->spec;
    const char *path =
        text_format(out->arena, "%s/include/ptx/%s.h", outputs, last->name);
    // An #include has no escape sequences, so a path with a quote goes in angle
    // brackets.
    if (strchr(path, '"'))
      buffer_line(out, "#include <%s>", path);
    else
      buffer_line(out, "#include \"%s\"", path);
    count++;
  }
  return count;
}

const ProbeFile *write_probes(Verification *verification, const char *name,
                              Wrappers wrappers, ProbePurpose purpose) {
  Arena *arena = verification->arena;
  Buffer text = {.arena = arena};
  size_t lines = write_includes(&text, verification->outputs, wrappers);
  buffer_puts(&text, prologue);
  lines += text_split(arena, prologue, '\n').count;
  VEC_EACH(const Wrapper *, wrapper, wrappers) {
    write_line(&text, wrapper, wrapper_index, purpose);
  }
  if (purpose != PROBE_TO_BUILD)
    buffer_puts(&text, "KERNEL last(int *p) { *p = every_line_was_read; }\n");
  if (!scratch_write(verification->scratch, text_format(arena, "cc/%s", name),
                     buffer_text(&text)))
    return NULL;
  ProbeFile *probes = NEW(arena, ProbeFile);
  *probes = (ProbeFile){name, wrappers, lines + 1};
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
ProbeErrors read_probe_errors(const Job *job, const ProbeFile *probes) {
  size_t slots = probes->wrappers.count + 1;
  ProbeErrors errors = {.messages = NEW_ARRAY(job->arena, const char *, slots),
                        .counts = NEW_ARRAY(job->arena, uint32_t, slots)};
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
    if (slot < slots)
      errors.counts[slot]++;
    const char **first =
        slot < slots ? &errors.messages[slot] : &errors.elsewhere;
    if (!*first)
      *first = text_copy(job->arena, message, strlen(message));
  }
  arena_release(&lines_arena);
  return errors;
}

void report_broken_header(const Compiler *compiler, ReportRow *row,
                          const Job *job, const ProbeFile *probes) {
  Verification *verification = compiler->verification;
  row->failed += probes->wrappers.count;
  Diagnostic *diagnostic = report_error(
      verification->diagnostics, probes->wrappers.items[0]->variant->form->span,
      "cc-header", "%s refuses a header that is used with this form",
      compiler->tool->name);
  if (diagnostic)
    add_job_output(diagnostic, job);
  verify_add_repeat(verification, diagnostic, job);
}
