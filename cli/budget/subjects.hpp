// A workload, solved by the library or by scalar_ref.
#pragma once

#include <memory>

#include "cli/budget/measure.hpp"
#include "cli/command/request.hpp"
#include "support/workloads/workloads.hpp"

namespace volley::cli {

std::unique_ptr<Subject> make_library_subject(const support::Workload& workload,
                                              const Machine& machine);
std::unique_ptr<Subject> make_reference_subject(const support::Workload& workload,
                                                Precision precision);

}  // namespace volley::cli
