#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <vector>

#include <volley/volley.hpp>

#include "bench/timing/contender.hpp"
#include "bench/timing/structs.hpp"

namespace volley::bench {
namespace {

/// What a caller writes into one of a call's C++ structs, for a batch's columns or for a copy of
/// them as structs.
class Argument {
 public:
  template <class T>
  Argument(const support::Columns<T>& columns, bool strided) {
    const StructLayout layout = struct_layout(columns);
    if (strided) {
      structs_.resize(layout.bytes * columns.rows());
      copy_to_structs(columns, structs_.data());
    }
    // The C++ struct is the C struct without its `size`.
    const std::vector<std::uint64_t> c_struct = columns.c_struct();
    const auto* given = reinterpret_cast<const std::byte*>(c_struct.data() + 1);
    auto member = layout.members.begin();
    std::size_t slot = 0;
    for (const schema::Field& field : columns.table()) {
      std::size_t offset = field.offset - sizeof c_struct[0];
      if (field.width() == 0)
        options_.push_back({offset, c_struct[1 + offset / sizeof c_struct[0]]});
      for (const std::size_t end = slot + field.width(); slot < end; ++slot) {
        Column column{std::exchange(offset, offset + sizeof(volley_column)), {}};
        std::memcpy(&column.value, given + column.offset, sizeof column.value);
        if (column.value.kind == VOLLEY_UNSET) continue;
        if (columns.is_single(slot)) {
          values_.push_back(column);
          continue;
        }
        if (strided) {
          column.value.source.data = structs_.data() + (member++)->offset;
          column.value.stride = static_cast<std::int64_t>(layout.bytes);
        }
        arrays_.push_back(column);
      }
    }
  }
  Argument(Argument&&) = default;

  /// Built anew for each call, as a game's is.
  template <class Struct>
  Struct for_rows(std::size_t first, std::size_t count) const {
    Struct made;
    const auto put = [&made](std::size_t offset, const auto& member) {
      std::memcpy(reinterpret_cast<std::byte*>(&made) + offset, &member, sizeof member);
    };
    for (const auto& [offset, array] : arrays_) {
      put(offset + offsetof(volley_column, source),
          static_cast<const std::byte*>(array.source.data) +
              static_cast<std::ptrdiff_t>(first) * array.stride);
      put(offset + offsetof(volley_column, stride), array.stride);
      put(offset + offsetof(volley_column, length), std::uint64_t{count});
      put(offset + offsetof(volley_column, kind), array.kind);
    }
    for (const auto& [offset, value] : values_) put(offset, value);
    for (const auto& [offset, value] : options_) put(offset, value);
    return made;
  }
  const std::vector<std::byte>& structs() const { return structs_; }

 private:
  template <class Value>
  struct Member {
    std::size_t offset;
    Value value;
  };
  using Column = Member<volley_column>;  // a volley_output has the same layout

  std::vector<std::byte> structs_;
  std::vector<Column> arrays_;
  std::vector<Column> values_;
  std::vector<Member<std::uint64_t>> options_;
};

template <class T>
class VolleyCalls : public Contender {
 public:
  VolleyCalls(Batches<T> batches, CallStyle style)
      : batches_(batches), options_{style.threads, style.isa} {
    for (const support::Batch<T>& batch : batches) {
      calls_.push_back({{batch.inputs, style.strided},
                        {batch.outputs, style.strided},
                        {batch.targets, style.strided}});
    }
    // The first build allocates; a game's later frames reuse that memory.
    if (!batches.front().kernel().queries_set) return;
    sets_.resize(is_build_timed() ? 1 : batches.size());
    for (std::size_t batch = 0; batch < sets_.size(); ++batch) build_targets(sets_[batch], batch);
  }

  void publish(std::size_t batch) final {
    const std::vector<std::byte>& structs = calls_[batch].outputs.structs();
    if (!structs.empty()) copy_from_structs(structs.data(), batches_[batch].outputs);
  }

 protected:
  template <class In, class Out>
  void call(Result (*kernel)(std::size_t, const In&, const Out&, const Options&), std::size_t batch,
            std::size_t first, std::size_t count) {
    const Call& rows = calls_[batch];
    check(kernel(count, rows.inputs.template for_rows<In>(first, count),
                 rows.outputs.template for_rows<Out>(first, count), options_));
  }

  template <class In, class Out>
  void call(Result (*query)(std::size_t, const TargetSet<T>&, const In&, const Out&,
                            const Options&),
            std::size_t batch, std::size_t first, std::size_t count) {
    TargetSet<T>& set = sets_[is_build_timed() ? 0 : batch];
    if (is_build_timed()) build_targets(set, batch);
    const Call& rows = calls_[batch];
    check(query(count, set, rows.inputs.template for_rows<In>(first, count),
                rows.outputs.template for_rows<Out>(first, count), options_));
  }

 private:
  struct Call {
    Argument inputs, outputs, targets;
  };

  /// A frame builds one set for both queries, and select_target is charged for it.
  bool is_build_timed() const { return &batches_.front().kernel() != &schema::sweep; }

  void build_targets(TargetSet<T>& set, std::size_t batch) {
    const std::size_t count = batches_[batch].targets.rows();
    check(set.build(count, calls_[batch].targets.template for_rows<TargetSetInputs<T>>(0, count),
                    options_));
  }
  static void check(const Result& result) {
    if (!result) throw std::runtime_error(result.message());
  }

  Batches<T> batches_;
  Options options_;
  std::vector<Call> calls_;
  std::vector<TargetSet<T>> sets_;
};

template <class T, auto Kernel>
class CallsOf final : public VolleyCalls<T> {
 public:
  using VolleyCalls<T>::VolleyCalls;
  void solve(std::size_t batch, std::size_t first, std::size_t count) override {
    this->call(Kernel, batch, first, count);
  }
};

}  // namespace

template <class T>
std::unique_ptr<Contender> make_volley(Batches<T> batches, CallStyle style) {
#define VOLLEY_KERNEL(name)                       \
  if (&batches.front().kernel() == &schema::name) \
    return std::make_unique<CallsOf<T, &volley::name<T>>>(batches, style);
#include "bench/timing/kernel_names.inc"
#undef VOLLEY_KERNEL
  throw std::invalid_argument("a kernel outside the catalogue");
}

template std::unique_ptr<Contender> make_volley(Batches<float>, CallStyle);
template std::unique_ptr<Contender> make_volley(Batches<double>, CallStyle);

}  // namespace volley::bench
