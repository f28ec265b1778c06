// crossing: the first time at which a ball passes a plane in a given sense. See gap.hpp.
#include "solve/crossing/root_finding.hpp"
#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {
namespace plane {
namespace {

template <Drag Kind, class T>
using Models = FlightModels<Kind, T, schema::crossing>;

template <Drag Kind, class T>
VOLLEY_INLINE void project_on_normals(Rows<T> rows, Models<Kind, T>& models,
                                      Table<T, Search<T>>& searches) {
  for (std::size_t row = 0, end = rows.block.rows; row < end; row += lane_count<T>) {
    searches.store(row, &Search<T>::gap, gap_of(rows, row, models.at(row)));
    prefetch_next_block<0, 2>(rows, row);
  }
}

template <Drag Kind, class T>
VOLLEY_INLINE void solve_parabolas(Rows<T> rows, Table<T, Search<T>>& searches) {
  const auto sense = option<"sense">(rows);
  for (std::size_t row = 0, end = rows.block.rows; row < end; row += lane_count<T>) {
    const Gap<T> gap = facing(sense, searches.load(row).gap);
    searches.store(row, &Search<T>::gap, gap);
    searches.store(row, &Search<T>::root, bounding_parabola_root<Kind>(sense, gap));
    prefetch_next_block<1, 2>(rows, row);
  }
}

template <class T>
VOLLEY_NOINLINE Mask<T> has_promised_sizes(Rows<T> rows, std::size_t row) {
  constexpr Range<T> range = promised_sizes<T>;
  const Vec3<T> offset = load<"position">(rows, row) - load<"plane_point">(rows, row);
  return range.holds_or_is_zero(sum_of_magnitudes(offset) + load<"radius">(rows, row)) &
         range.holds_or_is_zero(sum_of_magnitudes(load<"velocity">(rows, row))) &
         range.holds_or_is_zero(sum_of_magnitudes(load<"gravity">(rows, row)));
}

template <Drag Kind, class T>
VOLLEY_INLINE void fly_to_roots(Rows<T> rows, Models<Kind, T>& models,
                                const Table<T, Search<T>>& searches) {
  for (std::size_t row = 0, end = rows.block.rows; row < end; row += lane_count<T>) {
    const FlightModel<T> model = models.at(row);
    const Search<T> search = searches.load(row);
    const Lanes<T> time = search.root.time;
    const Curves<T> curves = Kind == Drag::none ? curves_at<Drag::none, T>(0, time) : search.curves;
    const BallState<T> motion = motion_after(rows, row, model, curves, model.per_gravity(curves));

    const Mask<T> falls = search.root.status.is(Status::hit);
    Mask<T> invalid = search.root.status.is(Status::invalid);
    Mask<T> hit = falls & (time <= load<"max_time">(rows, row));
    // A row of promised sizes gets too far only after its window has ended.
    const Vec3<T> sum = motion.position * 0.25 + motion.velocity;
    const Mask<T> too_far = !((time <= longest_time<T>)&is_finite(sum.x + sum.y + sum.z));
    // With drag such a time is only an estimate, and may be on the wrong side of `max_time`.
    const Mask<T> in_doubt = hit | ((model.rate.high > 0) & (time > longest_time<T>));
    const Mask<T> extreme = falls & ((in_doubt & too_far) | ((time > 0) & (time < brief_time<T>)));
    if (any(extreme)) [[unlikely]] {
      invalid |= extreme & !has_promised_sizes(rows, row);
      hit &= !(too_far | invalid);
    }
    store_status(rows, row, hit, Mask<T>::of(false), invalid);
    store<"time">(rows, row, select(hit, time, infinity<T>));
    store_motion(rows, row, hit, motion);
  }
}

template <Drag Kind, class T>
VOLLEY_NOINLINE void cross_in_closed_form(Rows<T> rows) {
  Models<Kind, T> models(rows);
  Table<T, Search<T>> searches;
  project_on_normals(rows, models, searches);
  solve_parabolas<Kind>(rows, searches);
  if constexpr (Kind == Drag::any) refine_by_newton(rows.block.rows, searches);
  fly_to_roots(rows, models, searches);
}

}  // namespace
}  // namespace plane

template <class T>
void solve_crossing(const Block& block) {
  const plane::Rows<T> rows{block};
  has_no_drag(rows) ? plane::cross_in_closed_form<Drag::none>(rows)
                    : plane::cross_in_closed_form<Drag::any>(rows);
}

template Solve solve_crossing<float>;
template Solve solve_crossing<double>;

}  // namespace volley::VOLLEY_TARGET
