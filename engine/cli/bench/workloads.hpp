#pragma once

#include <isomarch/field.hpp>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace isomarch::bench {

/// Where Debian's package mricron-data puts the scan of the workload `brain`.
inline constexpr const char* usual_brain_path = "/usr/share/mricron/templates/ch2better.nii.gz";

struct Workload {
    std::string name;
    std::function<Field(const Context&)> make_field;
    double level = 0;
    /// A re-level alternates between `level` and this.
    double nearby_level = 0;
    /// The same samples for the CPU mesher. Empty if the workload is only for GPUs.
    std::function<Volume()> make_volume{};
};

/// `small` gives those that a software renderer gets through in about a minute.
std::vector<Workload> standard_workloads(bool small, const std::filesystem::path& brain);

} // namespace isomarch::bench
