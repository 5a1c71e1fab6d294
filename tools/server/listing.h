#pragma once

#include <absl/strings/str_cat.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace hydrastore::server {

// Gathers lines of JSON into a list, up to a number of them and a size.
class Listing {
 public:
  explicit Listing(std::uint64_t limit) : room_(limit) {}

  // Throws if the list is full, which ends the query that fills it.
  void Add(std::string_view line) {
    constexpr std::size_t kMaxBytes = std::size_t{64} << 20U;
    is_cut_ = room_ == 0 || items_.size() > kMaxBytes;
    if (is_cut_) throw std::length_error("the list is full");
    --room_;
    items_.append(items_.empty() ? "" : ",").append(line.substr(0, line.find('\n')));
  }

  [[nodiscard]] bool is_cut() const { return is_cut_; }

  [[nodiscard]] std::string Json(const char* name) const {
    return absl::StrCat("{\"", name, "\":[", items_, "],\"more\":", is_cut_ ? "true" : "false",
                        "}\n");
  }

 private:
  std::uint64_t room_;
  std::string items_;
  bool is_cut_ = false;
};

}  // namespace hydrastore::server
