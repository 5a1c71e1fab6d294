#pragma once

#include <rocksdb/env.h>
#include <rocksdb/threadpool.h>

#include <array>
#include <memory>
#include <utility>

namespace hydrastore::store {

// Gives one database a thread that flushes and one that compacts, from when it first needs them.
// RocksDB's own are the whole process's, so a store would wait for the work of every other
// database, and change the number of threads that the host has chosen.
class OwnThreads : public rocksdb::EnvWrapper {
 public:
  explicit OwnThreads(std::unique_ptr<rocksdb::Env> base) : EnvWrapper(std::move(base)) {
    for (auto& pool : pools_) pool.reset(rocksdb::NewThreadPool(0));
  }
  ~OwnThreads() override {
    for (const auto& pool : pools_) pool->WaitForJobsAndJoinAllThreads();
  }

  [[nodiscard]] const char* Name() const override { return "OwnThreads"; }

  void Schedule(void (*job)(void*), void* argument, Priority priority, void* /*tag*/,
                void (* /*if_withdrawn*/)(void*)) override {
    rocksdb::ThreadPool& pool = *pools_[priority == HIGH ? 1 : 0];
    pool.SetBackgroundThreads(1);
    pool.SubmitJob([job, argument] { job(argument); });
  }

  // A database that closes waits for the jobs that are not withdrawn, and they then end at once.
  int UnSchedule(void* /*tag*/, Priority /*priority*/) override { return 0; }

  int GetBackgroundThreads(Priority priority) override {
    return priority == HIGH || priority == LOW ? 1 : 0;
  }
  void IncBackgroundThreadsIfNeeded(int /*count*/, Priority /*priority*/) override {}

 private:
  std::array<std::unique_ptr<rocksdb::ThreadPool>, 2> pools_;
};

}  // namespace hydrastore::store
