#pragma once

#include <utility>

#include <volley/call.hpp>
#include <volley/column.hpp>

namespace volley {

/// A value in brackets is a default; an input without one is required.
template <class T>
struct TargetSetInputs {
  Vector<T> target_position{};
  Vector<T> target_velocity{};            // [0]
  Column<std::uint32_t> target_layers{};  // [all bits]
};

/// A copy of the targets with a spatial index. Build it once a frame; any number of
/// `select_target` calls may then share it.
template <class T>
class TargetSet {
 public:
  TargetSet() = default;
  TargetSet(const TargetSet&) = delete;
  TargetSet& operator=(const TargetSet&) = delete;
  TargetSet(TargetSet&& other) noexcept : set_(std::exchange(other.set_, nullptr)) {}
  TargetSet& operator=(TargetSet&& other) noexcept {
    std::swap(set_, other.set_);
    return *this;
  }
  ~TargetSet() { volley_target_set_destroy(set_); }

  /// Replaces the targets, reusing memory where it can. A failed build leaves the set as it was.
  Result build(std::size_t count, const TargetSetInputs<T>& inputs, const Options& options = {}) {
    if (set_ == nullptr) set_ = volley_target_set_create();
    const auto c_inputs = detail::to_c<volley_target_set_inputs>(inputs);
    const auto function =
        detail::by_precision<T>(volley_target_set_build_f32, volley_target_set_build_f64);
    return detail::Caller::call(options, function, count, set_, &c_inputs);
  }

  /// For the C ABI. Null until the first build.
  const volley_target_set* handle() const { return set_; }

 private:
  volley_target_set* set_{};
};

template <class T>
struct SelectTargetInputs {
  Vector<T> shooter_position{};
  Vector<T> shooter_velocity{};         // [0]
  Column<T> speed{};                    // of the shot; infinity is a beam
  Column<T> inherit{};                  // [1] share of the shooter's velocity that the shot takes
  Column<T> delay{};                    // [0] before the shot leaves
  Column<T> barrel{};                   // [0] how far ahead of the shooter the shot starts
  Column<T> max_time{};                 // [infinity] of flight
  Column<std::uint32_t> target_mask{};  // [all bits] a target counts if its layers share a bit
  Column<T> min_range{};                // [0]
  Column<T> max_range{};                // [infinity]
  Column<std::int32_t> exclude{};       // [-1] one target to skip, such as the shooter itself
};

template <class T>
struct SelectTargetOutputs {
  Output<std::int32_t> target{};  // its index, or -1
  Output<Status> status{};
  Output<T> time{};             // of flight
  VectorOutput<T> direction{};  // unit
  VectorOutput<T> impact{};     // where the target is when hit
  VectorOutput<T> aim_point{};  // where to draw the lead reticle
};

/// Each shooter's soonest intercept among a set of targets.
template <class T>
Result select_target(std::size_t count, const TargetSet<T>& targets,
                     const SelectTargetInputs<T>& inputs, const SelectTargetOutputs<T>& outputs,
                     const Options& options = {}) {
  const auto c_inputs = detail::to_c<volley_select_target_inputs>(inputs);
  const auto c_outputs = detail::to_c<volley_select_target_outputs>(outputs);
  const auto function = detail::by_precision<T>(volley_select_target_f32, volley_select_target_f64);
  return detail::Caller::call(options, function, count, targets.handle(), &c_inputs, &c_outputs);
}

}  // namespace volley
