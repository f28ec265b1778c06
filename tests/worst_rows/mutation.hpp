// Small changes to a row, of every size from an ulp to the whole.
#pragma once

#include "support/workloads/lone_row.hpp"

namespace volley::worst {

/// Changes real numbers that vary from row to row; `eps` is the least relative change.
support::LoneRow mutated(support::LoneRow row, double eps, support::Random& random);

/// `to`, moved on along the line from `from`: slow rows lie on thin ridges.
support::LoneRow extrapolated(const support::LoneRow& from, support::LoneRow to, double share);

}  // namespace volley::worst
