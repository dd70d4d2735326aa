// Reads what llvm-tblgen -print-records prints. That takes a quarter of the
// time of --dump-json, but does not say where a record is defined.
#ifndef PTXSPEC_LLVM_LISTING_H
#define PTXSPEC_LLVM_LISTING_H

#include "base/vec.h"

#include <jansson.h>

// Returns the records by name, in the format of --dump-json, with only the
// given fields and "!name", "!anonymous" and "!superclasses". A record that has
// none of the fields is left out, unless it has no field at all. The fields
// must be integers, strings, records or lists of these. The caller calls
// json_decref. Returns NULL if the text is not a listing of records.
json_t *listing_read(const char *text, Strings fields);

#endif
