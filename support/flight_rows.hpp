// The names of the members of the flight kernels' reference structs.
#pragma once

#include "scalar_ref/aim/ballistic.hpp"
#include "scalar_ref/flight/approach.hpp"
#include "scalar_ref/flight/crossing.hpp"
#include "scalar_ref/flight/flight.hpp"
#include "scalar_ref/math/roots.hpp"
#include "support/rows.hpp"

namespace volley::support {

template <class T>
struct Members<scalar_ref::Medium<T>> {
  using Row = scalar_ref::Medium<T>;
  static void each(auto&& visit) {
    visit("gravity", &Row::gravity);
    visit("drag", &Row::drag);
    visit("integrator", &Row::integrator);
    visit("step", &Row::step);
  }
};

template <class T>
struct Members<scalar_ref::Ball<T>> {
  using Row = scalar_ref::Ball<T>;
  static void each(auto&& visit) {
    Members<scalar_ref::Medium<T>>::each(visit);
    visit("position", &Row::position);
    visit("velocity", &Row::velocity);
  }
};

template <class T>
struct Members<scalar_ref::FlightRow<T>> {
  static void each(auto&& visit) {
    Members<scalar_ref::Ball<T>>::each(visit);
    visit("time", &scalar_ref::FlightRow<T>::time);
  }
};

template <class T>
struct Members<scalar_ref::FlightAnswer<T>> {
  using Answer = scalar_ref::FlightAnswer<T>;
  static void each(auto&& visit) {
    visit("status", &Answer::status);
    visit("position", &Answer::position);
    visit("velocity", &Answer::velocity);
  }
};

template <class T>
struct Members<scalar_ref::CrossingRow<T>> {
  using Row = scalar_ref::CrossingRow<T>;
  static void each(auto&& visit) {
    Members<scalar_ref::Ball<T>>::each(visit);
    visit("plane_point", &Row::plane_point);
    visit("plane_normal", &Row::plane_normal);
    visit("radius", &Row::radius);
    visit("max_time", &Row::max_time);
    visit("sense", &Row::sense);
  }
};

template <class T>
struct Members<scalar_ref::CrossingAnswer<T>> {
  using Answer = scalar_ref::CrossingAnswer<T>;
  static void each(auto&& visit) {
    visit("status", &Answer::status);
    visit("time", &Answer::time);
    visit("position", &Answer::position);
    visit("velocity", &Answer::velocity);
  }
};

/// Without `target_index`: see read_ballistic_rows.
template <class T>
struct Members<scalar_ref::BallisticRow<T>> {
  using Row = scalar_ref::BallisticRow<T>;
  static void each(auto&& visit) {
    Members<scalar_ref::Medium<T>>::each(visit);
    visit("target_position", &Row::target_position);
    visit("target_velocity", &Row::target_velocity);
    visit("target_acceleration", &Row::target_acceleration);
    visit("shooter_position", &Row::shooter_position);
    visit("shooter_velocity", &Row::shooter_velocity);
    visit("speed", &Row::speed);
    visit("thrust", &Row::thrust);
    visit("inherit", &Row::inherit);
    visit("delay", &Row::delay);
    visit("barrel", &Row::barrel);
    visit("max_time", &Row::max_time);
    visit("arc", &Row::arc);
  }
};

template <class T>
struct Members<scalar_ref::BallisticAnswer<T>> {
  using Answer = scalar_ref::BallisticAnswer<T>;
  static void each(auto&& visit) {
    visit("status", &Answer::status);
    visit("time", &Answer::time);
    visit("velocity", &Answer::velocity);
    visit("direction", &Answer::direction);
    visit("impact", &Answer::impact);
    visit("aim_point", &Answer::aim_point);
  }
};

template <class T>
struct Members<scalar_ref::ApproachRow<T>> {
  using Row = scalar_ref::ApproachRow<T>;
  static void each(auto&& visit) {
    visit("position", &Row::position);
    visit("velocity", &Row::velocity);
    visit("observer", &Row::observer);
    visit("up", &Row::up);
    visit("min_alignment", &Row::min_alignment);
  }
};

template <class T>
struct Members<scalar_ref::ApproachAnswer<T>> {
  static void each(auto&& visit) {
    visit("alignment", &scalar_ref::ApproachAnswer<T>::alignment);
    visit("status", &scalar_ref::ApproachAnswer<T>::status);
  }
};

template <class T>
struct Members<scalar_ref::RootsRow<T>> {
  using Row = scalar_ref::RootsRow<T>;
  static void each(auto&& visit) {
    visit("c4", &Row::c4);
    visit("c3", &Row::c3);
    visit("c2", &Row::c2);
    visit("c1", &Row::c1);
    visit("c0", &Row::c0);
    visit("lower", &Row::lower);
    visit("upper", &Row::upper);
  }
};

template <class T>
struct Members<scalar_ref::RootsAnswer<T>> {
  using Answer = scalar_ref::RootsAnswer<T>;
  static void each(auto&& visit) {
    visit("status", &Answer::status);
    visit("count", &Answer::count);
    visit("root_0", &Answer::root_0);
    visit("root_1", &Answer::root_1);
    visit("root_2", &Answer::root_2);
    visit("root_3", &Answer::root_3);
  }
};

/// Each row with the target that its `target_index` names.
template <class Number, class T>
std::vector<scalar_ref::BallisticRow<Number>> read_ballistic_rows(const Columns<T>& inputs) {
  using Row = scalar_ref::BallisticRow<Number>;
  std::vector<Row> rows = read_rows<Row>(inputs);
  if (!inputs.has("target_index")) return rows;
  const std::vector<Row> targets = rows;
  const std::vector<double> indices = read_column(inputs, "target_index");
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Row target;
    target.target_position = rows[i].shooter_position;
    if (indices[i] >= 0 && indices[i] < static_cast<double>(targets.size())) {
      target = targets[static_cast<std::size_t>(indices[i])];
    } else {
      rows[i].lookup = indices[i] == -1 ? scalar_ref::TargetLookup::none
                                        : scalar_ref::TargetLookup::out_of_range;
    }
    rows[i].target_position = target.target_position;
    rows[i].target_velocity = target.target_velocity;
    rows[i].target_acceleration = target.target_acceleration;
  }
  return rows;
}

}  // namespace volley::support
