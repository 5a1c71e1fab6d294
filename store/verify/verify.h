#pragma once

#include <string>
#include <vector>

#include "store/store.h"

namespace hydrastore::store {

// What is wrong with the store, for a person. Its memory does not grow with the facts.
std::vector<std::string> Verify(const View& view);

}  // namespace hydrastore::store
