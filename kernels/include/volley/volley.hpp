// All of Volley's C++ API. It needs C++17, and neither exceptions nor RTTI.
#pragma once

#include <volley/approach.hpp>
#include <volley/ballistic.hpp>
#include <volley/bat_ball.hpp>
#include <volley/crossing.hpp>
#include <volley/flight.hpp>
#include <volley/intercept.hpp>
#include <volley/layouts.hpp>
#include <volley/roots.hpp>
#include <volley/select_target.hpp>
