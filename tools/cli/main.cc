#include <exception>
#include <new>

#include "tools/cli/command_line.h"
#include "tools/cli/temporary_folder.h"
#include "tools/cli/terminal.h"

int main(int argc, char** argv) {
  namespace cli = hydrastore::cli;
  try {
    const cli::CleanUpOnSignals clean_up;
    return static_cast<int>(cli::RunCommandLine(argc, argv));
  } catch (const std::bad_alloc&) {
    cli::Say("out of memory");
  } catch (const std::exception& error) {
    cli::Say(error.what());
  }
  return static_cast<int>(cli::ExitStatus::kFailed);
}
