// One object a line. Its keys are the columns, and those of an inner object are "outer.inner".

#include <nlohmann/json.hpp>
#include <stdexcept>
#include <unordered_map>
#include <vector>

#include "tools/formats/table/json_string.h"
#include "tools/formats/table/records.h"
#include "tools/formats/text/ascii.h"

namespace hydrastore::formats {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kMaxKeys = 1000;
constexpr std::size_t kMaxKeyBytes = 1000;

// Takes events and not a tree, since that keeps a number as it was spelt: 1971.0300.
class JsonRecords final : public Records, public Json::json_sax_t {
 public:
  JsonRecords(const Document& document, const Observer& observer)
      : Records(document.input, observer) {
    for (const Line& line : document.sample) Parse(line.text);
    if (!header_.empty()) return;
    if (document.sample.empty())
      throw std::runtime_error(position().Text() + ": the file is empty");
    const Line& first = document.sample.front();
    Parse(first.text);
    throw std::runtime_error(Cat(position().file, ':', first.number, ": ", cause_));
  }

  bool Next() override {
    while (lines_.Next(text_)) {
      if (Trimmed(text_).empty()) continue;
      if (Parse(text_)) {
        cells_.assign(values_.begin(), values_.end());
        return true;
      }
      RejectRow(cause_);
    }
    return false;
  }

  bool null() override { return Put(""); }
  bool boolean(bool value) override { return Put(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) override { return PutNumber(Cat(value)); }
  bool number_unsigned(std::uint64_t value) override { return PutNumber(Cat(value)); }
  bool number_float(double /*value*/, const std::string& text) override { return PutNumber(text); }
  bool string(std::string& text) override { return Put(text); }
  bool binary(binary_t& /*bytes*/) override { return false; }

  bool start_object(std::size_t /*size*/) override {
    if (list_depth_ > 0) return Put("");
    if (!key_starts_.empty()) key_ += '.';
    key_starts_.push_back(key_.size());
    return key_.size() <= kMaxKeyBytes || Refuse("the objects are nested too deeply");
  }
  bool key(std::string& name) override {
    if (list_depth_ == 0) key_.replace(key_starts_.back(), std::string::npos, name);
    return true;
  }
  bool end_object() override {
    if (list_depth_ == 0) key_starts_.pop_back();
    return true;
  }

  bool start_array(std::size_t /*size*/) override {
    if (list_depth_++ == 0) {
      list_.clear();
      list_is_of_numbers_ = true;
    }
    return true;
  }
  // A list of numbers is a vector. No reader wants another, so that gets a key which says so.
  bool end_array() override {
    if (--list_depth_ > 0) return true;
    if (!list_is_of_numbers_) key_ += "[]";
    return Put(list_.empty() ? "" : Cat('[', list_, ']'));
  }

  bool parse_error(std::size_t at, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    return Refuse(Cat("the line is not valid JSON at byte ", at));
  }

 private:
  bool Parse(std::string_view line) {
    for (std::string& value : values_) value.clear();
    key_.clear();
    key_starts_.clear();
    list_depth_ = 0;
    last_index_ = SIZE_MAX;
    cause_ = "the object is empty";
    return Json::sax_parse(line, this);
  }

  bool Refuse(std::string cause) {
    cause_ = std::move(cause);
    return false;
  }

  bool PutNumber(const std::string& text) {
    if (list_depth_ == 0) return Put(text);
    list_.append(list_.empty() ? "" : ",").append(text);
    return true;
  }

  bool Put(std::string_view value) {
    if (list_depth_ > 0) {
      list_is_of_numbers_ = false;
      return true;
    }
    if (key_starts_.empty()) return Refuse("the line is not a JSON object");
    // Rows mostly have their keys in one order.
    if (++last_index_ >= header_.size() || header_[last_index_] != key_) {
      if (!indexes_.contains(key_) && !AddColumn()) return false;
      last_index_ = indexes_[key_];
    }
    std::string& cell = values_[last_index_];
    if (!cell.empty()) return Refuse(Cat("the key ", Quoted(key_), " comes twice"));
    cell = value;
    return true;
  }

  bool AddColumn() {
    if (header_.size() == kMaxKeys || key_.size() > kMaxKeyBytes) {
      return Refuse(Cat("a file may have ", kMaxKeys, " keys, of ", kMaxKeyBytes, " bytes each"));
    }
    indexes_[key_] = header_.size();
    header_.push_back(key_);
    values_.emplace_back();
    return true;
  }

  std::unordered_map<std::string, std::size_t> indexes_;
  std::vector<std::string> values_;
  std::size_t last_index_ = 0;
  std::string key_;
  std::vector<std::size_t> key_starts_;  // In key_, for each object that is open.
  std::size_t list_depth_ = 0;
  std::string list_;
  bool list_is_of_numbers_ = true;
  std::string cause_;
};

}  // namespace

std::unique_ptr<Records> OpenJsonLines(const Document& document, const Observer& observer) {
  return std::make_unique<JsonRecords>(document, observer);
}

std::string JsonString(std::string_view text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace hydrastore::formats
