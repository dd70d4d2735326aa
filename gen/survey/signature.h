// Reads the types and the properties of a record, which are text.
#ifndef PTXSPEC_SURVEY_SIGNATURE_H
#define PTXSPEC_SURVEY_SIGNATURE_H

#include "llvm/records.h"

// The type that a spec would give this IR type: a pointer, a register or a
// vector of registers. Returns false if there is none.
bool type_of_ir(Arena *arena, const Isa *isa, const char *text, Type *type);

// The IR types with which an overloaded type is tried. Any other type is its
// own only choice.
Strings overload_choices(Arena *arena, const Isa *isa, const char *text);

// A property such as "Range<ArgIndex<1>, 0, 4>", split into its parts.
typedef struct RecordProperty {
  const char *name;
  PropertyPlace place;
  uint32_t parameter;
  const char *details; // "0, 4". NULL if there are none.
} RecordProperty;

RecordProperty record_property(Arena *arena, const char *text);
// Finds the record's property with that name and place. The result's name is
// NULL if there is none.
RecordProperty record_find_property(Arena *arena, const Record *record,
                                    RecordProperty wanted);

// The values that a Range gives the result or the parameter, or NULL.
const IntegerSet *record_range(Arena *arena, const Record *record,
                               PropertyPlace place, uint32_t parameter);
// The string in `ArgName<"x">` or the like, or NULL. `details` may be NULL.
const char *property_string(Arena *arena, const char *details,
                            const char *class_name);

#endif
