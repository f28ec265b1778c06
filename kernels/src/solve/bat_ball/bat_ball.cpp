// bat_ball over a block: screens out the balls that are nowhere near the bat.
//
// In a game most are. When few rows are left, they are copied into a small block of their own for
// the solve of their motion. The screen drops only what that solve would also call a miss, so
// whether a block is screened changes no bit.
#include "solve/bat_ball/outputs.hpp"
#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

/// With more than one row in this many left, copying them costs more than the screen saves.
constexpr std::size_t sparse = 4;

/// Valid rows whose ball stays clear of a sphere that holds the bat. The sphere's centre is the
/// point at `centre` on the axis, which must move on a straight line.
template <bool Rigid, class T>
VOLLEY_INLINE Mask<T> is_far(BatRows<T> rows, std::size_t row, Lanes<T> centre) {
  const Frame<T> frame = load_offsets(rows, row);
  const Vec3<T> from = frame.ball_from - frame.axis_from * centre;
  const Vec3<T> to = frame.ball_to - frame.axis_to * centre;
  const Lanes<T> squares[] = {length_squared(from), length_squared(to),
                              length_squared(frame.axis_from), length_squared(frame.axis_to)};
  const Lanes<T> total = (squares[0] + squares[1]) + (squares[2] + squares[3]);
  const Lanes<T> radius =
      max(centre, 1 - centre) * sqrt(max(squares[2], squares[3])) + largest_radius(rows, row);

  // The squared distance is a parabola in time, above the least of its Bernstein coefficients. The
  // margin is far more than rounding, and more than the gap that a solve counts as a touch.
  constexpr T least_margin = 1024 * smallest_size<T> * smallest_size<T>;
  const Lanes<T> nearest_squared = min(min(squares[0], squares[1]), dot(from, to));
  Mask<T> far = nearest_squared > square(radius) + (total * 0x1p-10 + least_margin);
  // The solve sums offsets from the knob, which are up to three times these.
  far &= is_in_range(rows, row, total, largest_size<T> / 4);
  if constexpr (Rigid)
    far &= dot(frame.axis_from, frame.axis_to) > total * 0x1p-20;  // a valid turn
  return far;
}

/// The rows that the screen leaves.
template <class T>
class NearRows {
 public:
  /// Stores a miss in every row. Returns false, and early, if too many rows are left.
  template <bool Rigid>
  VOLLEY_NOINLINE bool screen(BatRows<T> rows) {
    const Lanes<T> centre = Rigid ? option<"pivot">(rows) : T{0.5};
    std::size_t count = 0;
    for (std::size_t row = 0, end = rows.block.rows; row < end; row += lane_count<T>) {
      const Chosen<T> near(!is_far<Rigid>(rows, row, centre));
      numbers_.store(count, near.pack(row_numbers<T>(row)));
      count += near.count();
      if (count * sparse > row + head_start) return false;
      store_misses(rows, row);
    }
    count_ = count;
    return count * sparse <= rows.block.rows;
  }

  VOLLEY_NOINLINE void solve(const Block& block, Solve* solve_motion) {
    if (count_ == 0) return;

    Block near = block;
    near.real_rows = count_;
    near.rows = (count_ + lane_count<T> - 1) / lane_count<T> * lane_count<T>;
    std::uint32_t numbers[capacity];
    for (std::size_t i = 0; i < count_; ++i)
      numbers[i] = static_cast<std::uint32_t>(numbers_.values[i]);
    for (std::size_t slot = 0; slot < input_columns; ++slot) {
      if ((block.constant_inputs >> slot & 1U) == 0)
        near.inputs[slot] = copy_near_rows(block.inputs[slot], numbers, inputs_[slot]);
    }
    for (std::size_t slot = 0; slot < output_columns; ++slot) {
      if (block.outputs[slot] != nullptr) near.outputs[slot] = outputs_[slot];
    }

    solve_motion(near);

    for (std::size_t slot = 0; slot < output_columns; ++slot) {
      if (block.outputs[slot] == nullptr) continue;
      slot == status_slot ? copy_back<1>(block, slot, numbers)
                          : copy_back<sizeof(T)>(block, slot, numbers);
    }
  }

 private:
  static constexpr std::size_t capacity = block_rows<T> / sparse;
  static constexpr std::size_t head_start = 32;  // so that the first few rows do not decide
  static constexpr std::size_t input_columns = schema::bat_ball.inputs.columns();
  static constexpr std::size_t output_columns = schema::bat_ball.outputs.columns();
  static constexpr std::size_t status_slot = output_place<schema::bat_ball, "status">.slot;

  /// Pads with the last row, as a block must.
  VOLLEY_INLINE std::byte* copy_near_rows(const std::byte* column, const std::uint32_t* numbers,
                                          std::byte* to) const {
    const std::size_t last = count_ - 1;
    T padding;
    std::memcpy(&padding, column + numbers[last] * sizeof(T), sizeof(T));
    Lanes<T>(padding).store(to + last / lane_count<T> * sizeof(Lanes<T>));
    for (std::size_t i = 0; i < last; ++i)
      std::memcpy(to + i * sizeof(T), column + numbers[i] * sizeof(T), sizeof(T));
    return to;
  }

  template <std::size_t Bytes>
  VOLLEY_INLINE void copy_back(const Block& block, std::size_t slot,
                               const std::uint32_t* numbers) const {
    std::byte* const column = block.outputs[slot];
    for (std::size_t i = 0, end = count_; i < end; ++i)
      std::memcpy(column + numbers[i] * Bytes, outputs_[slot] + i * Bytes, Bytes);
  }

  Scratch<T> numbers_;
  std::size_t count_;
  alignas(64) std::byte inputs_[input_columns][capacity * sizeof(T)];
  alignas(64) std::byte outputs_[output_columns][capacity * sizeof(T)];
};

}  // namespace

template <class T>
void solve_bat_ball(const Block& block) {
  const BatRows<T> rows{block};
  const bool rigid = option<"motion">(rows) == VOLLEY_MOTION_RIGID;
  Solve* const solve_motion = rigid ? solve_bat_ball_rigid<T> : solve_bat_ball_linear<T>;
  NearRows<T> near;
  if (rigid ? near.template screen<true>(rows) : near.template screen<false>(rows)) {
    near.solve(block, solve_motion);
  } else {
    solve_motion(block);
  }
}

template Solve solve_bat_ball<float>;
template Solve solve_bat_ball<double>;

}  // namespace volley::VOLLEY_TARGET
