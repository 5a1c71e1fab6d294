#include "tools/formats/text/decoding.h"

#define ZLIB_CONST
#include <unicode/ucnv.h>
#include <unicode/ustring.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <new>
#include <stdexcept>
#include <utility>

#include "tools/formats/message.h"

namespace hydrastore::formats {
namespace {

class Decoder : public ByteStream {
 public:
  Decoder(Bytes source, std::string name) : source_(std::move(source)), name_(std::move(name)) {}

  std::string_view Read() final {
    for (;;) {
      if (in_.empty()) in_ = source_->Read();
      const bool at_end = in_.empty();
      const std::size_t count = Decode(in_, out_);
      if (count > 0 || at_end) return {out_.data(), count};
    }
  }

 protected:
  using Chunk = std::array<char, kChunkBytes>;

  // Takes from `in`, which is empty only at the end, and returns how much it has put into `out`.
  virtual std::size_t Decode(std::string_view& in, Chunk& out) = 0;

  [[noreturn]] void Fail(const auto&... cause) const {
    throw std::runtime_error(Cat(name_, ": ", cause...));
  }

 private:
  Bytes source_;
  std::string name_;
  std::string_view in_;
  Chunk out_;
};

class GzipDecoder final : public Decoder {
 public:
  GzipDecoder(Bytes source, const std::string& name) : Decoder(std::move(source), name) {
    constexpr int kGzipOnly = 16;
    if (inflateInit2(&stream_, MAX_WBITS + kGzipOnly) != Z_OK) throw std::bad_alloc();
  }
  ~GzipDecoder() override { inflateEnd(&stream_); }

 private:
  std::size_t Decode(std::string_view& in, Chunk& out) override {
    if (between_members_) {
      in.remove_prefix(std::min(in.find_first_not_of('\0'), in.size()));  // Padding.
      if (in.empty()) return 0;
      inflateReset(&stream_);
    }
    stream_.next_in = reinterpret_cast<const Bytef*>(in.data());
    stream_.avail_in = static_cast<uInt>(in.size());
    stream_.next_out = reinterpret_cast<Bytef*>(out.data());
    stream_.avail_out = kChunkBytes;
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status == Z_BUF_ERROR) Fail("the gzip data is cut short");
    between_members_ = status == Z_STREAM_END;
    if (status != Z_OK && !between_members_) Fail("the gzip data is corrupt");
    in.remove_prefix(in.size() - stream_.avail_in);
    return kChunkBytes - stream_.avail_out;
  }

  z_stream stream_{};
  bool between_members_ = false;
};

class ZstdDecoder final : public Decoder {
 public:
  using Decoder::Decoder;

 private:
  std::size_t Decode(std::string_view& in, Chunk& out) override {
    if (in.empty() && between_frames_) return 0;
    ZSTD_inBuffer from{in.data(), in.size(), 0};
    ZSTD_outBuffer to{out.data(), out.size(), 0};
    const std::size_t status = ZSTD_decompressStream(stream_.get(), &to, &from);
    if (ZSTD_isError(status) != 0) Fail("cannot read the zstd data: ", ZSTD_getErrorName(status));
    between_frames_ = status == 0;
    if (in.empty() && to.pos == 0 && !between_frames_) Fail("the zstd data is cut short");
    in.remove_prefix(from.pos);
    return to.pos;
  }

  std::unique_ptr<ZSTD_DStream, decltype(&ZSTD_freeDStream)> stream_{ZSTD_createDStream(),
                                                                     ZSTD_freeDStream};
  bool between_frames_ = false;
};

class CharsetDecoder final : public Decoder {
 public:
  CharsetDecoder(Bytes source, const std::string& name, std::string charset)
      : Decoder(std::move(source), name), charset_(std::move(charset)) {
    UErrorCode status = U_ZERO_ERROR;
    from_.adoptInstead(ucnv_open(charset_.c_str(), &status));
    to_.adoptInstead(ucnv_open("UTF-8", &status));
    ucnv_setToUCallBack(from_.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                        &status);
    if (U_FAILURE(status)) Fail("there is no charset named ", Quoted(charset_));
  }

 private:
  std::size_t Decode(std::string_view& in, Chunk& out) override {
    const char* next_in = in.empty() ? "" : in.data();  // ICU takes no null pointer.
    const char* const end = next_in + in.size();
    char* next_out = out.data();
    UErrorCode status = U_ZERO_ERROR;
    ucnv_convertEx(to_.getAlias(), from_.getAlias(), &next_out, out.data() + out.size(), &next_in,
                   end, pivot_.data(), &pivot_read_, &pivot_written_, pivot_.data() + pivot_.size(),
                   /*reset=*/0, /*flush=*/static_cast<UBool>(in.empty()), &status);
    if (U_FAILURE(status) && status != U_BUFFER_OVERFLOW_ERROR) {
      Fail("the text is not in the charset ", charset_);
    }
    in = {next_in, end};
    return next_out - out.data();
  }

  std::string charset_;
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 4096> pivot_{};
  UChar* pivot_read_ = pivot_.data();
  UChar* pivot_written_ = pivot_.data();
};

}  // namespace

Bytes Gunzip(Bytes source, const std::string& name) {
  return std::make_unique<GzipDecoder>(std::move(source), name);
}

Bytes Unzstd(Bytes source, const std::string& name) {
  return std::make_unique<ZstdDecoder>(std::move(source), name);
}

Bytes ToUtf8(Bytes source, const std::string& name, const std::string& charset) {
  return std::make_unique<CharsetDecoder>(std::move(source), name, charset);
}

bool IsUtf8(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, text.data(), static_cast<std::int32_t>(text.size()), &status);
  return status != U_INVALID_CHAR_FOUND;
}

}  // namespace hydrastore::formats
