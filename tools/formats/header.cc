#include "tools/formats/header.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include <algorithm>

namespace hydrastore::formats {
namespace {

bool Names(std::string_view cell, const Column& column) {
  std::string name(cell);
  absl::AsciiStrToLower(&name);
  std::erase_if(name, [](char c) { return c == '_' || c == '-' || c == ' '; });
  return name == column.name || std::ranges::count(column.synonyms, name) > 0;
}

void AppendToList(std::string& list, std::string_view item) {
  constexpr std::size_t kMaxListBytes = 400;
  if (list.size() < kMaxListBytes) {
    list.append(list.empty() ? "" : ", ").append(item);
  } else if (!list.ends_with("...")) {
    list.append(", ...");
  }
}

Error Invalid(std::string message) { return {ErrorCode::kInvalidArgument, std::move(message)}; }

}  // namespace

Result<Layout> FindColumns(std::span<const std::string_view> header,
                           std::span<const Column> columns) {
  Layout layout{std::vector(columns.size(), Layout::kAbsent), header.size(), ""};
  std::string found;
  for (std::size_t place = 0; place < header.size(); ++place) {
    const std::string_view cell = header[place];
    AppendToList(found, Quoted(cell));
    const auto column = std::ranges::find_if(columns, [&](auto& c) { return Names(cell, c); });
    if (column == columns.end()) {
      AppendToList(layout.ignored, Quoted(cell));
      continue;
    }
    std::size_t& known_place = layout.places[column - columns.begin()];
    if (known_place != Layout::kAbsent) {
      return Invalid(absl::StrCat("the columns ", Quoted(header[known_place]), " and ",
                                  Quoted(cell), " both mean ", Quoted(column->name),
                                  "; rename or remove one"));
    }
    known_place = place;
  }

  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (columns[i].presence == Presence::kRequired && layout.places[i] == Layout::kAbsent) {
      return Invalid(absl::StrCat("no column is named ", Quoted(columns[i].name), ": found ", found,
                                  "; ", ExpectedHeader(columns)));
    }
  }
  return layout;
}

std::string ExpectedHeader(std::span<const Column> columns) {
  std::string required;
  std::string optional;
  for (const Column& column : columns) {
    AppendToList(column.presence == Presence::kRequired ? required : optional, column.name);
  }
  return absl::StrCat("expected a header in UTF-8, separated by tabs, with the columns ", required,
                      optional.empty() ? "" : " and optionally ", optional);
}

std::string Quoted(std::string_view cell) {
  constexpr std::size_t kMaxShownBytes = 60;
  std::string shown(cell.substr(0, kMaxShownBytes));
  std::ranges::replace(shown, '\0', '?');  // An exception's message would end there.
  return absl::StrCat("\"", shown, cell.size() > kMaxShownBytes ? "...\"" : "\"");
}

}  // namespace hydrastore::formats
