// Prints a scan as JSON, with one instruction on each line.
#include "scan/scan.h"

#include "base/json.h"
#include "base/text.h"
#include "model/spellings.h"

static json_t *intrinsics_json(Arena *arena, const Variant *variant) {
  Strings names = {0};
  Bindings bindings =
      variant ? variant_all_bindings(arena, variant) : (Bindings){0};
  VEC_EACH(const Binding *, binding, bindings) {
    strings_add(arena, &names, binding->intrinsic->name);
  }
  return json_of_strings(names);
}

static json_t *instruction_json(Arena *arena,
                                const ScannedInstruction *instruction,
                                const LlvmRelease *llvm) {
  static const char *const supports[] = {[SUPPORT_INTRINSIC] = "intrinsic",
                                         [SUPPORT_IR] = "ir",
                                         [SUPPORT_PROPOSED] = "proposed",
                                         [SUPPORT_NONE] = "none"};
  const Variant *variant =
      instruction->status == SCAN_INCOMPLETE ? NULL : instruction->variant;
  json_t *json =
      json_pack("{so sI so ss ss? so}", "file",
                json_of_text(arena, instruction->span.source->path), "line",
                (json_int_t)span_line(instruction->span), "text",
                json_of_text(arena, instruction->text), "status",
                scan_status_name(instruction->status), "c",
                variant && variant->has_wrapper ? variant->c_name : NULL,
                "intrinsics", intrinsics_json(arena, variant));
  if (instruction->reason)
    json_object_set_new(json, "reason",
                        json_of_text(arena, instruction->reason));
  if (variant && instruction->is_inline_asm)
    json_object_set_new(
        json, "llvm",
        json_string(supports[scan_llvm_support(arena, variant, llvm).kind]));
  return json;
}

// An illegal instruction is legal on no target, and lost text may hold one.
static json_t *targets_json(const Scan *scan) {
  json_t *targets = json_object();
  const Availability *all = scan_availability(scan);
  VEC_EACH(const Target *, target, scan->isa->targets) {
    PtxVersion minimum = all->min_versions[target->index];
    if (minimum && scan->counts[SCAN_ILLEGAL] == 0 && !scan->has_lost_text)
      json_object_set_new(targets, target->name,
                          json_sprintf(PTX_FORMAT, PTX_PARTS(minimum)));
  }
  return targets;
}

static void write_json(FILE *stream, json_t *json) {
  json_dumpf(json, stream, 0);
  json_decref(json);
}

void scan_write_json(FILE *stream, const Scan *scan, const LlvmRelease *llvm) {
  enum { INSTRUCTIONS_PER_SCRATCH = 64 };
  Arena scratch = {0};
  fputs("{\"format\": 1, \"instructions\": [", stream);
  VEC_EACH_REF(const ScannedInstruction *, instruction, scan->instructions) {
    if (ferror(stream))
      break;
    fputs(instruction_index ? ",\n" : "\n", stream);
    write_json(stream, instruction_json(&scratch, instruction, llvm));
    if (instruction_index % INSTRUCTIONS_PER_SCRATCH == 0)
      arena_release(&scratch);
  }
  fputs("\n], \"targets\": ", stream);
  write_json(stream, targets_json(scan));
  fputs("}\n", stream);
  arena_release(&scratch);
}
