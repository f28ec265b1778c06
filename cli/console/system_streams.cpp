#include "cli/console/system_streams.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>

#if defined(_WIN32)
#include <io.h>
#else
#include <poll.h>
#include <unistd.h>
#endif

#include "cli/console/message.hpp"

namespace volley::cli {
namespace {

constexpr int standard_input = 0;
constexpr int standard_output = 1;
constexpr int standard_error = 2;

#if defined(_WIN32)
void use_binary_mode(int descriptor) { _setmode(descriptor, _O_BINARY); }
bool has_input(int /*descriptor*/, int /*milliseconds*/) { return true; }
#else
void use_binary_mode(int /*descriptor*/) {}
bool has_input(int descriptor, int milliseconds) {
  pollfd request{descriptor, POLLIN, 0};
  return poll(&request, 1, milliseconds) != 0;
}
#endif

[[noreturn]] void fail_with_errno(std::string_view action, std::string_view object) {
  const char* cause = std::strerror(errno);
  throw Failure(concat("cannot ", action, " ", object, ": ", cause));
}

void print_error(const std::string& text) { std::fwrite(text.data(), 1, text.size(), stderr); }

}  // namespace

FileSource::FileSource(const std::string& path) : name_(path == "-" ? "standard input" : path) {
  descriptor_ = path == "-" ? standard_input : open(path.c_str(), O_RDONLY);
  if (descriptor_ < 0) fail_with_errno("open", name_);
  use_binary_mode(descriptor_);
  struct stat facts {};
  if (fstat(descriptor_, &facts) == 0 && (facts.st_mode & S_IFMT) == S_IFREG) {
    size_ = static_cast<std::uint64_t>(facts.st_size);
  }
}

FileSource::~FileSource() {
  if (descriptor_ != standard_input) ::close(descriptor_);
}

std::size_t FileSource::read(char* bytes, std::size_t capacity) {
  for (;;) {
    const auto count = ::read(descriptor_, bytes, static_cast<unsigned>(capacity));
    if (count >= 0) {
      bytes_read_ += static_cast<std::uint64_t>(count);
      return static_cast<std::size_t>(count);
    }
    if (errno == EAGAIN) {
      has_input(descriptor_, -1);  // the parent left the pipe non-blocking
    } else if (errno != EINTR) {
      fail_with_errno("read", name_);
    }
  }
}

bool FileSource::would_wait() const { return !has_input(descriptor_, 0); }

std::optional<double> FileSource::share_read() const {
  if (size_ == 0) return std::nullopt;
  return std::min(1.0, static_cast<double>(bytes_read_) / static_cast<double>(size_));
}

StandardConsole::StandardConsole()
    : output_is_terminal_(isatty(standard_output) != 0),
      error_is_terminal_(isatty(standard_error) != 0) {
  use_binary_mode(standard_output);
}

void StandardConsole::write(std::string_view text) {
  if (output_is_terminal_) erase_progress();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    fail_with_errno("write", "the output");
  }
}

void StandardConsole::note(std::string_view line) {
  erase_progress();
  print_error(concat("volley: ", line, "\n"));
}

void StandardConsole::progress(std::string_view line) {
  if (!error_is_terminal_) return;
  const auto now = std::chrono::steady_clock::now();
  if (progress_width_ > 0 && now - last_progress_ < std::chrono::milliseconds(100)) return;
  last_progress_ = now;
  progress_width_ = std::max(progress_width_, line.size());
  print_error(concat("\r", line, std::string(progress_width_ - line.size(), ' ')));
}

void StandardConsole::close() {
  erase_progress();
  if (std::fclose(stdout) != 0) fail_with_errno("write", "the output");
}

void StandardConsole::erase_progress() {
  if (progress_width_ == 0) return;
  print_error(concat("\r", std::string(progress_width_, ' '), "\r"));
  progress_width_ = 0;
}

}  // namespace volley::cli
