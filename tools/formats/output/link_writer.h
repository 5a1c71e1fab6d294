#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "hydrastore/alignment.h"
#include "tools/formats/output/row_writer.h"

namespace hydrastore::formats {

class LinkWriter {
 public:
  virtual ~LinkWriter() = default;

  virtual void Write(const Alignment& source, const Match& target, std::size_t rank) = 0;
  virtual void Finish() = 0;
  [[nodiscard]] virtual std::uint64_t altered() const { return 0; }  // As RowWriter's.
};

// RDF needs IRIs. An ID that is none goes behind the base of its graph.
struct Bases {
  std::string source;
  std::string target;
};

std::unique_ptr<LinkWriter> WriteLinkTable(RowFormat format, TextSink sink);
std::unique_ptr<LinkWriter> WriteSssom(const Bases& bases, TextSink sink);
std::unique_ptr<LinkWriter> WriteSameAs(Bases bases, TextSink sink);

}  // namespace hydrastore::formats
