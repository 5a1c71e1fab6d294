#pragma once

#include <rocksdb/env.h>

#include <atomic>
#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "store/rocks.h"

namespace hydrastore::test {

// While this lives, new stores are on a disk that can fill up, or lose what was not synced.
class FaultyEnv : public rocksdb::EnvWrapper {
 public:
  FaultyEnv() : EnvWrapper(Env::Default()) { store::EnvForNewStores() = this; }
  ~FaultyEnv() override { store::EnvForNewStores() = Env::Default(); }

  // Appends and syncs fail after so many more, the first failing append half done.
  void FillAfter(std::int64_t calls) { room_ = calls; }
  void MakeRoom() { room_ = INT64_MAX; }

  // Call once the store is closed.
  void CutPower() {
    const std::scoped_lock lock(mutex_);
    for (const auto& [name, size] : std::exchange(synced_, {})) {
      if (std::filesystem::exists(name)) std::filesystem::resize_file(name, size);
    }
  }

  rocksdb::Status NewWritableFile(const std::string& name,
                                  std::unique_ptr<rocksdb::WritableFile>* file,
                                  const rocksdb::EnvOptions& options) override {
    rocksdb::Status status = EnvWrapper::NewWritableFile(name, file, options);
    if (status.ok()) *file = std::make_unique<File>(*this, name, std::move(*file));
    return status;
  }

 private:
  class File : public rocksdb::WritableFileWrapper {
   public:
    File(FaultyEnv& env, std::string name, std::unique_ptr<rocksdb::WritableFile> file)
        : WritableFileWrapper(file.get()),
          env_(env),
          name_(std::move(name)),
          file_(std::move(file)) {
      NoteSynced();
    }

    rocksdb::Status Append(const rocksdb::Slice& data) override {
      const std::int64_t room = env_.room_--;
      if (room > 0) return Write(data);
      if (room == 0) Write({data.data(), data.size() / 2}).PermitUncheckedError();
      return rocksdb::Status::NoSpace("the disk is full");
    }
    rocksdb::Status Append(const rocksdb::Slice& data,
                           const rocksdb::DataVerificationInfo& /*info*/) override {
      return Append(data);
    }
    rocksdb::Status Sync() override {
      if (env_.room_-- <= 0) return rocksdb::Status::NoSpace("the disk is full");
      NoteSynced();
      return rocksdb::Status::OK();
    }
    rocksdb::Status Fsync() override { return Sync(); }

   private:
    rocksdb::Status Write(const rocksdb::Slice& data) {
      size_ += data.size();
      return file_->Append(data);
    }
    void NoteSynced() {
      const std::scoped_lock lock(env_.mutex_);
      env_.synced_[name_] = size_;
    }

    FaultyEnv& env_;
    std::string name_;
    std::unique_ptr<rocksdb::WritableFile> file_;
    std::atomic<std::size_t> size_ = 0;
  };

  std::atomic<std::int64_t> room_ = INT64_MAX;
  std::mutex mutex_;
  std::map<std::string, std::size_t> synced_;
};

}  // namespace hydrastore::test
