// crossing for rows with air.
//
// Over a leg the gap is a quintic, whose control points tell whether it falls through zero once,
// never, or perhaps; in the last case the leg is halved. The flight stops at the first leg with a
// fall, and the root is found in it afterwards. For a ball that starts touching, the same is done
// with the slope of the gap, until the ball has left the plane.
#include "solve/crossing/in_air.hpp"

#include "block/flights.hpp"
#include "block/unfinished.hpp"
#include "math/bracket.hpp"
#include "solve/crossing/contact.hpp"

namespace volley::VOLLEY_TARGET::plane {
namespace {

template <class T>
class AirCrossing {
 public:
  VOLLEY_INLINE explicit AirCrossing(Rows<T> rows) : rows_(rows), normals_(rows), flights_(rows) {}

  VOLLEY_INLINE void solve() {
    for (std::size_t row = 0; row < rows_.block.rows; row += lane_count<T>) launch(row);
    flights_.fly([this](std::size_t at, const Leg<T>& leg, Mask<T> accurate)
                     VOLLEY_INLINE_LAMBDA { return watch(at, leg, accurate); });
    find_roots();
    for (std::size_t row = 0; row < rows_.block.rows; row += lane_count<T>) store_outputs(row);
  }

 private:
  struct Watch {
    Vec3<T> normal;  // unit, towards the side from which a pass counts
    Lanes<T> height;
    Sides<T> sides;
    Mask<T> touching;   // the ball has not yet left the plane
    Mask<T> sideless;   // nor has a point that starts on it
    Mask<T> one_way;    // nothing can turn the ball back once it moves along `normal`
    Mask<T> was_above;  // the last leg ended above the plane
    Mask<T> contact;    // the flight has stopped at a leg with a fall
  };

  VOLLEY_INLINE Watch& watch_at(std::size_t row) { return watches_[row / lane_count<T>]; }

  struct Search {
    Polynomial<T, 5> rising;
    Bracket<T> bracket;
  };

  struct Signs {
    Mask<T> falls, rises;
  };

  template <std::size_t Count>
  VOLLEY_INLINE static Signs changes_of(const Mask<T> (&above)[Count]) {
    Signs signs{Mask<T>::of(false), Mask<T>::of(false)};
#pragma GCC unroll 8
    for (std::size_t i = 1; i < Count; ++i)
      signs = {signs.falls | (above[i - 1] & !above[i]), signs.rises | (above[i] & !above[i - 1])};
    return signs;
  }

  VOLLEY_INLINE static Mask<T> one_way(const AirLaw<T>& law, const Vec3<T>& normal) {
    const Lanes<T> least_push = min(dot(normal, law.gravity), dot(normal, law.wind));
    return (least_push >= 0) & (largest_magnitude(law.magnus) == 0);
  }

  VOLLEY_INLINE void launch(std::size_t row) {
    const Body<T>& body = flights_.set_body(rows_, row);
    const Normal<T> normal = normals_.at(row);
    const Start<T> start = start_of(rows_, row, normal, undamped_model(Integrator::exact, T{0}));
    const Lanes<T> per_length = 1 / normal.length;
    const Vec3<T> facing = normal.vector * (per_length * start.sides.before);
    const Mask<T> sideless = Mask<T>::of(option<"sense">(rows_) == Sense::any) &
                             (start.gap.height == 0) & !start.touching;
    watch_at(row) = {
        facing,   start.gap.height * per_length, start.sides,        start.touching,
        sideless, one_way(body.law, facing),     Mask<T>::of(false), Mask<T>::of(false)};

    // A first leg that ends before a small hop does saves halving it.
    const Mask<T> hops = start.touching & (start.gap.climb > 0) & (start.gap.lift < 0);
    const Lanes<T> first_leg =
        select(hops, max(1.5 * start.gap.climb / -start.gap.lift, shortest_time<T>), infinity<T>);
    flights_.launch(row, (body.law.drag + start.gap.rate >= 0) & has_air(rows_, row),
                    load<"velocity">(rows_, row),
                    clamp(load<"max_time">(rows_, row), shortest_time<T>, promised_sizes<T>.high),
                    option<"tolerance">(rows_), first_leg);
  }

  /// The gap at the start of a leg, and what the leg adds to it.
  struct LegGap {
    Lanes<T> start;
    Hermite<T> change;
  };

  VOLLEY_INLINE static LegGap gap_over(const Watch& watch, const Leg<T>& leg) {
    const auto component = [&](const Vec3<T>& v)
                               VOLLEY_INLINE_LAMBDA { return dot(watch.normal, v); };
    return {watch.height + component(leg.travel), leg.along(component)};
  }

