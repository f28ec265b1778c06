// The ball after a contact: Newton's restitution along the normal and Coulomb's friction across it,
// with a tangential restitution for a ball that grips.
//
// Impulses are per unit of the ball's mass, so they are changes of its velocity. One of 1 changes
// the contact's relative velocity by 1 + recoil along the normal, and by 1 + recoil + 1/inertia
// across it, where the ball also starts to turn.
#include "schema/bounce.hpp"

#include "block/ranges.hpp"
#include "block/table.hpp"
#include "block/view.hpp"
#include "math/unit.hpp"
#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

template <class T>
using Rows = View<T, schema::bounce>;

/// What does not depend on where the bat is hit. Most calls have one for all rows.
template <class T>
struct Materials {
  Lanes<T> one_plus_restitution;  // NaN in a bad row
  Lanes<T> one_plus_grip;
  Lanes<T> per_inertia;   // 0 for a ball without a radius
  Lanes<T> spin_per_rub;  // 1 / (inertia radius), or likewise 0
};

/// How ball and surface answer an impulse.
template <class T>
struct Response {
  Lanes<T> push_per_speed;  // the normal impulse for a closing speed of 1; NaN in a bad row
  Lanes<T> grip_per_slip;   // the tangential impulse that ends a slip of 1, and reverses `grip`
  Lanes<T> spin_per_rub;
};

/// The motion of the ball's contact point, seen from the surface.
template <class T>
struct Contact {
  Vec3<T> slip;
  Lanes<T> closing_speed;  // NaN without a normal
  Lanes<T> slip_speed;     // NaN in a bad row
};

template <class T>
VOLLEY_INLINE Mask<T> is_fraction(Lanes<T> share) {
  return (share >= 0) & (share <= 1);
}

template <class T>
VOLLEY_INLINE Materials<T> materials_of(Rows<T> rows, std::size_t row) {
  const Lanes<T> radius = load<"radius">(rows, row);
  const Lanes<T> restitution = load<"restitution">(rows, row);
  const Lanes<T> friction = load<"friction">(rows, row);
  const Lanes<T> grip = load<"grip">(rows, row);
  const Lanes<T> inertia = load<"inertia">(rows, row);
  const Mask<T> valid = is_fraction(restitution) & is_fraction(grip) & (friction >= 0) &
                        is_finite(friction) & (load<"mass_ratio">(rows, row) >= 0) &
                        (load<"gyration">(rows, row) > 0) & straight_sizes<T>.holds(inertia) &
                        straight_sizes<T>.holds_or_is_zero(radius);
  const Lanes<T> spin_per_rub = select(radius > 0, 1 / (inertia * radius), 0);
  return {select(valid, 1 + restitution, not_a_number<T>), 1 + grip, spin_per_rub * radius,
          spin_per_rub};
}

template <class T>
VOLLEY_INLINE Response<T> response_of(Rows<T> rows, std::size_t row,
                                      const Materials<T>& materials) {
  const Lanes<T> lever =
      (load<"along">(rows, row) - load<"balance">(rows, row)) / load<"gyration">(rows, row);
  const Lanes<T> recoil = load<"mass_ratio">(rows, row) * (1 + lever * lever);
  // A NaN or an infinity in `along`, `balance` or `mass_ratio` has reached `recoil`.
  const Lanes<T> give = select(recoil <= straight_sizes<T>.high, 1 + recoil, not_a_number<T>);
  return {materials.one_plus_restitution / give,
          materials.one_plus_grip / (give + materials.per_inertia), materials.spin_per_rub};
}

/// NaN in every component if the normal is 0.
template <class T>
VOLLEY_INLINE Vec3<T> unit_normal(Rows<T> rows, std::size_t row) {
  const Vec3<T> normal = load<"normal">(rows, row);
  const Vec3<T> scaled = normal * safe_scale(largest_magnitude(normal));
  return scaled * (1 / length(scaled));
}

