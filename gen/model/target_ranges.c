#include "model/target_ranges.h"

#include "base/text.h"

// "from PTX 6.0", "from PTX 6.0 to 6.3" or "in PTX 6.3 only".
static const char *range_text(Arena *arena, const Isa *isa,
                              const Availability *availability,
                              const Target *target) {
  PtxVersion first = availability->min_versions[target->index];
  PtxVersion last = availability_last(isa, availability, target);
  if (first == last)
    return text_format(arena, "in PTX " PTX_FORMAT " only", PTX_PARTS(last));
  const char *from =
      text_format(arena, "from PTX " PTX_FORMAT, PTX_PARTS(first));
  return last ? text_format(arena, "%s to " PTX_FORMAT, from, PTX_PARTS(last))
              : from;
}

void write_target_ranges(Buffer *out, const Isa *isa,
                         const Availability *availability,
                         const char *first_prefix, const char *prefix) {
  Arena *arena = out->arena;
  Strings ranges = {0};
  const char **range_of = NEW_ARRAY(arena, const char *, isa->targets.count);
  VEC_EACH(IsaVersion, ptx, isa->versions) {
    VEC_EACH(const Target *, target, isa->targets) {
      if (availability->min_versions[target->index] != ptx.version)
        continue;
      range_of[target->index] = range_text(arena, isa, availability, target);
      strings_add(arena, &ranges, range_of[target->index]);
    }
  }
  VEC_EACH(const char *, range, ranges) {
    Strings names = {0};
    VEC_EACH(const Target *, target, isa->targets) {
      if (text_same(range_of[target->index], range))
        VEC_PUSH(arena, &names, target->name);
    }
    buffer_printf(out, "%s%s: ", range_index ? prefix : first_prefix, range);
    buffer_list(out, names, "\n", buffer_column(out));
  }
}
