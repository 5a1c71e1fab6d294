#include "tools/formats/observer.h"

#include "tools/formats/text/decoding.h"

namespace hydrastore::formats {

void Reject(const Observer& observer, BadRow row) {
  if (!IsUtf8(row.text)) row.cause = kNotUtf8;
  observer.on_bad_row(row);
}

}  // namespace hydrastore::formats
