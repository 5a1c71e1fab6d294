#include "hydrastore/write.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "align/api/guard.h"
#include "align/api/text.h"
#include "align/api/time_points.h"
#include "store/directory.h"
#include "store/draft.h"
#include "store/names.h"

namespace hydrastore {
namespace {

void AddNameTo(store::Draft& draft, std::string_view id, std::string_view name) {
  api::RequireId(id, "the ID");
  api::RequireText(name, "the name");
  draft.AddName(id, name);
}

void AddFactTo(store::Draft& draft, const Fact& fact) {
  const auto add = [&](std::string_view tail) {
    draft.AddFact(fact.head, fact.relation, tail, api::ToDate(fact.when.start),
                  api::ToDate(fact.when.end));
  };
  api::RequireId(fact.head, "the head");
  api::RequireText(fact.relation, "the relation");
  if (fact.tail_kind == TailKind::kEntity) {
    api::RequireId(fact.tail, "the tail");
    return add(fact.tail);
  }
  api::RequireText(fact.tail, "the literal");
  if (store::IsLabelRelation(fact.relation)) return draft.AddName(fact.head, fact.tail);
  add(store::kLiteralMark + std::string(fact.tail));
}

}  // namespace

Result<> CheckId(std::string_view id) {
  return api::Guard([&] { api::RequireId(id, "the ID"); });
}

Write::Write() = default;
Write::Write(Write&&) noexcept = default;
Write& Write::operator=(Write&&) noexcept = default;
Write::~Write() = default;

store::Edit& Write::edit() {
  if (!edit_) edit_ = std::make_unique<store::Edit>();
  return *edit_;
}

Result<> Write::AddFact(const Fact& fact) {
  return api::Guard([&] { AddFactTo(edit().added, fact); });
}

Result<> Write::RetractFact(const Fact& fact) {
  return api::Guard([&] { AddFactTo(edit().retracted, fact); });
}

Result<> Write::AddName(std::string_view id, std::string_view name) {
  return api::Guard([&] { AddNameTo(edit().added, id, name); });
}

Result<> Write::RetractName(std::string_view id, std::string_view name) {
  return api::Guard([&] { AddNameTo(edit().retracted, id, name); });
}

Result<> Write::RemoveEntity(std::string_view id) {
  return api::Guard([&] {
    api::RequireId(id, "the ID");
    edit().removed.emplace(id);
  });
}

Result<> Write::SetNameVector(std::string_view id, std::span<const float> values) {
  return api::Guard([&] {
    const auto require = [](bool holds, const std::string& cause) {
      if (!holds) throw store::Failure(ErrorCode::kInvalidArgument, "the name vector " + cause);
    };
    api::RequireId(id, "the ID");
    require(values.size() <= kMaxNameVectorSize,
            "has over " + std::to_string(kMaxNameVectorSize) + " numbers");
    require(std::ranges::all_of(values, [](float value) { return std::isfinite(value); }),
            "has a number that is not finite");
    require(std::ranges::any_of(values, [](float value) { return value != 0; }),
            "is empty, or all zeros");
    const std::size_t size = edit().added.name_vector_size();
    require(size == 0 || size == values.size(), "has " + std::to_string(values.size()) +
                                                    " numbers, and those before it have " +
                                                    std::to_string(size));
    edit().added.SetNameVector(id, values);
  });
}

}  // namespace hydrastore
