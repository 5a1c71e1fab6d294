#include "tools/formats/rdf/parser.h"

#include <serd/serd.h>

#include <array>
#include <cstdio>
#include <utility>
#include <vector>

#include "tools/formats/observer.h"
#include "tools/formats/rdf/statements.h"
#include "tools/formats/text/ascii.h"

namespace hydrastore::formats {
namespace {

// Prefixes and repeated subjects make a statement's triples longer than its text.
constexpr std::size_t kMaxExpandedBytes = 16 * kMaxStatementBytes;

std::string_view Text(const std::uint8_t* bytes, std::size_t size) {
  return {reinterpret_cast<const char*>(bytes), size};
}
std::string_view Text(const SerdNode& node) { return Text(node.buf, node.n_bytes); }

SerdSyntax SyntaxOf(Syntax syntax) {
  if (syntax == Syntax::kTurtle) return SERD_TURTLE;
  return syntax == Syntax::kNQuads ? SERD_NQUADS : SERD_NTRIPLES;
}

// serd reads a string up to its first NUL, which a literal may hold.
std::string WithNulsEscaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) c == '\0' ? escaped += "\\u0000" : escaped += c;
  return escaped;
}

}  // namespace

class RdfParser::State {
 public:
  State(Syntax syntax, std::string blank_prefix)
      : reader_(
            serd_reader_new(SyntaxOf(syntax), this, nullptr, OnBase, OnPrefix, OnTriple, nullptr),
            serd_reader_free),
        blank_prefix_(std::move(blank_prefix)) {
    serd_reader_set_strict(reader_.get(), true);
    serd_reader_set_error_sink(reader_.get(), OnError, this);
  }

  std::span<const Triple> Parse(const std::string& statement) {
    if (Contains(statement, '\0')) return Parse(WithNulsEscaped(statement));
    count_ = 0;
    bytes_ = 0;
    error_.clear();
    const SerdStatus status = serd_reader_read_string(
        reader_.get(), reinterpret_cast<const std::uint8_t*>(statement.c_str()));
    if (status != SERD_SUCCESS) Fail("the statement is not valid RDF");
    if (!error_.empty()) throw RowError(error_);
    return std::span(triples_).first(count_);
  }

  [[nodiscard]] std::string_view directives() const { return directives_; }

 private:
  static State& Of(void* handle) { return *static_cast<State*>(handle); }

  static SerdStatus OnBase(void* handle, const SerdNode* iri) {
    Of(handle).directives_ += Cat("@base <", Text(*iri), "> .\n");
    return serd_env_set_base_uri(Of(handle).names_.get(), iri);
  }

  static SerdStatus OnPrefix(void* handle, const SerdNode* name, const SerdNode* iri) {
    Of(handle).directives_ += Cat("@prefix ", Text(*name), ": <", Text(*iri), "> .\n");
    return serd_env_set_prefix(Of(handle).names_.get(), name, iri);
  }

  static SerdStatus OnTriple(void* handle, SerdStatementFlags /*flags*/, const SerdNode* /*graph*/,
                             const SerdNode* subject, const SerdNode* predicate,
                             const SerdNode* object, const SerdNode* /*datatype*/,
                             const SerdNode* /*language*/) {
    State& self = Of(handle);
    if (self.count_ == self.triples_.size()) self.triples_.emplace_back();
    Triple& triple = self.triples_[self.count_++];
    self.Spell(*subject, triple.subject);
    self.Spell(*predicate, triple.predicate);
    self.Spell(*object, triple.object);
    triple.is_literal = object->type == SERD_LITERAL;
    if (self.bytes_ > kMaxExpandedBytes) self.Fail("the statement's triples take over 256 MiB");
    return self.error_.empty() ? SERD_SUCCESS : SERD_ERR_BAD_ARG;
  }

  static SerdStatus OnError(void* handle, const SerdError* error) {
    std::array<char, 200> message{};
    std::vsnprintf(message.data(), message.size(), error->fmt, *error->args);
    std::string_view cause = message.data();
    if (cause.ends_with('\n')) cause.remove_suffix(1);
    Of(handle).Fail(error->line > 1 ? Cat(cause, ", in line ", error->line, " of the statement")
                                    : std::string(cause));
    return SERD_SUCCESS;
  }

  void Fail(std::string cause) {
    if (error_.empty()) error_ = std::move(cause);
  }

  void Spell(const SerdNode& node, std::string& text) {
    if (node.type == SERD_BLANK) {
      text.assign(blank_prefix_).append(Text(node));
    } else if (node.type == SERD_CURIE) {
      SerdChunk prefix{};
      SerdChunk suffix{};
      if (serd_env_expand(names_.get(), &node, &prefix, &suffix) != SERD_SUCCESS) {
        return Fail(Cat("the prefix of ", Quoted(Text(node)), " is not declared"));
      }
      text.assign(Text(prefix.buf, prefix.len)).append(Text(suffix.buf, suffix.len));
    } else if (node.type == SERD_URI && !serd_uri_string_has_scheme(node.buf)) {
      Resolve(node, text);
    } else {
      text = Text(node);
    }
    bytes_ += sizeof(Triple) / 3 + text.size();
  }

  // Without a base, a relative IRI stays as it is, and <> is the file itself.
  void Resolve(const SerdNode& iri, std::string& text) const {
    if (serd_env_get_base_uri(names_.get(), nullptr)->n_bytes == 0) {
      text = iri.n_bytes == 0 ? blank_prefix_ : Text(iri);
      return;
    }
    SerdNode whole = serd_env_expand_node(names_.get(), &iri);
    text = Text(whole);
    serd_node_free(&whole);
  }

  std::unique_ptr<SerdReader, decltype(&serd_reader_free)> reader_;
  std::unique_ptr<SerdEnv, decltype(&serd_env_free)> names_{serd_env_new(nullptr), serd_env_free};
  std::string blank_prefix_;
  std::string directives_;
  std::vector<Triple> triples_;  // Their strings are used again; count_ of them are current.
  std::size_t count_ = 0;
  std::size_t bytes_ = 0;
  std::string error_;
};

RdfParser::RdfParser(Syntax syntax, std::string blank_prefix)
    : state_(std::make_unique<State>(syntax, std::move(blank_prefix))) {}
RdfParser::~RdfParser() = default;

std::span<const Triple> RdfParser::Parse(const std::string& statement) {
  return state_->Parse(statement);
}

std::string_view RdfParser::directives() const { return state_->directives(); }

}  // namespace hydrastore::formats
