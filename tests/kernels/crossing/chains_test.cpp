// What one call returns is good input for the next: balls that bounce, settle and roll for
// thousands of frames, as a game plays them.
#include <volley/volley.hpp>

#include "tests/judge/known_answers.hpp"

namespace volley::judging {
namespace {

struct Court {
  const char* name;
  Point origin;
  Point normal;
  double radius;
  Sense sense;
  double drag = 0;
  double air_drag = 0;
};

template <class T>
class Rally {
 public:
  struct Vec {
    T x, y, z;
    operator Point() const { return {x, y, z}; }
  };
  struct Ball {
    Vec position, velocity, gravity;
    T time_left;
    T restitution;
    Status status;
    T time;
    Vec contact, arrival;
    bool rolls;
    int frames_since_hit;
  };

  explicit Rally(const Court& court) : court_(court), up_(unit(court.normal)), balls_(24) {
    support::Random random(7);
    for (Ball& ball : balls_) {
      // A ball dropped on the plane's own point has the least rounding to hide in.
      const double spread = random.chance(0.3) ? 0 : 1;
      const Point aside = random.perpendicular(up_) * spread;
      ball.position = rounded(court.origin + aside + up_ * (court.radius + random.uniform(0.1, 3)));
      ball.velocity = rounded(random.within(3) * spread);
      ball.gravity = rounded({0, -9.81, 0});
      ball.restitution = static_cast<T>(random.chance(0.25) ? 0 : random.uniform(0.5, 0.999));
    }
  }

  void play_frame() {
    for (Ball& ball : balls_) ball.time_left = frame;
    for (int contact = 0; contact < 8 && bounce_once(); ++contact) {
    }
    ASSERT_TRUE(flight<T>(balls_.size(),
                          {.position = column(&Ball::position),
                           .velocity = column(&Ball::velocity),
                           .gravity = column(&Ball::gravity),
                           .drag = court_.drag,
                           .time = column(&Ball::time_left),
                           .air_drag = court_.air_drag},
                          {.status = column(&Ball::status),
                           .position = column(&Ball::position),
                           .velocity = column(&Ball::velocity)}));
    for (Ball& ball : balls_) {
      ASSERT_EQ(ball.status, Status::hit);
      const double rounding = eps * (length(Point(ball.position)) + 1);
      // Nothing holds a rolling ball to the plane, so each frame may add its rounding.
      const int drift = ball.rolls ? ++ball.frames_since_hit : 0;
      ASSERT_GE(height(ball.position), -(64 + drift) * rounding) << "a ball fell through";
    }
  }

  int bounces() const { return bounces_; }
  std::size_t rolling() const { return std::ranges::count(balls_, true, &Ball::rolls); }

 private:
  static constexpr T frame = T{1} / 30;
  static constexpr double eps = std::numeric_limits<T>::epsilon();

  static Vec rounded(Point p) {
    return {static_cast<T>(p.x), static_cast<T>(p.y), static_cast<T>(p.z)};
  }
  auto column(auto member) { return field(balls_, member); }
  double height(Point position) const {
    return dot(position - rounded(court_.origin), up_) - static_cast<T>(court_.radius);
  }

