#include "cli/solve/solve.hpp"

#include <algorithm>
#include <optional>

#include "cli/console/message.hpp"
#include "cli/solve/explain.hpp"
#include "cli/solve/library.hpp"
#include "cli/solve/report.hpp"

namespace volley::cli {
namespace {

/// How many rows were invalid, and why the first was.
struct Tally {
  std::size_t rows = 0;
  std::size_t invalid = 0;
  std::string first_cause;

  void report(Console& console, std::string_view noun, std::string_view consequence) const {
    if (invalid == 0) return;
    console.note(concat(count_of(invalid, concat("invalid ", noun)), " of ", rows, consequence,
                        "; the first is in ", first_cause));
  }
};

void show_progress(Console& console, const InputFile& file, std::size_t rows) {
  if (rows < chunk_rows) return;
  const std::optional<double> share = file.source().share_read();
  console.progress(concat(count_of(rows, "row"),
                          share ? concat(", ", static_cast<int>(*share * 100), "%") : ""));
}

/// A 2D file has 2D results, even beside --set gravity=0,-9.81,0. A z that is not zero lifts them
/// out of the plane, and without vectors in a file the values decide.
bool has_3d_results(const std::vector<Input>& inputs) {
  const bool file_has_vectors = std::any_of(inputs.begin(), inputs.end(), [](const Input& input) {
    return input.column && input.field().width() > 1 && !input.field().axial;
  });
  return std::any_of(inputs.begin(), inputs.end(), [&](const Input& input) {
    return input.component.shows_3d() && (input.column || *input.value != 0 || !file_has_vectors);
  });
}

/// One file could hold an index into its own rows, or a label beside targets that are already
/// looked up. Guessing wrong would aim at the wrong target.
void refuse_target_index(const InputFile& file) {
  for (std::size_t input = 0; input < file.inputs().size(); ++input) {
    if (file.inputs()[input].field().role != schema::Role::target_index) continue;
    throw Failure(file.where_in_header(input) +
                  ": target_index picks a row of a second file, which may be this one again; give "
                  "that file, or --ignore target_index to aim at each row's own target");
  }
}

void refuse_unusable_flags(const SolveRequest& request, const std::vector<CallOption>& options) {
  if (request.headers.size() > request.files.size()) {
    throw Failure("--header: give it at most once for each file");
  }
  if (request.velocity_plane && choice<Integrator>(options) != Integrator::exact) {
    throw Failure("--velocity-at: needs the exact integrator");
  }
}

class FileSolver {
 public:
  FileSolver(const SolveRequest& request, Console& console)
      : request_(request),
        console_(console),
        planned_inputs_(plan_inputs(request)),
        options_(read_call_options(request)),
        call_(*request.entry, request.machine),
        inputs_(request.kernel().inputs) {
    for (const auto [field, value] : options_) {
      if (field->shape == schema::Shape::number) inputs_.set(field->offset, value);
      if (field->shape == schema::Shape::choice) {
        inputs_.set(field->offset, static_cast<std::uint64_t>(value));
      }
    }
    if (!options_.empty()) check_options();
    refuse_unusable_flags(request, options_);
  }

  void read_targets(Source& source) {
    InputFile& file = targets_.emplace(
        source, ColumnMatcher(request_, planned_inputs_, FileRole::targets), request_, console_);
    while (file.read_rows(chunk_rows)) show_progress(console_, file, file.rows().size());
    if (request_.kernel().queries_set) {
      build_target_set(file);
    } else {
      file.rows().lend_to(inputs_);
    }
  }

  void solve_rows(Source& source) {
    InputFile file(source, ColumnMatcher(request_, planned_inputs_, FileRole::rows), request_,
                   console_);
    if (!targets_) refuse_target_index(file);
    is_3d_ = has_3d_results(given_inputs(file));
    Rows results = empty_results();
    const Report report(request_, results);

    std::string text;
    report.append_header(file, text);
    for (bool has_more = true; has_more; text.clear()) {
      file.forget_rows();
      has_more = file.read_rows(chunk_rows);
      solve_chunk(file, results);
      report.append_rows(file, text);
      console_.write(text);
      show_progress(console_, file, tally_.rows);
    }
    tally_.report(console_, "row", "");
  }

 private:
  /// By a call without rows, before any file is waited for.
  void check_options() const {
    CStruct inputs = inputs_;
    std::vector<Component> required = components_of(request_.kernel().inputs);
    std::erase_if(required, [](Component component) { return !component.field->required; });
    Rows(required, request_.machine.precision).lend_to(inputs);
    call_.solve(0, inputs.data(), CStruct(request_.kernel().outputs).data());
  }

  void build_target_set(InputFile& file) {
    CStruct inputs(schema::target_set.inputs);
    file.rows().lend_to(inputs);
    call_.build_targets(file.rows().size(), inputs.data());
    Tally tally;
    for (; tally.rows < file.rows().size(); ++tally.rows) {
      const std::string cause = explain_bad_value(file, tally.rows);
      if (!cause.empty() && tally.invalid++ == 0) tally.first_cause = cause;
    }
    tally.report(console_, "target", ", passed over");
  }

  std::vector<Input> given_inputs(const InputFile& file) const {
    std::vector<Input> given = file.inputs();
    if (targets_) given.insert(given.end(), targets_->inputs().begin(), targets_->inputs().end());
    return given;
  }

  Rows empty_results() const {
    std::vector<Component> components = components_of(request_.kernel().outputs);
    if (!is_3d_) std::erase_if(components, [](Component each) { return !each.is_flat(); });
    return {components, request_.machine.precision};
  }

  void solve_chunk(InputFile& file, Rows& results) {
    CStruct outputs(request_.kernel().outputs);
    results.resize(file.rows().size());
    results.lend_to(outputs);
    file.rows().lend_to(inputs_);
    // In 2D only a spin's z counts, even beside a gravity whose z is given as 0.
    for (const Component each : file.rows().components()) {
      if (is_3d_ || !each.field->axial || each.is_flat()) continue;
      inputs_.set(each.field->offset + each.axis * sizeof(volley_column), volley_column{});
    }
    call_.solve(results.size(), inputs_.data(), outputs.data());

    std::size_t status = 0;
    while (results.components()[status].name() != "status") ++status;
    for (std::size_t row = 0; row < results.size(); ++row) {
      if (static_cast<int>(results.get(row, status)) != VOLLEY_INVALID) continue;
      if (tally_.invalid++ > 0) continue;
      tally_.first_cause = explain_invalid_row(request_.kernel(), file, row,
                                               targets_ ? &*targets_ : nullptr, options_);
    }
    tally_.rows += results.size();
  }

  const SolveRequest& request_;
  Console& console_;
  std::vector<Input> planned_inputs_;
  std::vector<CallOption> options_;
  KernelCall call_;
  CStruct inputs_;
  std::optional<InputFile> targets_;
  bool is_3d_ = false;
  Tally tally_;
};

}  // namespace

void solve_file(const SolveRequest& request, Source& rows, Source* targets, Console& console) {
  FileSolver solver(request, console);
  if (targets != nullptr) solver.read_targets(*targets);
  solver.solve_rows(rows);
}

}  // namespace volley::cli
