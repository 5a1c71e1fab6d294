#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hydrastore/result.h"
#include "hydrastore/write.h"
#include "tools/formats/observer.h"

// Readers of the kinds of file that docs/cli.md describes. Each stops at the first row that
// is malformed, or that its sink refuses, with a std::runtime_error: "file:line: cause".
namespace hydrastore::formats {

// The text that a sink is given is valid during the call only.
using FactSink = std::function<Result<>(const Fact& fact)>;
using NameSink = std::function<Result<>(std::string_view id, std::string_view name)>;
using VectorSink = std::function<Result<>(std::string_view id, std::span<const float> values)>;

struct Link {
  std::string source;
  std::string target;

  bool operator==(const Link&) const = default;
};

void ReadFacts(const std::string& path, const FactSink& sink, const Observer& observer = {});
void ReadNames(const std::string& path, const NameSink& sink, const Observer& observer = {});
void ReadNameVectors(const std::string& path, const VectorSink& sink,
                     const Observer& observer = {});
std::vector<Link> ReadLinks(const std::string& path, const Observer& observer = {});

}  // namespace hydrastore::formats
