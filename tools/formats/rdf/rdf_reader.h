#pragma once

#include <span>

#include "tools/formats/document.h"
#include "tools/formats/readers.h"

namespace hydrastore::formats {

// Reads the files together, since one may hold the dates of another's triples.
void ReadRdf(std::span<const Document> documents, const FactSink& sink, const Observer& observer);

}  // namespace hydrastore::formats
