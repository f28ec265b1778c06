// The fields of scalar_ref's structs for intercept, bat_ball and select_target.
#pragma once

#include "scalar_ref/aim/intercept.hpp"
#include "scalar_ref/aim/select_target.hpp"
#include "scalar_ref/contact/bat_ball.hpp"
#include "support/rows.hpp"

namespace volley::support {

template <class Row>
void each_shooter_member(auto&& visit) {
  visit("shooter_position", &Row::shooter_position);
  visit("shooter_velocity", &Row::shooter_velocity);
  visit("speed", &Row::speed);
  visit("inherit", &Row::inherit);
  visit("delay", &Row::delay);
  visit("barrel", &Row::barrel);
  visit("max_time", &Row::max_time);
}

template <class T>
struct Members<scalar_ref::InterceptRow<T>> {
  using Row = scalar_ref::InterceptRow<T>;
  static void each(auto&& visit) {
    each_shooter_member<Row>(visit);
    visit("target_position", &Row::target_position);
    visit("target_velocity", &Row::target_velocity);
  }
};

template <class T>
struct Members<scalar_ref::InterceptAnswer<T>> {
  using Answer = scalar_ref::InterceptAnswer<T>;
  static void each(auto&& visit) {
    visit("status", &Answer::status);
    visit("time", &Answer::time);
    visit("direction", &Answer::direction);
    visit("impact", &Answer::impact);
    visit("aim_point", &Answer::aim_point);
  }
};

template <class T>
struct Members<scalar_ref::Target<T>> {
  using Row = scalar_ref::Target<T>;
  static void each(auto&& visit) {
    visit("target_position", &Row::target_position);
    visit("target_velocity", &Row::target_velocity);
    visit("target_layers", &Row::target_layers);
  }
};

template <class T>
struct Members<scalar_ref::SelectTargetRow<T>> {
  using Row = scalar_ref::SelectTargetRow<T>;
  static void each(auto&& visit) {
    each_shooter_member<Row>(visit);
    visit("target_mask", &Row::target_mask);
    visit("min_range", &Row::min_range);
    visit("max_range", &Row::max_range);
    visit("exclude", &Row::exclude);
  }
};

template <class T>
struct Members<scalar_ref::SelectTargetAnswer<T>> {
  static void each(auto&& visit) {
    Members<scalar_ref::InterceptAnswer<T>>::each(visit);
    visit("target", &scalar_ref::SelectTargetAnswer<T>::target);
  }
};

template <class T>
struct Members<scalar_ref::BatBallRow<T>> {
  using Row = scalar_ref::BatBallRow<T>;
  static void each(auto&& visit) {
    visit("knob_from", &Row::knob_from);
    visit("knob_to", &Row::knob_to);
    visit("tip_from", &Row::tip_from);
    visit("tip_to", &Row::tip_to);
    visit("ball_from", &Row::ball_from);
    visit("ball_to", &Row::ball_to);
    visit("ball_radius", &Row::ball_radius);
    visit("bat_radius", &Row::bat_radius);
    visit("knob_radius", &Row::knob_radius);
    visit("duration", &Row::duration);
    visit("motion", &Row::motion);
    visit("pivot", &Row::pivot);
  }
};

template <class T>
struct Members<scalar_ref::BatBallAnswer<T>> {
  using Answer = scalar_ref::BatBallAnswer<T>;
  static void each(auto&& visit) {
    visit("status", &Answer::status);
    visit("time", &Answer::time);
    visit("point", &Answer::point);
    visit("normal", &Answer::normal);
    visit("along", &Answer::along);
    visit("depth", &Answer::depth);
    visit("bat_velocity", &Answer::bat_velocity);
    visit("closing_speed", &Answer::closing_speed);
  }
};

/// An intercept's row with the target that its `target_index` names.
template <class Number>
struct AimedRow {
  scalar_ref::InterceptRow<Number> row;
  bool has_target = true;
};

template <class Number, class T>
std::vector<AimedRow<Number>> read_aimed_rows(const Columns<T>& inputs) {
  using Row = scalar_ref::InterceptRow<Number>;
  const std::vector<Row> rows = read_rows<Row>(inputs);
  const bool indexed = inputs.has("target_index");
  const std::vector<double> indices = read_column(inputs, "target_index");
  std::vector<AimedRow<Number>> aimed(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto index = static_cast<std::int32_t>(indices[i]);
    aimed[i].row = indexed ? scalar_ref::with_target_of<Row>(rows[i], rows, index) : rows[i];
    aimed[i].has_target = !indexed || index != -1;
  }
  return aimed;
}

}  // namespace volley::support
