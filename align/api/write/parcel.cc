#include "align/api/write/parcel.h"

#include <cerrno>
#include <fstream>
#include <system_error>
#include <type_traits>
#include <utility>

#include "store/failure.h"
#include "store/tokens.h"

namespace hydrastore::api {
namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t kVersion = 4;  // Raise it with any change to what request.h holds.

// Writes values or reads them, by the same calls, so that each type lists its members once.
class Archive {
 public:
  Archive(const fs::path& file, std::ios::openmode mode)
      : stream_(file, mode | std::ios::binary), reading_(mode == std::ios::in) {
    if (!stream_) throw std::system_error(errno, std::generic_category(), file.string());
    if (reading_) left_ = fs::file_size(file);
    std::uint32_t version = kVersion;
    Pass(version);
    Require(version == kVersion);
  }

  void operator()(auto&... values) { (Pass(values), ...); }

  void Finish() {
    const std::uint64_t expected = sum_;
    std::uint64_t stored = expected;
    Pass(stored);
    Require(stored == expected);
    stream_.close();
    if (!stream_)
      throw std::system_error(errno, std::generic_category(), "cannot write to the store's inbox");
  }

 private:
  static void Require(bool holds) {
    if (holds) return;
    throw store::Failure(
        ErrorCode::kDamaged,
        "a file in the store's inbox is damaged, or of another version of hydrastore");
  }

  void PassBytes(void* data, std::size_t size) {
    auto* bytes = static_cast<char*>(data);
    const auto count = static_cast<std::streamsize>(size);
    reading_ ? Require(stream_.read(bytes, count).good()) : void(stream_.write(bytes, count));
    left_ -= size;
    sum_ = 31 * sum_ + store::StableHash({bytes, size});
  }

  std::size_t PassSize(std::size_t size) {
    Pass(size);
    Require(!reading_ || size <= left_);
    return size;
  }

  template <typename Value>
    requires std::is_trivially_copyable_v<Value>
  void Pass(Value& value) {
    PassBytes(&value, sizeof value);
  }

  void Pass(std::string& text) {
    text.resize(PassSize(text.size()));
    PassBytes(text.data(), text.size());
  }

  template <typename Item>
  void Pass(std::vector<Item>& items) {
    items.resize(PassSize(items.size()));
    if constexpr (std::is_trivially_copyable_v<Item>) {
      PassBytes(items.data(), items.size() * sizeof(Item));
    } else {
      for (Item& item : items) Pass(item);
    }
  }

  // A set or a map goes as a list.
  template <typename Item, typename Container>
  void PassAsList(Container& container) {
    std::vector<Item> items(std::make_move_iterator(container.begin()),
                            std::make_move_iterator(container.end()));
    Pass(items);
    if (reading_)
      container.insert(std::make_move_iterator(items.begin()),
                       std::make_move_iterator(items.end()));
  }

  void Pass(store::Dictionary& texts) {
    const std::size_t size = PassSize(texts.size());
    for (std::uint32_t number = 0; number < size; ++number) {
      std::string text = reading_ ? "" : texts[number];
      Pass(text);
      if (reading_) texts.Intern(text);
    }
  }

  // In blocks, up to an empty one.
  void Pass(decltype(store::Draft::facts)& facts) {
    constexpr std::size_t kBlockLength = 4096;
    std::vector<store::Draft::Fact> block;
    if (!reading_) {
      std::move(facts).Drain([&](const store::Draft::Fact& fact) {
        block.push_back(fact);
        if (block.size() < kBlockLength) return;
        Pass(block);
        block.clear();
      });
    }
    for (Pass(block); !block.empty(); Pass(block)) {
      for (const store::Draft::Fact& fact : std::exchange(block, {})) {
        if (reading_) facts.Push(fact);  // NOLINT(bugprone-use-after-move): only writing drains it.
      }
    }
  }

