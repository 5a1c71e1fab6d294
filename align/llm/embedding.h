#pragma once

#include <functional>
#include <string>

#include "align/llm/findings.h"
#include "align/llm/protocols.h"
#include "hydrastore/options.h"
#include "store/directory.h"

namespace hydrastore::llm {

// What is embedded of an entity. Empty for one that gets no vector.
std::string TextToEmbed(const store::Entity& entity);

// Embeds the names that have no vector of this model, and saves them as it goes. A name that the
// model rejects is left out. Any other failure ends it, and makes it return false. Both are saved.
bool EmbedNames(const store::View& view, EmbeddingModel& model, const Options& options,
                const std::function<void(EmbeddedNames)>& save);

}  // namespace hydrastore::llm