  /// Returns whether any ball hit.
  bool bounce_once() {
    EXPECT_TRUE(crossing<T>(balls_.size(),
                            {.position = column(&Ball::position),
                             .velocity = column(&Ball::velocity),
                             .gravity = column(&Ball::gravity),
                             .drag = court_.drag,
                             .plane_point = {court_.origin.x, court_.origin.y, court_.origin.z},
                             .plane_normal = {court_.normal.x, court_.normal.y, court_.normal.z},
                             .radius = court_.radius,
                             .max_time = column(&Ball::time_left),
                             .sense = court_.sense,
                             .air_drag = court_.air_drag},
                            {.status = column(&Ball::status),
                             .time = column(&Ball::time),
                             .position = column(&Ball::contact),
                             .velocity = column(&Ball::arrival)}));
    bool any = false;
    for (Ball& ball : balls_) {
      EXPECT_NE(ball.status, Status::invalid);
      if (ball.status != Status::hit) continue;
      any |= !ball.rolls;
      ball.frames_since_hit = 0;
      const double closing = -dot(Point(ball.arrival), up_);
      EXPECT_GE(closing, -64 * eps * (length(Point(ball.arrival)) + 1)) << "a bounce was met twice";
      bounces_ += ball.rolls ? 0 : 1;
      ball.rolls |= closing * ball.restitution < 0.2;
      ball.position = ball.contact;
      ball.velocity =
          rounded(Point(ball.arrival) + up_ * (closing * (ball.rolls ? 1 : 1 + ball.restitution)));
      ball.time_left -= ball.time;
      if (ball.rolls)
        ball.gravity = rounded(Point(ball.gravity) - up_ * dot(Point(ball.gravity), up_));
    }
    return any;
  }

