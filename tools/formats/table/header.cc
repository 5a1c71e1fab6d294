#include "tools/formats/table/header.h"

#include <algorithm>
#include <utility>

#include "tools/formats/message.h"
#include "tools/formats/text/ascii.h"

namespace hydrastore::formats {
namespace {

std::string Plain(std::string_view name) {
  std::string plain = Lower(name);
  std::erase_if(plain, [](char c) { return Contains("_-. ", c); });
  return plain;
}

bool Names(const std::string& plain, const Column& column, bool last_resorts) {
  return plain == Plain(column.name) || std::ranges::count(column.synonyms, plain) > 0 ||
         (last_resorts && std::ranges::count(column.last_resorts, plain) > 0);
}

std::string List(const Header& header) {
  std::string list;
  for (const std::string& cell : header) AppendToList(list, Quoted(cell));
  return list;
}

const Assignment* Find(const Mapping& mapping, std::string_view column) {
  const auto found = std::ranges::find(mapping, column, &Assignment::column);
  return found == mapping.end() ? nullptr : &*found;
}

// Makes the layout of one mapping, which may be empty.
class Binder {
 public:
  Binder(const Header& header, Columns columns, const Mapping& mapping)
      : header_(header), columns_(columns), mapping_(mapping), layout_(columns.size()) {
    for (const std::string& cell : header) plain_.push_back(Plain(cell));
  }

  Result<Layout> Bind(bool seeks_optional, bool last_resorts) && {
    for (std::size_t at = 0; at < columns_.size(); ++at) {
      const Assignment* given = Find(mapping_, columns_[at].name);
      const Result<> placed = given != nullptr ? Assign(*given, layout_[at]) : Result<>();
      if (!placed.ok()) return placed.error();
    }
    for (std::size_t at = 0; at < columns_.size(); ++at) {
      const Column& column = columns_[at];
      const auto is_mapped = [&](std::string_view name) { return Find(mapping_, name) != nullptr; };
      if (is_mapped(column.name) || std::ranges::any_of(column.rivals, is_mapped)) continue;
      if (!seeks_optional && column.presence == Presence::kOptional) continue;
      const Result<> placed = Seek(column, last_resorts, layout_[at]);
      if (!placed.ok()) return placed.error();
    }
    for (std::size_t at = 0; at < columns_.size(); ++at) {
      const Column& column = columns_[at];
      if (column.presence == Presence::kOptional || Has(column.name) || Has(column.stand_in))
        continue;
      const Assignment* other = Find(mapping_, column.named_after);
      if (other != nullptr) layout_[at].constant = NameOf(*other);
      if (layout_[at].constant.empty()) {
        return Invalid("no column is named ", Quoted(column.name), ": ",
                       MappingAdvice(header_, columns_));
      }
    }
    return std::move(layout_);
  }

 private:
  [[nodiscard]] bool Has(std::string_view name) const {
    const auto column = std::ranges::find(columns_, name, &Column::name);
    if (column == columns_.end()) return false;
    const Place& place = layout_[column - columns_.begin()];
    return place.index != Place::kAbsent || !place.constant.empty();
  }

  // Empty for a column that has only its number.
  [[nodiscard]] std::string NameOf(const Assignment& given) const {
    if (given.is_constant || !IsNumber(given.source)) return given.source;
    const auto column = std::ranges::find(columns_, given.column, &Column::name);
    const std::size_t index = layout_[column - columns_.begin()].index;
    return header_[index] == Cat(index + 1) ? "" : header_[index];
  }

  Result<> Assign(const Assignment& given, Place& place) const {
    const std::string& name = given.source;
    if (given.is_constant) {
      place.constant = name;
      return {};
    }
    const bool is_exact = std::ranges::count(header_, name) > 0;
    const Header& names = is_exact ? header_ : plain_;
    const std::string wanted = is_exact ? name : Plain(name);
    if (std::ranges::count(names, wanted) > 1) {
      return Invalid("several columns are named ", Quoted(name), "; give the number of one");
    }
    place.index = std::ranges::find(names, wanted) - names.begin();
    if (place.index == names.size() && IsNumber(name) && name.size() < 7) {
      place.index = std::stoul(name) - 1;
    }
    if (place.index < names.size()) return {};
    return Invalid("no column is named ", Quoted(name), ": found ", List(header_),
                   "; a constant needs quotes that the shell leaves, as in --columns '",
                   given.column, "=\"", name, "\"'");
  }

