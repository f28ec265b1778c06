// Whether a ball is coming at an observer, seen from above.
//
// A cross product with `up` drops a vector's vertical part and gives the rest a quarter turn, which
// keeps the angle between two vectors.
#include "schema/approach.hpp"

#include "block/view.hpp"
#include "math/unit.hpp"
#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

/// Scaled twice, as the level part may be any small fraction of `v`.
template <class T>
VOLLEY_INLINE Vec3<T> seen_from_above(const Vec3<T>& v, const Vec3<T>& up) {
  return near_unit(cross(near_unit(v), up));
}

}  // namespace

template <class T>
void solve_approach(const Block& block) {
  const View<T, schema::approach> rows{block};
  for (std::size_t row = 0; row < block.rows; row += lane_count<T>) {
    const Vec3<T> up = near_unit(load<"up">(rows, row));
    const Vec3<T> heading = seen_from_above(load<"velocity">(rows, row), up);
    const Vec3<T> bearing =
        seen_from_above(load<"observer">(rows, row) - load<"position">(rows, row), up);
    const Lanes<T> lengths = sqrt(length_squared(heading) * length_squared(bearing));
    const Lanes<T> min_alignment = load<"min_alignment">(rows, row);

    // A NaN or an infinity in any vector has reached `lengths`.
    const Mask<T> valid =
        is_finite(lengths) & (largest_magnitude(up) > 0) & is_finite(min_alignment);
    const Lanes<T> alignment =
        select(valid & (lengths > 0), clamp(dot(heading, bearing) / lengths, -1, 1), 0);
    store<"alignment">(rows, row, alignment);
    store_status(rows, row, alignment > min_alignment, Mask<T>::of(false), !valid);
  }
}

template Solve solve_approach<float>;
template Solve solve_approach<double>;

}  // namespace volley::VOLLEY_TARGET
