#include "engine/cpu/triangles.hpp"

#include "engine/cpu/cell_word.hpp"
#include "engine/cpu/vectorised.hpp"

#include <bit>

namespace isomarch::cpu {
namespace {

/// A number for each edge of a cell, padded to whole vectors.
using EdgeNumbers = std::array<std::uint32_t, 16>;

struct Recipe {
    EdgeNumbers is_crossed{};
    CellCase cell{};
};

using Recipes = std::array<Recipe, 256>;

Recipes make_recipes(bool mirrored) {
    Recipes recipes;
    std::ranges::transform(case_table(), recipes.begin(), [&](const CellCase& cell) {
        Recipe recipe{.cell = cell};
        for (int edge = 0; edge < edges_per_cell; ++edge)
            recipe.is_crossed[edge] = cell.crossed_edges >> edge & 1;
        if (mirrored)
            std::ranges::for_each(recipe.cell.triangles, std::ranges::reverse);
        return recipe;
    });
    return recipes;
}

/// For each edge of a cell, the first vertex that a cell of this row has on it.
EdgeNumbers first_vertices(const Signs& signs, std::span<const RowTally> starts, std::size_t row) {
    EdgeNumbers first{};
    for (int edge = 0; edge < edges_per_cell; ++edge) {
        const int axis = edge_axis(edge);
        const std::size_t owner = signs.row_of_corner(row, edge_start(edge));
        first[edge] = starts[owner].vertices[axis];
        // Edges on a cell's far side pass over the row's first sample.
        if (edge_start(edge) % 2 == 1)
            first[edge] += std::uint32_t(signs.crossed_edges(owner, 0, axis) & 1);
    }
    return first;
}

/// Each crossed edge lies in a cut cell, so counting along the row gives its vertex: welding with
/// no search. The rows from here to `limit` are this thread's, and not yet written.
void write_row(const Signs& signs, std::size_t row, EdgeNumbers vertex, const Recipes& recipes,
               Triangle* next, const Triangle* limit) {
    constexpr int usual_most = 3;
    for (int word = 0; word < signs.words_per_row(); ++word) {
        const CellWord cells(signs, row, word);
        for (Word cut = cells.cut(); cut != 0; cut &= cut - 1) {
            const Recipe& recipe = recipes[cells.case_of(std::countr_zero(cut))];
            const auto write = [&](int count) {
                for (int i = 0; i < count; ++i)
                    for (int corner = 0; corner < 3; ++corner)
                        next[i][corner] = vertex[recipe.cell.triangles[i][corner]];
            };
            // Writing too many, for the next cell to overwrite, spares a mispredicted branch.
            if (recipe.cell.triangle_count <= usual_most && limit - next >= usual_most)
                write(usual_most);
            else
                write(recipe.cell.triangle_count);
            next += recipe.cell.triangle_count;
            for (std::size_t edge = 0; edge < vertex.size(); ++edge)
                vertex[edge] += recipe.is_crossed[edge];
        }
    }
}

} // namespace

void write_triangles(const Signs& signs, std::span<const RowTally> starts, Rows rows, bool mirrored,
                     std::span<Triangle> triangles) {
    static const std::array both_ways{make_recipes(false), make_recipes(true)};
    const Recipes& recipes = both_ways[mirrored ? 1 : 0];
    const Triangle* const limit = triangles.data() + starts[rows.end].triangles;
    vectorised([&] {
        for (std::size_t row = rows.first; row < rows.end; ++row)
            if (starts[row].triangles != starts[row + 1].triangles)
                write_row(signs, row, first_vertices(signs, starts, row), recipes,
                          &triangles[starts[row].triangles], limit);
    });
}

} // namespace isomarch::cpu
