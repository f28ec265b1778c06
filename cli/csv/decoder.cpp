#include "cli/csv/decoder.hpp"

#include <utility>

#include "cli/console/message.hpp"

namespace volley::cli {
namespace {

using namespace std::string_view_literals;

// What gets passed for a CSV file by mistake, by its first bytes.
constexpr std::size_t signature_bytes = 4;
constexpr std::pair<std::string_view, const char*> other_formats[] = {
    {"PK\x03\x04", "a zip archive or a workbook; save the sheet as CSV"},
    {"\xD0\xCF\x11\xE0", "a workbook; save the sheet as CSV"},
    {"\x1F\x8B", "compressed with gzip; unpack it into a pipe and give - as the file"},
    {"\xFF\xFE\0\0"sv, "in UTF-32; save it as UTF-8 or UTF-16"},
    {"\0\0\xFE\xFF"sv, "in UTF-32; save it as UTF-8 or UTF-16"},
};

void append_utf8(char32_t code, std::string& text) {
  if (code < 0x80) return text.push_back(static_cast<char>(code));
  constexpr char32_t lead_bits[] = {0, 0xC0, 0xE0, 0xF0};
  int trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text.push_back(static_cast<char>(lead_bits[trailing] | code >> (6 * trailing)));
  while (trailing-- > 0) text.push_back(static_cast<char>(0x80 | (code >> (6 * trailing) & 0x3F)));
}

bool is_high_surrogate(char32_t unit) { return (unit & 0xFC00) == 0xD800; }
bool is_low_surrogate(char32_t unit) { return (unit & 0xFC00) == 0xDC00; }

}  // namespace

bool Decoder::append_to(std::string& text) {
  if (ended_) return false;
  read_more();
  if (encoding_ == Encoding::unknown) detect_encoding();
  if (encoding_ == Encoding::bytes) {
    text += pending_;
    pending_.clear();
  } else {
    convert_utf16(text);
  }
  return true;
}

void Decoder::read_more() {
  const std::size_t count = source_.read(piece_.data(), piece_.size());
  pending_.append(piece_.data(), count);
  ended_ = count == 0;
}

void Decoder::detect_encoding() {
  while (pending_.size() < signature_bytes && !ended_) read_more();
  for (const auto& [signature, advice] : other_formats) {
    if (pending_.starts_with(signature)) throw Failure(concat(source_.name(), " is ", advice));
  }
  const auto drop = [&](std::string_view mark) {
    const bool found = pending_.starts_with(mark);
    if (found) pending_.erase(0, mark.size());
    return found;
  };
  // Without a mark, UTF-16 shows by the zero half of a first character that is ASCII.
  const bool has_one_zero = pending_.size() >= 2 && (pending_[0] == 0) != (pending_[1] == 0);
  if (drop("\xFF\xFE") || (has_one_zero && pending_[1] == 0)) {
    encoding_ = Encoding::utf16_little;
  } else if (drop("\xFE\xFF") || has_one_zero) {
    encoding_ = Encoding::utf16_big;
  } else {
    drop("\xEF\xBB\xBF");
    encoding_ = Encoding::bytes;
  }
}

void Decoder::convert_utf16(std::string& text) {
  const std::size_t high = encoding_ == Encoding::utf16_little ? 1 : 0;
  const auto unit_at = [&](std::size_t at) {
    return static_cast<char32_t>(static_cast<unsigned char>(pending_[at + high]) << 8 |
                                 static_cast<unsigned char>(pending_[at + 1 - high]));
  };
  std::size_t at = 0;
  for (; at + 2 <= pending_.size(); at += 2) {
    char32_t code = unit_at(at);
    if (is_high_surrogate(code)) {
      if (at + 4 > pending_.size()) break;
      if (is_low_surrogate(unit_at(at + 2))) {
        at += 2;
        code = 0x10000 + ((code & 0x3FF) << 10 | (unit_at(at) & 0x3FF));
      }
    }
    constexpr char32_t replacement = 0xFFFD;
    const bool is_half_a_pair = code >= 0xD800 && code < 0xE000;
    append_utf8(is_half_a_pair ? replacement : code, text);
  }
  pending_.erase(0, at);
}

}  // namespace volley::cli
