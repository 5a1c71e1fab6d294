#pragma once

#include "tools/cli/commands.h"

namespace hydrastore::cli {

// Runs the command that the arguments spell, prints the help, or says what is wrong with them.
ExitStatus RunCommandLine(int argc, const char* const* argv);

}  // namespace hydrastore::cli
