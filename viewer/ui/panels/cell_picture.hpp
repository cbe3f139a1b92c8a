#pragma once

#include "viewer/model/compare/cell.hpp"
#include "viewer/model/view/orbit.hpp"
#include "viewer/ui/widgets/imgui.hpp"

namespace isomarch::viewer {

/// What a cell's vertex is called.
constexpr char vertex_letter(std::size_t index) {
    return char('A' + index);
}

/// The cube with its corners' signs, its triangles and its lettered vertices, as the camera sees
/// it.
void draw_cell(const Cell& cell, const Grid& grid, const Orbit& orbit, const Rectangle& place);

/// Rings the cell in a pane.
void mark_cell(const Cell& cell, const Grid& grid, const Orbit& orbit, const Rectangle& pane);

} // namespace isomarch::viewer
