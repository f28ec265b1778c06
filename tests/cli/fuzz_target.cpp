// libFuzzer's entry point: any bytes through the reader, a kernel and the writer.
//
// The first byte picks the kernel and, in its top bits, the flags that shape a file; the second
// picks the options. A form feed starts a file of targets.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "cli/console/message.hpp"
#include "cli/input/groups.hpp"
#include "cli/solve/report.hpp"
#include "cli/solve/solve.hpp"
#include "tests/cli/memory_streams.hpp"

namespace volley::cli {
namespace {

void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "Broken promise: %s\n", promise);
  std::abort();
}

/// Groups, kept columns, angles and a given header.
void shape(SolveRequest& request, std::uint8_t bits) {
  request.groups = group_names(request.kernel());
  if (pointing_output(request.kernel()) != nullptr) request.up_axis = 2;
  if ((bits & 0x40U) != 0) request.kept = {"id"};
  if ((bits & 0x20U) == 0) return;
  std::string& header = request.headers.emplace_back("id");
  for (const Component component : components_of(request.kernel().inputs)) {
    const bool is_needed =
        component.field->required || component.field == request.kernel().inputs.begin();
    if (is_needed && component.is_flat()) header += ',' + component.name();
  }
}

SolveRequest request_from(std::uint8_t kernel, std::uint8_t options, bool has_targets) {
  constexpr DecimalMark marks[] = {DecimalMark::automatic, DecimalMark::automatic,
                                   DecimalMark::point, DecimalMark::comma};
  SolveRequest request;
  request.entry = &schema::catalog[(kernel & 0x1FU) % std::size(schema::catalog)];
  request.decimal_mark = marks[options & 3U];
  request.machine.precision = (options & 4U) != 0 ? Precision::f32 : Precision::f64;
  request.files = {"rows"};
  if (request.kernel().queries_set ||
      (has_targets && request.kernel().inputs.find("target_index") != nullptr)) {
    request.files.emplace_back("targets");
  }
  if ((kernel & 0x80U) != 0) shape(request, kernel);
  if ((options & 8U) == 0) return request;
  for (const schema::Field& field : request.kernel().inputs) {
    if (field.shape == schema::Shape::choice) request.flags.emplace_back(&field, field.words[1]);
    if (field.shape == schema::Shape::number) request.flags.emplace_back(&field, "1/128");
  }
  return request;
}

/// Any exception but Failure ends the process.
MemoryConsole solve(const SolveRequest& request, std::string_view rows, std::string_view targets,
                    std::size_t piece) {
  MemorySource row_source(rows, piece);
  MemorySource target_source(targets, piece);
  MemoryConsole console;
  try {
    solve_file(request, row_source, request.files.size() > 1 ? &target_source : nullptr, console);
    require(console.output.ends_with('\n'), "a file that is read gives whole lines");
  } catch (const Failure& failure) {
    const std::string_view message = failure.what();
    require(message.starts_with("memory: line ") || message.starts_with("memory is "),
            "an error names its place");
    console.note(message);
  }
  return console;
}

void check(std::uint8_t kernel, std::uint8_t options, std::string_view text) {
  const std::size_t split = std::min(text.find('\f'), text.size());
  const std::string_view rows = text.substr(0, split);
  const std::string_view targets = text.substr(std::min(split + 1, text.size()));
  const SolveRequest request = request_from(kernel, options, split < text.size());

  const MemoryConsole whole = solve(request, rows, targets, text.npos);
  // An unfinished line is scanned again for each piece, so only short files get tiny ones.
  const MemoryConsole pieces =
      solve(request, rows, targets, 1 + text.size() / 16 + (options >> 4U));
  require(whole.output == pieces.output && whole.notes == pieces.notes,
          "the result does not depend on how the bytes arrive");
  require(!request.kept.empty() || whole.output.find("nan") == text.npos, "no output is NaN");
  require(std::none_of(whole.notes.begin(), whole.notes.end(),
                       [](unsigned char byte) { return byte < ' ' && byte != '\n'; }),
          "messages hold no control characters");
}

}  // namespace
}  // namespace volley::cli

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size >= 2) {
    volley::cli::check(data[0], data[1], {reinterpret_cast<const char*>(data + 2), size - 2});
  }
  return 0;
}
