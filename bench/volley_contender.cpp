#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <vector>

#include "bench/contender.hpp"
#include "bench/structs.hpp"

namespace volley::bench {
namespace {

/// One of a call's C structs, over a batch's columns or over a copy of them as structs.
class Argument {
 public:
  template <class T>
  Argument(const support::Columns<T>& columns, bool strided) : words_(columns.c_struct()) {
    const StructLayout layout = struct_layout(columns);
    if (strided) {
      structs_.resize(layout.bytes * columns.rows());
      copy_to_structs(columns, structs_.data());
    }
    const std::vector<std::size_t> offsets = column_offsets(columns.table());
    for (const auto [slot, offset, bytes] : layout.members) {
      const Array array{reinterpret_cast<std::byte*>(words_.data()) + offsets[slot],
                        strided ? structs_.data() + offset : columns.data(slot),
                        strided ? layout.bytes : bytes};
      const auto stride = static_cast<std::int64_t>(array.stride);
      std::memcpy(array.column + offsetof(volley_column, stride), &stride, sizeof stride);
      arrays_.push_back(array);
    }
    point_at(0, columns.rows());
  }
  Argument(Argument&&) = default;

  /// The struct for some of the rows. A caller who solves a few at a time pays for this too.
  const void* for_rows(std::size_t first, std::size_t count) {
    if (first != first_ || count != count_) point_at(first, count);
    return words_.data();
  }
  const std::vector<std::byte>& structs() const { return structs_; }

 private:
  struct Array {
    std::byte* column;  // a volley_column or a volley_output, which have the same layout
    const std::byte* data;
    std::size_t stride;
  };

  static std::vector<std::size_t> column_offsets(const schema::Table& table) {
    std::vector<std::size_t> offsets;
    for (const schema::Field& field : table) {
      for (std::size_t axis = 0; axis < field.width(); ++axis) {
        offsets.push_back(field.offset + axis * sizeof(volley_column));
      }
    }
    return offsets;
  }

  void point_at(std::size_t first, std::size_t count) {
    const std::uint64_t length = count;
    for (const Array array : arrays_) {
      const std::byte* data = array.data + first * array.stride;
      std::memcpy(array.column + offsetof(volley_column, source), &data, sizeof data);
      std::memcpy(array.column + offsetof(volley_column, length), &length, sizeof length);
    }
    first_ = first;
    count_ = count;
  }

  std::vector<std::uint64_t> words_;
  std::vector<std::byte> structs_;
  std::vector<Array> arrays_;
  std::size_t first_{};
  std::size_t count_{};
};

template <class T>
class VolleyCalls final : public Contender {
 public:
  VolleyCalls(Batches<T> batches, CallStyle style)
      : batches_(batches),
        function_(batches.front().entry->template function<T>()),
        options_{sizeof options_, style.threads, static_cast<std::uint32_t>(style.isa), 0, 0, 0} {
    for (const support::Batch<T>& batch : batches) {
      calls_.push_back({{batch.inputs, style.strided},
                        {batch.outputs, style.strided},
                        {batch.targets, style.strided}});
    }
    if (&batches.front().kernel() == &schema::select_target) {
      set_.reset(volley_target_set_create());
      // The first build allocates; a game's later frames reuse that memory.
      build_targets(0);
    }
  }

  void solve(std::size_t batch, std::size_t first, std::size_t count) override {
    if (set_) build_targets(batch);
    Call& call = calls_[batch];
    check(function_(count, set_.get(), call.inputs.for_rows(first, count),
                    call.outputs.for_rows(first, count), &options_, &error_));
  }

  void publish(std::size_t batch) override {
    const std::vector<std::byte>& structs = calls_[batch].outputs.structs();
    if (!structs.empty()) copy_from_structs(structs.data(), batches_[batch].outputs);
  }

 private:
  struct Call {
    Argument inputs, outputs, targets;
  };

  void build_targets(std::size_t batch) {
    const auto build =
        detail::by_precision<T>(volley_target_set_build_f32, volley_target_set_build_f64);
    const std::size_t count = batches_[batch].targets.rows();
    const void* targets = calls_[batch].targets.for_rows(0, count);
    check(build(count, set_.get(), static_cast<const volley_target_set_inputs*>(targets), &options_,
                &error_));
  }
  void check(std::int32_t code) const {
    if (code != VOLLEY_OK) throw std::runtime_error(error_.message);
  }

  Batches<T> batches_;
  schema::AnyFunction* function_;
  std::vector<Call> calls_;
  std::unique_ptr<volley_target_set, void (*)(volley_target_set*)> set_{nullptr,
                                                                        volley_target_set_destroy};
  volley_options options_;
  volley_error error_{sizeof error_, VOLLEY_OK, {}, {}};
};

}  // namespace

template <class T>
std::unique_ptr<Contender> make_volley(Batches<T> batches, CallStyle style) {
  return std::make_unique<VolleyCalls<T>>(batches, style);
}

template std::unique_ptr<Contender> make_volley(Batches<float>, CallStyle);
template std::unique_ptr<Contender> make_volley(Batches<double>, CallStyle);

}  // namespace volley::bench
