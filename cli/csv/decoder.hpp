// Bytes to UTF-8, from whichever encoding the first of them show.
#pragma once

#include <string>

#include "cli/console/streams.hpp"

namespace volley::cli {

/// Drops a byte-order mark and converts UTF-16. All else passes unchanged: names and numbers are
/// ASCII, so the code page of other text does not matter.
class Decoder {
 public:
  explicit Decoder(Source& source) : source_(source) {}

  /// Appends what has arrived, which may be nothing; false at the end.
  bool append_to(std::string& text);
  /// True if the source ended inside a UTF-16 character.
  bool is_cut_short() const { return ended_ && !pending_.empty(); }

 private:
  enum class Encoding { unknown, bytes, utf16_little, utf16_big };

  void read_more();
  void detect_encoding();
  void convert_utf16(std::string& text);

  Source& source_;
  Encoding encoding_ = Encoding::unknown;
  std::string piece_ = std::string(1 << 16, '\0');
  std::string pending_;  // read, but not yet converted
  bool ended_ = false;
};

}  // namespace volley::cli
