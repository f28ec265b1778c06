// Seeded families of rows, and judges that hold any solver's outputs to the accuracy promise.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/batch/batch.hpp"

namespace volley::judging {

using support::Batch;

struct Family {
  std::string_view kernel;
  std::string_view name;
  double share = 1;  // of a long run's rows, beside other families; less if they are slow to judge
};

const std::vector<Family>& families();

/// The same bits on any compiler and CPU. Per-call options may vary with the seed.
template <class T>
Batch<T> make_family(const Family& family, std::size_t rows, std::uint64_t seed);

struct Fault {
  std::size_t row{};
  std::string cause;
};

struct Verdict {
  std::vector<Fault> faults;                   // the first of each faulty row
  double worst_eps{};                          // the largest error in a gap, in units of eps·S
  std::size_t worst_row{};                     // where that was
  std::array<double, 2> worst_by_tolerance{};  // the same where tol is 32 eps, and where it is more
  double worst_in_air{};  // the largest error of a row with air, as a share of its tol
  std::array<std::size_t, 4> statuses{};  // how many rows have each
};

/// Whose outputs are judged. select_target has to agree with the same solver's intercept.
enum class Solver : std::uint8_t { kernel, reference };

template <class T>
void solve(Batch<T>& batch, Solver solver);

/// `solved` has every output.
template <class T>
Verdict judge(const Batch<T>& solved, Solver solver = Solver::kernel);

/// A kernel runs on every instruction set of this CPU. The first one's outputs are judged and left
/// in the batch; another's are a fault unless they have the same bits.
template <class T>
Verdict solve_and_judge(Batch<T>& unsolved, Solver solver = Solver::kernel);

/// One row as a CSV file, after the `volley` command that solves it.
template <class T>
std::string reproduction(const Batch<T>& batch, std::size_t row);

/// The first `limit` faults, each with its outputs and reproduction. Empty if there is none.
template <class T>
std::string describe(const Batch<T>& solved, const Verdict& verdict, std::size_t limit = 3);

}  // namespace volley::judging
