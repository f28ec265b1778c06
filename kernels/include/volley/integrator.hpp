// volley::Integrator, for programs that include it by this name.
#pragma once

#include <volley/enums.hpp>
