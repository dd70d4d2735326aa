// Says where the scanned instructions are all legal, and which ones set that.
#include "scan/scan.h"

#include "base/text.h"
#include "model/target_ranges.h"

const char *scan_status_name(ScanStatus status) {
  static const char *const names[] = {[SCAN_LEGAL] = "legal",
                                      [SCAN_UNAVAILABLE] = "unavailable",
                                      [SCAN_ILLEGAL] = "illegal",
                                      [SCAN_INCOMPLETE] = "incomplete"};
  return names[status];
}

// An instruction that rules out a target or version which the earlier ones
// allow.
typedef struct Narrowing {
  const ScannedInstruction *instruction;
  const Availability *before;
} Narrowing;

typedef VEC(Narrowing) Narrowings;

static const Availability *narrow_by(const Isa *isa, const Availability *all,
                                     ScannedInstructions list,
                                     Narrowings *narrowings) {
  Map seen = {.arena = isa->arena};
  VEC_EACH_REF(const ScannedInstruction *, instruction, list) {
    if (!instruction->availability ||
        map_add_bytes(&seen, (const void *)&instruction->availability,
                      sizeof(const void *), instruction))
      continue;
    const Availability *before = all;
    all = availability_and(isa, all, instruction->availability);
    if (all != before)
      VEC_PUSH(isa->arena, narrowings, (Narrowing){instruction, before});
  }
  return all;
}

static const Availability *narrow(const Scan *scan, Narrowings *narrowings) {
  const Availability *all = availability_of_clause(scan->isa, (Clause){0});
  all = narrow_by(scan->isa, all, scan->instructions, narrowings);
  return narrow_by(scan->isa, all, scan->directives, narrowings);
}

const Availability *scan_availability(const Scan *scan) {
  return narrow(scan, &(Narrowings){0});
}

// Lists the instructions that limit the targets, leaving out each one whose
// limit follows from the others.
static void write_causes(Buffer *out, const Isa *isa, const Availability *all,
                         Narrowings narrowings) {
  const Availability *later = availability_of_clause(isa, (Clause){0});
  for (uint32_t i = narrowings.count; i-- > 0;) {
    Narrowing *each = &narrowings.items[i];
    if (availability_and(isa, each->before, later) == all)
      each->instruction = NULL;
    else
      later = availability_and(isa, later, each->instruction->availability);
  }
  if (narrowings.count > 0)
    buffer_line(out, "because of:");
  VEC_EACH(Narrowing, each, narrowings) {
    const ScannedInstruction *cause = each.instruction;
    if (!cause)
      continue;
    scan_write_place(out, cause, cause->text);
    buffer_line(out, "\n    needs %s",
                availability_is_empty(cause->availability)
                    ? "modifiers that no target has together"
                    : cause->availability->prose);
  }
}

void scan_write_place(Buffer *out, const ScannedInstruction *instruction,
                      const char *text) {
  enum { LONGEST = 120 };
  size_t start = out->size;
  buffer_printf(out, "  %s:%u: %.*s%s", instruction->span.source->path,
                span_line(instruction->span), LONGEST, text,
                strlen(text) > LONGEST ? "..." : "");
  // Control characters from a scanned file must not reach the terminal.
  for (char *c = out->data + start; *c; c++)
    if ((unsigned char)*c < ' ')
      *c = '?';
}

static void write_counts(Buffer *out, const Scan *scan) {
  uint32_t count = scan->instructions.count;
  buffer_printf(out, "%u instruction%s in %u file%s", count, plural(count),
                scan->file_count, plural(scan->file_count));
  const char *separator = ": ";
  for (ScanStatus status = 0; status < SCAN_STATUS_COUNT; status++) {
    if (scan->counts[status] == 0)
      continue;
    buffer_printf(out, "%s%u %s", separator, scan->counts[status],
                  scan_status_name(status));
    separator = ", ";
  }
  buffer_line(out, ".");
  if (scan->foreign_count > 0)
    buffer_line(out, "Passed over %u asm statement%s for other processors.",
                scan->foreign_count, plural(scan->foreign_count));
}

static void write_incomplete(Buffer *out, const Scan *scan) {
  if (scan->counts[SCAN_INCOMPLETE] == 0)
    return;
  buffer_line(out, "Incomplete, since the compiler fills in a part (%u):",
              scan->counts[SCAN_INCOMPLETE]);
  VEC_EACH_REF(const ScannedInstruction *, instruction, scan->instructions) {
    if (instruction->status != SCAN_INCOMPLETE)
      continue;
    scan_write_place(out, instruction, instruction->text);
    buffer_putc(out, '\n');
  }
  buffer_putc(out, '\n');
}

void scan_write_summary(Buffer *out, const Scan *scan) {
  write_incomplete(out, scan);
  write_counts(out, scan);
  uint32_t known = 0;
  VEC_EACH(ScannedInstruction, instruction, scan->instructions) {
    known += instruction.availability != NULL;
  }
  if (known == 0)
    return;
  Narrowings narrowings = {0};
  const Availability *all = narrow(scan, &narrowings);
  const char *subject = known == scan->instructions.count
                            ? "them all"
                            : "all those that were recognised";
  if (availability_is_empty(all))
    buffer_line(out, "No target allows %s,", subject);
  else
    buffer_line(out, "These targets allow %s:", subject);
  write_target_ranges(out, scan->isa, all, "  ", "  ");
  write_causes(out, scan->isa, all, narrowings);
}