  Result<> Seek(const Column& column, bool last_resorts, Place& place) const {
    for (std::size_t index = 0; index < header_.size(); ++index) {
      if (!Names(plain_[index], column, last_resorts)) continue;
      if (std::ranges::count(layout_, index, &Place::index) > 0) continue;
      if (place.index != Place::kAbsent) {
        return Invalid("the columns ", Quoted(header_[place.index]), " and ",
                       Quoted(header_[index]), " both mean ", Quoted(column.name),
                       "; choose one with --columns ", column.name, '=', header_[index]);
      }
      place.index = index;
    }
    return {};
  }

  const Header& header_;
  Header plain_;
  Columns columns_;
  const Mapping& mapping_;
  Layout layout_;
};

std::string WarnOfIgnored(const Header& header, Columns columns,
                          std::span<const std::size_t> unread) {
  std::string ignored;
  for (const std::size_t index : unread) AppendToList(ignored, Quoted(header[index]));
  if (ignored.empty()) return "";
  std::string known;
  for (const Column& column : columns) AppendToList(known, column.name);
  return Cat("ignoring unknown columns: ", ignored, "; --columns can map them to ", known);
}

std::string WarnOfUnasked(const Header& header, Columns columns, const Layout& layout,
                          const Mapping& mapping) {
  for (std::size_t at = 0; at < columns.size(); ++at) {
    const auto& [name, index] = std::pair(columns[at].name, layout[at].index);
    if (columns[at].presence == Presence::kOptional && index != Place::kAbsent &&
        Find(mapping, name) == nullptr) {
      return Cat("also reading the columns that have usual names, such as ", Quoted(header[index]),
                 "; ", name, "=\"\" in --columns leaves that one out");
    }
  }
  return "";
}

}  // namespace

Result<Binding> Bind(const Header& header, Columns columns, std::span<const Mapping> mappings) {
  const Mapping none;
  const bool is_mapped = !mappings.empty();
  if (!is_mapped) mappings = {&none, 1};
  // Of several facts in a row, none can be assumed to have the row's dates.
  const bool seeks_optional = mappings.size() == 1;
  Binding binding;
  for (const Mapping& mapping : mappings) {
    Result<Layout> layout = Binder(header, columns, mapping).Bind(seeks_optional, false);
    if (!layout.ok()) {
      Result<Layout> second = Binder(header, columns, mapping).Bind(seeks_optional, true);
      if (!second.ok()) return layout.error();
      layout = std::move(second);
    }
    binding.layouts.push_back(std::move(layout).value());
  }
  for (std::size_t index = 0; index < header.size(); ++index) {
    const auto reads = [&](const Layout& layout) {
      return std::ranges::count(layout, index, &Place::index) > 0;
    };
    if (std::ranges::none_of(binding.layouts, reads)) binding.unread.push_back(index);
  }
  binding.warnings = {
      is_mapped ? WarnOfUnasked(header, columns, binding.layouts[0], mappings[0]) : "",
      WarnOfIgnored(header, columns, binding.unread)};
  std::erase(binding.warnings, "");
  return binding;
}

bool HasKnownNames(const Header& row, Columns columns) {
  const auto count = [&](bool last_resorts) {
    return std::ranges::count_if(row, [&](const std::string& cell) {
      const std::string plain = Plain(cell);
      return plain.size() > 1 && std::ranges::any_of(columns, [&](auto& column) {
               return Names(plain, column, last_resorts);
             });
    });
  };
  return count(false) > 0 || count(true) > 1;
}

bool Fits(const Mapping& mapping, Columns columns) {
  return std::ranges::all_of(mapping, [&](const Assignment& given) {
    return std::ranges::count(columns, given.column, &Column::name) > 0;
  });
}

std::string MappingAdvice(const Header& header, Columns columns) {
  std::string by_name;
  std::string by_number;
  std::string optional;
  int count = 0;
  for (const Column& column : columns) {
    if (column.presence == Presence::kOptional) {
      AppendToList(optional, column.name);
      continue;
    }
    const char* comma = count++ == 0 ? "" : ",";
    by_name += Cat(comma, column.name, "=NAME");
    by_number += Cat(comma, column.name, '=', count);
  }
  return Cat("found ", List(header), "; say which is which with --columns ", by_name,
             " or, if there is no header, --columns ", by_number,
             optional.empty() ? "" : Cat(" (optional: ", optional, ')'));
}

}  // namespace hydrastore::formats
