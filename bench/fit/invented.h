#pragma once

#include "bench/fit/job.h"

namespace hydrastore::bench {

// Two accounts of who held some offices, with or without names, of any size and overlap. Where
// there are names, some are spelt in two ways, and some that look alike are of different things.
Job InventJob(unsigned seed);

}  // namespace hydrastore::bench