  /// The next pass of a point on the plane is from the side that it first moves to, which the air
  /// may decide. It is chosen anew until a leg has taken the point off the plane.
  VOLLEY_NOINLINE void choose_side(std::size_t at, Mask<T> sideless) {
    Watch& watch = watch_at(at);
    const Leg<T> leg = flights_.leg(at);
    const ControlPoints<T, 5> points = gap_over(watch, leg).change.control_points();
    // The first points are exact. The middle ones carry the step's error, which may have any sign.
    const Lanes<T> error =
        option<"tolerance">(rows_) * largest_magnitude(leg.mean_velocity) * leg.duration;
    Lanes<T> first_move = points.at[5];
    for (int i = 4; i >= 1; --i)
      first_move = select(abs(points.at[i]) > (i > 2 ? error : 0), points.at[i], first_move);
    const Lanes<T> turn = select(sideless & (first_move < 0), -1, 1);
    watch.normal = watch.normal * turn;
    watch.one_way = one_way(flights_.body(at).law, watch.normal);
    watch.sides.before *= turn;
  }

  VOLLEY_INLINE LegVerdict<T> watch(std::size_t at, const Leg<T>& leg, Mask<T> accurate) {
    Watch& watch = watch_at(at);
    if (const Mask<T> sideless = accurate & watch.sideless; any(sideless))
      choose_side(at, sideless);
    const LegGap gap = gap_over(watch, leg);
    const ControlPoints<T, 5> points = gap.change.control_points();
    Mask<T> above[6];
#pragma GCC unroll 8
    for (int i = 0; i <= 5; ++i) above[i] = points.at[i] > -gap.start;
    above[0] |= (gap.start == 0) & above[1];
    Signs signs = changes_of(above);
    // Rounding can end a leg just above the plane, and start the next just below it.
    signs.falls |= watch.was_above & !above[0];

    const Mask<T> touching = watch.touching;
    if (any(touching)) {
      const Signs turn = turn_while_touching(at);
      signs = {select(touching, turn.falls, signs.falls),
               select(touching, turn.rises, signs.rises)};
    }
    // A chord that rises has fallen only by that rounding, and cannot be halved.
    if (leg.is_chord) signs.falls &= !signs.rises;
    Mask<T> halve = signs.falls & signs.rises;
    if (any(halve & accurate)) halve &= !is_flat(at);
    if (leg.is_chord) halve = leg.is_run() & (signs.falls | touching | may_reach_plane(gap, leg));
    if (any(flights_.has_settled(at))) signs.falls &= !runs_alongside(at, gap.change.shift);

    const Mask<T> contact = accurate & signs.falls & !halve;
    const Mask<T> taken = accurate & !(signs.falls | halve);
    const Mask<T> escapes = taken & watch.one_way & (gap.change.last_slope >= 0);
    watch.contact |= contact;
    watch.was_above = select(taken, above[5], watch.was_above);
    watch.touching &= !(taken & above[5]);
    watch.sideless &= !(taken & above[5]);
    return {contact | escapes, halve};
  }

  /// For a run of ticks.
  VOLLEY_INLINE static Mask<T> may_reach_plane(const LegGap& gap, const Leg<T>& leg) {
    const Lanes<T> end = gap.start + gap.change.shift;
    return !((min(gap.start, end) > leg.stray()) | (max(gap.start, end) < -leg.stray()));
  }

  /// For a ball that touches at the start of a leg: `falls` if it turns to move in while it may
  /// still touch, and also `rises` if that needs a shorter leg to be sure of.
  VOLLEY_NOINLINE Signs turn_while_touching(std::size_t at) {
    const auto [start, change] = gap_over(watch_at(at), flights_.leg(at));
    const ControlPoints<T, 5> points = change.control_points();
    Mask<T> leaving[6] = {Mask<T>::of(true)};
    Mask<T> may_clear = Mask<T>::of(false);
    for (int i = 1; i <= 5; ++i) {
      leaving[i] = points.at[i] >= points.at[i - 1];
      may_clear |= points.at[i] > -start;
    }
    const Signs turn = changes_of(leaving);
    const Mask<T> enters_at_once = (points.at[1] < 0) | ((points.at[1] == 0) & (points.at[2] < 0));
    const Mask<T> ends_clear = (points.at[5] > -start) & !turn.rises;
    return {enters_at_once | (turn.falls & !ends_clear),
            (!enters_at_once) & (turn.rises | may_clear)};
  }

  /// Whether a leg moves the ball along the normal by too little to matter, or cannot be shorter.
  VOLLEY_NOINLINE Mask<T> is_flat(std::size_t at) {
    const Hermite<T> change = gap_over(watch_at(at), flights_.leg(at)).change;
    const Flight<T>& flight = flights_.flight(at);
    Lanes<T> spread = 0;
    for (const Lanes<T>& point : change.control_points().at) spread = max(spread, abs(point));
    return (spread <= flight.path_length * (option<"tolerance">(rows_) / 16)) |
           (flight.duration <= max(8 * epsilon<T> * flight.time, shortest_time<T>));
  }

