#pragma once

#include <array>
#include <string_view>

namespace isomarch {

/// How a cell's output finds its place in the buffers. All methods give the same triangles.
enum class Method {
    scan,           ///< Count, prefix sum, write. Cells share vertices; the order is repeatable.
    scan_cell,      ///< As `scan`, but each cell writes its own 0-12 vertices.
    atomic,         ///< Each cell appends its own vertices, with one atomic operation for each.
    atomic_grouped, ///< As `atomic`, with one global atomic operation per work group and buffer.
};

/// Later versions may add methods.
inline constexpr std::array all_methods{Method::scan, Method::scan_cell, Method::atomic,
                                        Method::atomic_grouped};

/// The method's name on the command line.
constexpr std::string_view name(Method method) {
    switch (method) {
    case Method::scan: return "scan";
    case Method::scan_cell: return "scan-cell";
    case Method::atomic: return "atomic";
    case Method::atomic_grouped: return "atomic-grouped";
    }
    return {};
}

} // namespace isomarch