  Court court_;
  Point up_;
  std::vector<Ball> balls_;
  int bounces_ = 0;
};

template <class T>
class CrossingChains : public testing::Test {};
TYPED_TEST_SUITE(CrossingChains, Precisions, );

TYPED_TEST(CrossingChains, NoBallIsLostAndNoBounceIsMetTwice) {
  constexpr Point floor{0, 1, 0};
  constexpr Point slope{0.3, 2, -0.1};
  constexpr Point far{3000, 700.3, -2000};
  const Court courts[] = {{"floor", {}, floor, 0.11, Sense::against},
                          {"any sense", {}, floor, 0.11, Sense::any},
                          {"no radius", {}, floor, 0, Sense::against},
                          {"far floor", far, floor, 0.11, Sense::any},
                          {"far floor, no radius", far, floor, 0, Sense::against},
                          {"slope", {}, slope, 0.11, Sense::any, 0.5},
                          {"far slope", far, slope, 0.11, Sense::against, 0.5},
                          {"damped to the denormals", {}, floor, 0.11, Sense::against, 9},
                          {"damped, no radius", {}, floor, 0, Sense::against, 9},
                          {"in air", {}, floor, 0.11, Sense::any, 0, 0.1}};
  for (const Court& court : courts) {
    SCOPED_TRACE(court.name);
    Rally<TypeParam> rally(court);
    for (int frame = 0; frame < 3000 && !this->HasFailure(); ++frame) rally.play_frame();
    EXPECT_GT(rally.bounces(), 40);
    EXPECT_GT(rally.rolling(), 12U);
  }
}

/// A frame that ends within rounding of a contact must leave it to this frame or to the next.
TYPED_TEST(CrossingChains, AContactOnAFrameBoundaryIsFound) {
  using T = TypeParam;
  support::Random random(3);
  for (int trial = 0; trial < 4000; ++trial) {
    const double frame = 1.0 / 30;
    const double radius = trial % 2 == 0 ? 0 : 0.11;
    const double speed = random.uniform(0, 30);
    const double start = (radius + (speed + 9.81 * frame / 2) * frame) *
                         (1 + random.uniform(-4, 4) * std::numeric_limits<T>::epsilon());
    T y = static_cast<T>(start);
    T velocity = static_cast<T>(-speed);
    Status status = Status::miss;
    for (int call = 0; call < 2 && status == Status::miss; ++call) {
      ASSERT_TRUE(crossing<T>(1,
                              {.position = {0, y},
                               .velocity = {0, velocity},
                               .gravity = {0, -9.81},
                               .plane_point = {0, 0},
                               .plane_normal = {0, 1},
                               .radius = radius,
                               .max_time = frame,
                               .sense = Sense::against},
                              {.status = &status}));
      T unused[2];
      ASSERT_TRUE(flight<T>(
          1, {.position = {0, y}, .velocity = {0, velocity}, .gravity = {0, -9.81}, .time = frame},
          {.position = {unused, &y}, .velocity = {unused + 1, &velocity}}));
    }
    ASSERT_EQ(status, Status::hit) << "from " << start << " at " << speed;
  }
}

template <class T>
support::Columns<T> on_floor(double height, Point velocity, double radius, Sense sense,
                             double drag = 0) {
  return solved(one_row<T>("crossing",
                           {{"position", {0, height}},
                            {"velocity", velocity},
                            {"gravity", {0, -9.81}},
                            {"plane_point", {}},
                            {"plane_normal", {0, 1}}},
                           {{"radius", radius}, {"drag", drag}},
                           {{"sense", static_cast<double>(sense)}}))
      .outputs;
}

TYPED_TEST(CrossingChains, ATouchingBallHitsWhenItMovesIn) {
  using T = TypeParam;
  for (const Sense sense : {Sense::any, Sense::against}) {
    const auto sunk = on_floor<T>(0.1, {4, -1}, 0.105, sense);
    EXPECT_EQ(sunk.get("time", 0), 0);
    EXPECT_EQ(sunk.get("position", 0, 1), static_cast<T>(0.105));
    EXPECT_EQ(on_floor<T>(0.105, {4, 0}, 0.105, sense).get("time", 0), 0);
    EXPECT_NEAR(on_floor<T>(0.1, {1, 0.0981}, 0.105, sense).get("time", 0), 0.01, 1e-8);
    EXPECT_NEAR(on_floor<T>(0.1, {1, 0.0981}, 0.105, sense, 5).get("time", 0), std::log(1.05) / 5,
                1e-8);
    EXPECT_EQ(on_floor<T>(0.109999985, {0, -9.026055}, 0.11, sense).get("time", 0), 0);
    EXPECT_NEAR(on_floor<T>(0.10999999999999993, {0, 4.905}, 0.11, sense).get("time", 0), 1, 1e-6);
  }
  const auto frozen = solved<T>("crossing",
                                {{"position", {1.2414, 0, 0}},
                                 {"velocity", {3, 0, 1}},
                                 {"gravity", {}},
                                 {"plane_point", {1.27, 0, 0}},
                                 {"plane_normal", {-1, 0, 0}}},
                                {{"radius", 0.0286}});
  EXPECT_NEAR(frozen.get("time", 0), 0, 1e-7);
}

TYPED_TEST(CrossingChains, APointBehindThePlaneByItsOwnRoundingIsOnIt) {
  using T = TypeParam;
  const auto time_from = [](T height) {
    return solved(one_row<T>("crossing",
                             {{"position", {0, height}},
                              {"velocity", {0, -1}},
                              {"gravity", {}},
                              {"plane_point", {0, 700}},
                              {"plane_normal", {0, 1}}},
                             {}, {{"sense", VOLLEY_SENSE_AGAINST}}))
        .outputs.get("time", 0);
  };
  EXPECT_EQ(time_from(std::nextafter(T{700}, T{0})), 0);
  EXPECT_EQ(time_from(T{699.99}), schema::infinity);
}

TYPED_TEST(CrossingChains, NoSpeedIsTooSlow) {
  using T = TypeParam;
  for (T speed = 1; speed > 0; speed /= 16) {
    for (const double radius : {0.0, 0.11}) {
      const auto hop = on_floor<T>(0.11, {speed, speed}, 0.11 - radius / 2, Sense::against, 0.5);
      EXPECT_EQ(hop.get("status", 0), VOLLEY_HIT) << speed;
    }
    Status status{};
    ASSERT_TRUE(crossing<T>(1,
                            {.position = {0, 0},
                             .velocity = {0, speed},
                             .gravity = {0, -9.81},
                             .plane_point = {0, 0},
                             .plane_normal = {0, 1}},
                            {.status = &status}));
    EXPECT_EQ(status, Status::hit) << speed;
  }
}

}  // namespace
}  // namespace volley::judging