  /// A settled ball that nears the plane only by rounding would meet it at an absurd time.
  VOLLEY_NOINLINE Mask<T> runs_alongside(std::size_t at, Lanes<T> shift) const {
    const Leg<T> leg = flights_.leg(at);
    return flights_.has_settled(at) &
           (abs(shift) <= 8 * epsilon<T> * largest_magnitude(leg.mean_velocity) * leg.duration);
  }

  VOLLEY_INLINE Search search_in_last_leg(std::size_t row) {
    const Watch& watch = watch_at(row);
    const LegGap gap = gap_over(watch, flights_.leg(row));
    Polynomial<T, 5> falling = gap.change.polynomial();
    falling.c[0] = gap.start;
    const Mask<T> touching = watch.touching;
    if (any(touching)) {
      const Polynomial<T, 4> slope = derivative(falling);
#pragma GCC unroll 8
      for (int i = 0; i <= 5; ++i)
        falling.c[i] = select(touching, i < 5 ? slope.c[i] : 0, falling.c[i]);
    }
    const Mask<T> at_once = (falling.c[0] < 0) | ((falling.c[0] == 0) & (falling.c[1] <= 0));
    const Lanes<T> size =
        abs(falling.c[0]) + abs(falling.c[1]) + abs(falling.c[2]) + abs(gap.change.shift);
    const Lanes<T> end = select(at_once | !watch.contact, 0, 1);
    // A root at 0 is not the one wanted, so a leg that starts on the plane is searched from late
    // on. Never from its very end, where the ball may be a rounding from coming out again.
    const Lanes<T> late = end * (15.0 / 16);
    const Lanes<T> on_chord = max(min(gap.start / -gap.change.shift, late), 0);
    const Lanes<T> guess = select(falling.c[0] == 0, late, select(touching, 0, on_chord));
    return {falling * -safe_scale(size), {0, guess, end}};
  }

  VOLLEY_NOINLINE void find_roots() {
    constexpr int most_steps = 64;  // 3 is usual
    Unfinished<T> unclosed;
    for (std::size_t row = 0; row < rows_.block.rows; row += lane_count<T>) {
      const Mask<T> contact = watch_at(row).contact;
      if (!any(contact)) continue;
      const Search search = search_in_last_leg(row);
      searches_.store(row, search);
      unclosed.add(row, contact & !search.bracket.is_closed());
    }
    unclosed.run_in_place([this](const Slot<T>& slot) VOLLEY_INLINE_LAMBDA {
      const Search search = searches_.load(slot.at);
      const Bracket<T> next = narrow<Shape::may_turn>(search.rising, search.bracket);
      const Bracket<T> bracket{select(slot.open, next.low, search.bracket.low),
                               select(slot.open, next.x, search.bracket.x),
                               select(slot.open, next.high, search.bracket.high)};
      searches_.store(slot.at, &Search::bracket, bracket);
      return slot.open & (bracket.high - bracket.low > 4 * epsilon<T> * bracket.x) &
             Mask<T>::of(slot.round < most_steps);
    });
  }

  VOLLEY_INLINE void store_outputs(std::size_t row) {
    const Watch& watch = watch_at(row);
    // Time 0 is for a ball that starts on the plane, however near another may be.
    const Mask<T> starts_clear = (watch.height > 0) & !watch.touching;
    const Lanes<T> max_time = load<"max_time">(rows_, row);
    const Mask<T> hit = watch.contact & !(starts_clear & (max_time == 0));
    BallState<T> ball{Vec3<T>::zero(), Vec3<T>::zero()};
    Lanes<T> time = infinity<T>;
    if (any(hit)) {
      const Leg<T> leg = flights_.leg(row);
      const Lanes<T> share = searches_.load(row).bracket.x;
      VOLLEY_ASSERT_WHERE(hit, (share >= 0) & (share <= 1));
      const auto [travel, velocity] = leg.at(share);
      const Lanes<T> earliest = select(starts_clear, shortest_time<T>, 0);
      time = min(max(leg.time + leg.duration * share, earliest), max_time);
      ball = {contact_position(rows_, row, normals_.at(row), watch.sides,
                               load<"position">(rows_, row) + travel),
              velocity};
    }
    store_status(rows_, row, hit, Mask<T>::of(false), flights_.outcome(row).is(Status::invalid));
    store<"time">(rows_, row, select(hit, time, infinity<T>));
    store_motion(rows_, row, hit, ball);
  }

  Rows<T> rows_;
  Normals<T> normals_;
  WideFlights<T, Seen::throughout> flights_;
  Watch watches_[wide_slice_rows<T> / lane_count<T>];
  WideSliceTable<T, Search> searches_;
};

}  // namespace

template <class T>
void cross_in_air(const Block& block) {
  AirCrossing<T>(Rows<T>{block}).solve();
}

template Solve cross_in_air<float>;
template Solve cross_in_air<double>;

}  // namespace volley::VOLLEY_TARGET::plane
