#include "tests/worst_rows/stopwatch.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <cstring>
#include <ctime>
#include <limits>
#include <stdexcept>

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

#include "batch/target_set.hpp"
#include "isa/entry_points.hpp"

namespace volley::worst {
namespace {

/// The wall clock is finer, but only the CPU's stops while another program has the core.
template <class Work>
double seconds_of(Work work) {
  constexpr double cpu_tick = 1.0 / CLOCKS_PER_SEC;
  const double cpu_start = cpu_seconds();
  const auto start = std::chrono::steady_clock::now();
  work();
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
  return std::min(wall.count(), cpu_seconds() - cpu_start + cpu_tick);
}

/// Does nothing on CPUs that take denormals in their stride.
void flush_to_zero([[maybe_unused]] bool on) {
#if defined(__x86_64__) || defined(_M_X64)
  _MM_SET_FLUSH_ZERO_MODE(on ? _MM_FLUSH_ZERO_ON : _MM_FLUSH_ZERO_OFF);
#endif
}

/// What the driver would hand the solve. `defaults` has the columns that the batch leaves out.
template <class T>
Block block_of(support::Batch<T>& batch, support::Columns<T>& defaults) {
  Block block{};
  block.rows = block.real_rows = block.column_rows = batch.rows();
  std::size_t slot = 0;
  for (const schema::Field& field : batch.inputs.table()) {
    if (field.width() == 0) continue;
    const bool is_given = batch.inputs.has(field.name);
    if (!is_given) defaults.add(field.name);
    const bool is_zero = field.fallback == 0 && field.fallback_field == nullptr;
    for (const std::size_t end = slot + field.width(); slot < end; ++slot) {
      block.inputs[slot] = (is_given ? batch.inputs : defaults).data(slot);
      (is_given ? block.given_inputs : block.constant_inputs) |= column_bit << slot;
      if (!is_given && is_zero) block.zero_inputs |= column_bit << slot;
    }
  }
  for (slot = 0; slot < batch.outputs.table().columns(); ++slot) {
    block.outputs[slot] = batch.outputs.data(slot);
    if (block.outputs[slot] != nullptr) block.wanted_outputs |= column_bit << slot;
  }
  return block;
}

template <class T>
Solve* solve_of(const support::Batch<T>& batch) {
  const IsaEntryPoints& widest = *entry_points_for(VOLLEY_ISA_AUTOMATIC);
  const SolveList solves = std::is_same_v<T, float> ? widest.f32 : widest.f64;
  using InCatalogOrder = std::array<Solve*, std::size(schema::catalog)>;
  return std::bit_cast<InCatalogOrder>(solves).at(
      static_cast<std::size_t>(batch.entry - std::data(schema::catalog)));
}

}  // namespace

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

template <class T>
Stopwatch<T>::Stopwatch(const support::Batch<T>& ordinary)
    : set_(volley_target_set_create(), volley_target_set_destroy) {
  if (!ordinary.kernel().queries_set) return;
  volley_target_set_inputs targets;
  std::memcpy(&targets, ordinary.targets.c_struct().data(), sizeof targets);
  const auto build =
      detail::by_precision<T>(volley_target_set_build_f32, volley_target_set_build_f64);
  volley_error error{sizeof error, VOLLEY_OK, {}, {}};
  if (build(ordinary.targets.rows(), set_.get(), &targets, nullptr, &error) != VOLLEY_OK)
    throw std::runtime_error(error.message);
}

template <class T>
double Stopwatch<T>::seconds(support::Batch<T>& batch, int repeats) const {
  const std::vector<std::uint64_t> inputs = batch.inputs.c_struct();
  const std::vector<std::uint64_t> outputs = batch.outputs.c_struct();
  volley_error error{sizeof error, VOLLEY_OK, {}, {}};
  const auto call = [&] {
    if (batch.entry->template function<T>()(batch.rows(), set_.get(), inputs.data(), outputs.data(),
                                            nullptr, &error) != VOLLEY_OK)
      throw std::runtime_error(error.message);
  };
  double least = std::numeric_limits<double>::infinity();
  for (int repeat = 0; repeat < repeats; ++repeat) least = std::min(least, seconds_of(call));
  return least;
}

/// A call would set the standard mode, so this goes to the solve itself.
template <class T>
bool Stopwatch<T>::is_slowed_by_underflow(support::Batch<T>& batch) const {
  support::Columns<T> defaults(batch.inputs.table(), batch.rows());
  const std::vector<std::uint64_t> options = batch.inputs.c_struct();
  Block block = block_of(batch, defaults);
  block.input_struct = reinterpret_cast<const std::byte*>(options.data());
  block.context = &volley::batch::tree_of<T>(*set_);
  Solve* const solve = solve_of(batch);

  double standard = std::numeric_limits<double>::infinity();
  double flushed = standard;
  for (int repeat = 0; repeat < 3; ++repeat) {
    flush_to_zero(true);
    flushed = std::min(flushed, seconds_of([&] { solve(block); }));
    flush_to_zero(false);
    standard = std::min(standard, seconds_of([&] { solve(block); }));
  }
  return standard > 1.2 * flushed;
}

template class Stopwatch<float>;
template class Stopwatch<double>;

}  // namespace volley::worst
