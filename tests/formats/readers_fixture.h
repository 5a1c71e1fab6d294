#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "tests/formats/files.h"
#include "tests/support/temp_dir.h"
#include "tools/formats/readers.h"

namespace hydrastore::test {

inline std::string Spell(TimePoint time) {
  if (!time.known()) return "?";
  return std::to_string(time.year()) + '/' + std::to_string(time.month()) + '/' +
         std::to_string(time.day());
}

class ReadersTest : public testing::Test {
 protected:
  std::string File(const std::string& text) { return WriteFile(dir_ / "in.tsv", text); }

  std::vector<std::string> Facts(const std::string& text) { return FactsIn({File(text)}); }

  std::vector<std::string> FactsIn(const std::vector<std::string>& paths) {
    std::vector<std::string> facts;
    const auto keep = [&](const Fact& fact) -> Result<> {
      std::string& spelt = facts.emplace_back(fact.head);
      spelt.append("|").append(fact.relation).append("|").append(fact.tail);
      spelt += '|' + Spell(fact.when.start) + '|' + Spell(fact.when.end);
      if (fact.tail_kind == TailKind::kLiteral) spelt += "|literal";
      return {};
    };
    formats::ReadFacts(paths, keep, dialect_, observer_);
    return facts;
  }

  std::string Failure(const std::string& text) {
    return FailureOf([&] { Facts(text); });
  }

  void Map(const char* text) { dialect_.mappings.push_back(formats::ParseMapping(text).value()); }

  void KeepBadRows() {
    observer_.on_bad_row = [this](const formats::BadRow& row) {
      bad_rows_.push_back(row.Message());
    };
  }

  TempDir dir_;
  std::vector<std::string> warnings_;
  std::vector<std::string> bad_rows_;
  formats::Dialect dialect_;
  formats::Observer observer_{
      .on_warning = [this](const std::string& text) { warnings_.push_back(text); }};
};

}  // namespace hydrastore::test