template <class T>
VOLLEY_INLINE Contact<T> contact_of(Rows<T> rows, std::size_t row, const Vec3<T>& normal) {
  const Vec3<T> relative = load<"velocity">(rows, row) - load<"surface_velocity">(rows, row);
  const Vec3<T> rim = load<"spin">(rows, row) * load<"radius">(rows, row);
  const Lanes<T> closing_speed = -dot(relative, normal);
  const Vec3<T> slip = relative + normal * closing_speed - cross(rim, normal);

  // Scaled, so that a ball may come to rest through any number of ever smaller bounces.
  const Lanes<T> size = sum_of_magnitudes(relative) + sum_of_magnitudes(rim);
  const Lanes<T> unit = power_of_two_below(max(size, smallest_normal<T>));
  const Lanes<T> slip_speed = length(slip * normalising_scale(unit)) * (unit * T{0.5});
  const Mask<T> valid = (size <= largest<T> / 4) & is_finite(load<"normal">(rows, row));
  return {slip, closing_speed,
          select(valid, select(closing_speed > 0, slip_speed, 0), not_a_number<T>)};
}

/// The tangential impulse, as a share of the slip: all that grip asks for, if friction allows it.
template <class T>
VOLLEY_INLINE Lanes<T> rub_per_slip(const Response<T>& response, Lanes<T> slip_speed,
                                    Lanes<T> most_rub) {
  constexpr T least = std::numeric_limits<T>::denorm_min();
  const Lanes<T> sliding = most_rub / max(slip_speed, least);
  return min(sliding, response.grip_per_slip);
}

template <class T>
VOLLEY_INLINE void apply_impulses(Rows<T> rows, std::size_t row, const Vec3<T>& normal,
                                  const Contact<T>& contact, const Response<T>& response) {
  const Lanes<T> push = response.push_per_speed * contact.closing_speed;
  const Lanes<T> rub =
      rub_per_slip(response, contact.slip_speed, load<"friction">(rows, row) * push);
  const Mask<T> hit = contact.closing_speed > 0;
  const Vec3<T> velocity = load<"velocity">(rows, row) +
                           select(hit, normal * push - contact.slip * rub, Vec3<T>::zero());
  const Vec3<T> spin =
      load<"spin">(rows, row) +
      select(hit, cross(normal, contact.slip) * (rub * response.spin_per_rub), Vec3<T>::zero());

  const Mask<T> valid = is_finite(response.push_per_speed + contact.slip_speed +
                                  sum_of_magnitudes(velocity) + sum_of_magnitudes(spin));
  store<"velocity">(rows, row, select(valid, velocity, Vec3<T>::zero()));
  store<"spin">(rows, row, select(valid, spin, Vec3<T>::zero()));
  store_status(rows, row, hit, Mask<T>::of(false), !valid);
}

}  // namespace

template <class T>
void solve_bounce(const Block& block) {
  constexpr bool waits_on_memory = sizeof(T) == sizeof(double);  // in float, prefetching only costs
  const Rows<T> rows{block};
  Table<T, Vec3<T>> normals;
  Table<T, Response<T>> responses;
  Table<T, Contact<T>> contacts;
  const bool shares_materials =
      is_constant<"radius", "restitution", "friction", "grip", "inertia", "mass_ratio", "gyration">(
          rows);
  Materials<T> materials = materials_of(rows, 0);
  for (std::size_t first = 0, end = block.rows; first < end; first += block_rows<T>) {
    const std::size_t count = end - first < block_rows<T> ? end - first : block_rows<T>;
    for (std::size_t at = 0; at < count; at += lane_count<T>) {
      if (!shares_materials) materials = materials_of(rows, first + at);
      normals.store(at, unit_normal(rows, first + at));
      responses.store(at, response_of(rows, first + at, materials));
      if (waits_on_memory) prefetch_outputs(rows, first + at);
    }
    for (std::size_t at = 0; at < count; at += lane_count<T>) {
      contacts.store(at, contact_of(rows, first + at, normals.load(at)));
      if (waits_on_memory) prefetch_next_block<0, 2>(rows, first + at);
    }
    for (std::size_t at = 0; at < count; at += lane_count<T>) {
      apply_impulses(rows, first + at, normals.load(at), contacts.load(at), responses.load(at));
      if (waits_on_memory) prefetch_next_block<1, 2>(rows, first + at);
    }
  }
}

template Solve solve_bounce<float>;
template Solve solve_bounce<double>;

}  // namespace volley::VOLLEY_TARGET