  using NameVector = std::pair<std::uint32_t, std::vector<float>>;
  template <typename First, typename Second>
  void Pass(std::pair<First, Second>& it) {
    (*this)(it.first, it.second);
  }
  void Pass(store::Draft::Name& it) { (*this)(it.entity, it.text); }
  void Pass(store::Draft& it) {
    (*this)(it.ids, it.relations, it.facts, it.names);
    PassAsList<NameVector>(it.name_vectors);
  }
  void Pass(WriteRequest& it) {
    (*this)(it.graph, it.force, it.edit.added, it.edit.retracted, it.edit.replaces,
            it.edit.removes_all);
    PassAsList<std::string>(it.edit.removed);
  }
  void Pass(StoredJudgement& it) {
    (*this)(it.source, it.target, it.verdict, it.author, it.time, it.basis);
  }
  void Pass(JudgeRequest& it) { (*this)(it.source_graph, it.target_graph, it.judgements); }
  void Pass(SettingsRequest& it) { (*this)(it.graph, it.change); }
  void Pass(ModelUsage& it) { (*this)(it.model, it.calls, it.tokens, it.problem); }
  void Pass(store::ModelReply& it) { (*this)(it.picks, it.tokens, it.failures); }
  void Pass(store::Opinion& it) {
    (*this)(it.offered, it.names, it.chosen, it.model, it.subject, it.tokens);
  }
  void Pass(store::Trust& it) { (*this)(it.model, it.controls, it.found, it.fooled, it.tokens); }
  void Pass(llm::Verdicts& it) { (*this)(it.graph, it.trust, it.opinions, it.replies, it.spent); }
  void Pass(llm::EmbeddedName& it) { (*this)(it.entity, it.text, it.vector); }
  void Pass(llm::EmbeddedNames& it) { (*this)(it.graph, it.names, it.spent); }
  void Pass(Error& it) { (*this)(it.code, it.message); }
  void Pass(Reply& it) {
    (*this)(it.written, it.judged.write, it.judged.repeated, it.judged.replaced, it.judged.replayed,
            it.aligned);
  }
  void Pass(Request& it) { (*this)(it.durable, it.log, it.offset, it.what); }

  template <typename... Kinds>
  void Pass(std::variant<Kinds...>& it) {
    std::size_t kind = it.index();
    Pass(kind);
    Require(kind < sizeof...(Kinds));
    if (reading_) ((kind-- == 0 ? void(it.template emplace<Kinds>()) : void()), ...);
    std::visit([this](auto& value) { Pass(value); }, it);
  }

  std::fstream stream_;
  bool reading_;
  std::uint64_t left_ = 0;  // To be read.
  std::uint64_t sum_ = 0;
};

using Outcome = std::variant<Reply, Error>;

void WriteWhole(const fs::path& file, auto value) {
  const fs::path draft = file.string() + kUnfinishedParcel;
  try {
    Archive archive(draft, std::ios::out);
    archive(value);
    archive.Finish();
    fs::rename(draft, file);
  } catch (...) {
    std::error_code ignored;
    fs::remove(draft, ignored);
    throw;
  }
}

template <typename Value>
Value ReadWhole(const fs::path& file) {
  Archive archive(file, std::ios::in);
  Value value;
  archive(value);
  archive.Finish();
  return value;
}

}  // namespace

void WriteParcel(const fs::path& file, Request&& request) { WriteWhole(file, std::move(request)); }

void WriteParcel(const fs::path& file, Result<Reply> reply) {
  WriteWhole(file, reply.ok() ? Outcome(std::move(reply).value()) : Outcome(reply.error()));
}

Request ReadRequest(const fs::path& file) { return ReadWhole<Request>(file); }

Result<Reply> ReadReply(const fs::path& file) {
  return std::visit([](auto value) { return Result<Reply>(std::move(value)); },
                    ReadWhole<Outcome>(file));
}

}  // namespace hydrastore::api
