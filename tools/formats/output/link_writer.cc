#include "tools/formats/output/link_writer.h"

#define XXH_INLINE_ALL
#include <serd/serd.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>
#include <utility>
#include <vector>

#include "tools/formats/message.h"
#include "tools/formats/output/iri.h"

namespace hydrastore::formats {
namespace {

class LinkTable final : public LinkWriter {
 public:
  LinkTable(RowFormat format, TextSink sink)
      : rows_(format,
              {"source", "target", "rank", "confidence", "accepted", "source_name", "target_name"},
              std::move(sink)) {}

  void Write(const Alignment& source, const Match& target, std::size_t rank) override {
    rows_.Write(
        {source.id, target.id, rank, target.confidence, target.accepted, source.name, target.name});
  }
  void Finish() override { rows_.Finish(); }
  [[nodiscard]] std::uint64_t altered() const override { return rows_.altered(); }

 private:
  RowWriter rows_;
};

// SSSOM wants CURIEs, and their prefixes before them, so the links wait until all are known.
class Sssom final : public LinkWriter {
 public:
  Sssom(const Bases& bases, TextSink sink)
      : bases_{ToIri("", bases.source), ToIri("", bases.target)}, sink_(std::move(sink)) {}

  void Write(const Alignment& source, const Match& target, std::size_t /*rank*/) override {
    links_.push_back({Note(source.id, source.name, bases_.source),
                      Note(target.id, target.name, bases_.target), target.confidence,
                      target.judged});
  }

  void Finish() override {
    std::string curie_map;
    for (const auto& [site, space] : spaces_) {
      if (prefixes_.contains(space)) continue;
      const std::string& prefix = prefixes_[space] = space == bases_.source ? "source"
                                                     : space == bases_.target
                                                         ? "target"
                                                         : Cat("ns", prefixes_.size() + 1);
      curie_map += Cat("#  ", prefix, ": \"", space, "\"\n");
    }
    sink_(Cat(curie_map.empty() ? "" : "#curie_map:\n", curie_map,
              "#mapping_set_id: https://w3id.org/sssom/mappings/hydrastore-", hash_, '\n',
              "#license: https://w3id.org/sssom/license/unspecified\n",
              "#mapping_tool: hydrastore\n"));
    RowWriter rows(RowFormat::kQuotedTsv,
                   {"subject_id", "subject_label", "predicate_id", "object_id", "object_label",
                    "mapping_justification", "confidence"},
                   sink_);
    for (const auto& [source, target, confidence, judged] : links_) {
      rows.Write({Curie(source), source.name, "skos:exactMatch", Curie(target), target.name,
                  judged ? "semapv:ManualMappingCuration" : "semapv:CompositeMatching",
                  confidence});
    }
    rows.Finish();
  }

 private:
  struct Entity {
    std::string iri;
    std::string name;
    const std::string* space;  // The start that it shares with the other IRIs of its site.
  };
  struct Link {
    Entity source;
    Entity target;
    double confidence;
    bool judged;
  };

  Entity Note(std::string_view id, std::string name, const std::string& base) {
    std::ranges::replace_if(name, [](char c) { return c == '\n' || c == '\r' || c == '\0'; }, ' ');
    std::string iri = ToIri(id, base);
    hash_ = XXH3_64bits_withSeed(iri.data(), iri.size(), hash_);
    if (!IsIri(id)) return {std::move(iri), std::move(name), &(spaces_[base] = base)};
    const std::size_t site_end = iri.starts_with("urn:") ? 4 : iri.find('/', iri.find("//") + 2);
    std::string& space = spaces_.try_emplace(iri.substr(0, site_end), iri).first->second;
    const std::string_view all_but_last(iri.data(), iri.size() - 1);
    space.erase(std::ranges::mismatch(space, all_but_last).in1, space.end());
    space.resize(space.find_last_of("/#:") + 1);
    return {std::move(iri), std::move(name), &space};
  }

  [[nodiscard]] std::string Curie(const Entity& entity) const {
    return Cat(prefixes_.at(*entity.space), ':', entity.iri.substr(entity.space->size()));
  }

  Bases bases_;
  TextSink sink_;
  std::vector<Link> links_;
  std::uint64_t hash_ = 0;                       // Of the links, to name their set.
  std::map<std::string, std::string> spaces_;    // By site, or by base.
  std::map<std::string, std::string> prefixes_;  // By space.
};

class SameAs final : public LinkWriter {
 public:
  SameAs(Bases bases, TextSink sink) : bases_(std::move(bases)), sink_(std::move(sink)) {}

  void Write(const Alignment& source, const Match& target, std::size_t /*rank*/) override {
    constexpr char kLabel[] = "http://www.w3.org/2000/01/rdf-schema#label";
    const std::string from = ToIri(source.id, bases_.source);
    const std::string to = ToIri(target.id, bases_.target);
    Add(from, "http://www.w3.org/2002/07/owl#sameAs", SERD_URI, to);
    if (!source.name.empty()) Add(from, kLabel, SERD_LITERAL, source.name);
    if (!target.name.empty()) Add(to, kLabel, SERD_LITERAL, target.name);
    sink_(std::exchange(text_, ""));
  }
  void Finish() override {}

 private:
  static SerdNode Node(SerdType type, std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size(), text.size(), 0, type};
  }

  static std::size_t Keep(const void* bytes, std::size_t size, void* text) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
    return size;
  }

  void Add(const std::string& subject, const char* predicate, SerdType type,
           const std::string& object) {
    const std::array nodes = {Node(SERD_URI, subject), Node(SERD_URI, predicate),
                              Node(type, object)};
    if (serd_writer_write_statement(writer_.get(), 0, nullptr, &nodes[0], &nodes[1], &nodes[2],
                                    nullptr, nullptr) != SERD_SUCCESS) {
      throw std::runtime_error(Cat("cannot write ", Quoted(subject), " as N-Triples"));
    }
  }

  Bases bases_;
  TextSink sink_;
  std::string text_;
  std::unique_ptr<SerdEnv, decltype(&serd_env_free)> names_{serd_env_new(nullptr), serd_env_free};
  std::unique_ptr<SerdWriter, decltype(&serd_writer_free)> writer_{
      serd_writer_new(SERD_NTRIPLES, SerdStyle{}, names_.get(), nullptr, Keep, &text_),
      serd_writer_free};
};

}  // namespace

std::unique_ptr<LinkWriter> WriteLinkTable(RowFormat format, TextSink sink) {
  return std::make_unique<LinkTable>(format, std::move(sink));
}

std::unique_ptr<LinkWriter> WriteSssom(const Bases& bases, TextSink sink) {
  return std::make_unique<Sssom>(bases, std::move(sink));
}

std::unique_ptr<LinkWriter> WriteSameAs(Bases bases, TextSink sink) {
  return std::make_unique<SameAs>(std::move(bases), std::move(sink));
}

}  // namespace hydrastore::formats
