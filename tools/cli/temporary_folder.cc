#include "tools/cli/temporary_folder.h"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <set>
#include <string>
#include <system_error>
#include <thread>

#include "tools/cli/terminal.h"

namespace hydrastore::cli {
namespace {

std::mutex folders_mutex;
// Never destroyed, because a signal may come while the program exits.
auto& live_folders = *new std::set<std::filesystem::path>;
auto& signalled = *new std::stop_source;
std::atomic<bool> stops_by_itself = false;

void Remove(const std::filesystem::path& folder) {
  // After a signal the other threads still run, and may add files meanwhile.
  constexpr int kAttempts = 10;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    std::error_code error;
    std::filesystem::remove_all(folder, error);
    if (!error) return;
  }
}

void Mask(int how, int signal) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, signal);
  pthread_sigmask(how, &signals, nullptr);
}

void CleanUpAfterFirstOf(sigset_t signals) {
  int signal = 0;
  do {
    sigwait(&signals, &signal);
  } while (stops_by_itself && signalled.request_stop());
  // Held to the end, so that the main thread reports no errors about the vanished files.
  const std::lock_guard lock(folders_mutex);
  for (const auto& folder : live_folders) Remove(folder);
  ClearProgress();
  Mask(SIG_UNBLOCK, signal);
  std::raise(signal);
}

}  // namespace

TemporaryFolder::TemporaryFolder(const std::filesystem::path& prefix) {
  const std::lock_guard lock(folders_mutex);
  std::string name = prefix.string() + "XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot write in " + prefix.parent_path().string());
  }
  path_ = name;
  live_folders.insert(path_);
}

TemporaryFolder::~TemporaryFolder() {
  const std::lock_guard lock(folders_mutex);
  Remove(path_);
  live_folders.erase(path_);
}

CleanUpOnSignals::CleanUpOnSignals() {
  // A write to a closed pipe then fails like any other, and the stack unwinds before the signal.
  Mask(SIG_BLOCK, SIGPIPE);

  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&signals, signal);  // nohup must keep working.
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread(CleanUpAfterFirstOf, signals).detach();
}

CleanUpOnSignals::~CleanUpOnSignals() { Mask(SIG_UNBLOCK, SIGPIPE); }

std::stop_token StopOnSignal() {
  stops_by_itself = true;
  return signalled.get_token();
}

}  // namespace hydrastore::cli
