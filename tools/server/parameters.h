#pragma once

#include <absl/strings/str_split.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <vector>

#include "tools/formats/message.h"
#include "tools/server/exchange.h"

namespace hydrastore::server {

// A request's query. Whatever is wrong with it is a Refusal.
class Parameters {
 public:
  // `known` has the names that may occur, between commas.
  Parameters(const Fields& query, const char* known) {
    const std::vector<absl::string_view> names = absl::StrSplit(known, ", ", absl::SkipEmpty());
    for (const auto& [name, value] : query) {
      if (std::ranges::count(names, absl::string_view(name)) == 0) {
        throw BadRequest(formats::Cat("there is no parameter ", formats::Quoted(name),
                                      " here; it takes ", names.empty() ? "none" : known));
      }
      values_[name].push_back(value);
    }
  }

  [[nodiscard]] bool Has(const std::string& name) const { return values_.contains(name); }

  [[nodiscard]] const std::vector<std::string>& Texts(const std::string& name) const {
    const auto found = values_.find(name);
    if (found == values_.end() || std::ranges::count(found->second, "") > 0)
      throw BadRequest(name + " needs a value");
    return found->second;
  }

  [[nodiscard]] const std::string& Text(const std::string& name) const {
    if (Texts(name).size() > 1) throw BadRequest(name + " is given twice");
    return Texts(name).front();
  }

  [[nodiscard]] std::string TextIfAny(const std::string& name) const {
    return Has(name) ? Text(name) : "";
  }

  [[nodiscard]] std::uint64_t Number(
      const std::string& name, std::uint64_t usual, std::uint64_t least = 0,
      std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) const {
    if (!Has(name)) return usual;
    const std::string& text = Text(name);
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || number < least ||
        number > most) {
      throw BadRequest(formats::Cat(name, " must be a whole number from ", least, " to ", most));
    }
    return number;
  }

  [[nodiscard]] bool Truth(const std::string& name, bool usual) const {
    if (!Has(name)) return usual;
    if (Text(name) != "true" && Text(name) != "false")
      throw BadRequest(name + " must be true or false");
    return Text(name) == "true";
  }

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

}  // namespace hydrastore::server
