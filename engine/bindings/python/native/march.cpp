// The arrays of scikit-image's marching_cubes, in the types that NumPy is to have them.
#include "compute/base/system/platform.hpp"
#include "engine/bindings/c/convert.hpp"
#include "engine/core/mesh/world_space.hpp"
#include "engine/core/volume/samples.hpp"
#include "engine/cpu/in_place.hpp"
#include "engine/cpu/vectorised.hpp"

#include <cmath>

namespace isomarch::python {
namespace {

/// It is not cleared, so each page is first touched by the thread that fills it.
template <typename T>
T* uncleared(std::size_t count) {
    void* const memory = operator new(count * sizeof(T));
    platform::prefer_large_pages(memory, count * sizeof(T));
    return static_cast<T*>(memory);
}

/// The samples around a batch's edges: at both ends of the 3 x 3 edges beside each.
template <typename T>
using Surroundings = std::array<std::array<std::array<cpu::Column<T>, 2>, 3>, 3>;

template <typename T>
void gather(const T* samples, const Int3& size, const cpu::EdgeBatch& batch,
            Surroundings<T>& around) {
    const std::array<std::ptrdiff_t, 3> strides{1, size[0], std::ptrdiff_t{size[0]} * size[1]};
    const std::array places{batch.start.x.data(), batch.start.y.data(), batch.start.z.data()};
    for (int edge = 0, count = batch.count; edge < count; ++edge) {
        const int axis = batch.axis[edge];
        const auto steps_along = [&](int across) {
            const int place = places[across][edge];
            return std::array{-strides[across] * int(place > 0), std::ptrdiff_t{0},
                              strides[across] * int(place + 1 < size[across])};
        };
        const std::array rows = steps_along(axis == 0 ? 1 : 0);
        const std::array columns = steps_along(axis == 2 ? 1 : 2);
        const T* const start =
            samples + places[0][edge] + places[1][edge] * strides[1] + places[2][edge] * strides[2];
        const T* const end = start + strides[axis];
        for (int row = 0; row < 3; ++row)
            for (int column = 0; column < 3; ++column) {
                around[row][column][0][edge] = start[rows[row] + columns[column]];
                around[row][column][1][edge] = end[rows[row] + columns[column]];
            }
    }
}

/// For each edge, the widest range of the samples of a cell around it.
template <typename T>
void store_ranges(std::span<const T> samples, const Int3& size, const cpu::EdgeBatch& batch,
                  float* ranges) {
    using Real = std::conditional_t<sizeof(T) <= 2 || std::is_same_v<T, float>, float, double>;
    Surroundings<T> around;
    gather(samples.data(), size, batch, around);
    std::fill_n(ranges, batch.count, 0);
    for (int cell = 0; cell < 4; ++cell)
        cpu::vectorised([&] {
            float* const widest = ranges;
            const auto& near = around[cell / 2];
            const auto& far = around[cell / 2 + 1];
            const int column = cell % 2;
            for (int edge = 0, count = batch.count; edge < count; ++edge) {
                Real least = HUGE_VALF;
                Real greatest = -HUGE_VALF;
                for (int corner = 0; corner < 8; ++corner) {
                    const auto& ends = (corner < 4 ? near : far)[column + corner / 2 % 2];
                    const auto sample = Real(double(ends[corner % 2][edge]));
                    least = std::min(least, sample);
                    greatest = std::max(greatest, sample);
                }
                widest[edge] = std::max(widest[edge], float(greatest - least));
            }
        });
}

void store_vertices(const WorldSpace& world, const cpu::EdgeBatch& batch, Float3* positions,
                    Float3* normals) {
    cpu::vectorised([&] {
        // Copies, which the compiler can see that the loops leave alone.
        const WorldSpace space = world;
        const auto [to_positions, to_normals] = std::pair(positions, normals);
        const int count = batch.count;
        for (int i = 0; i < count; ++i)
            to_positions[i] = to_array(glm::vec3(to_glm(space.position(batch.position[i]))));
        for (int i = 0; i < count; ++i)
            to_normals[i] = space.normal(batch.normal[i]);
    });
}

} // namespace

extern "C" void isomarch_python_array_destroy(void* array) {
    operator delete(array);
}

/// With `reverses`, the triangles run clockwise. Arrays may be left to free after a failure too.
extern "C" isomarch_status isomarch_python_march(const isomarch_volume_info* info,
                                                 const void* samples, double level, int reverses,
                                                 std::array<std::size_t, 2>* counts,
                                                 Float3** positions, Float3** normals,
                                                 float** ranges, Triangle** faces,
                                                 const isomarch_progress* progress) {
    return c::guarded([&] {
        VolumeInfo wound = c::from_c(info);
        const WorldSpace world(wound.grid.to_world);
        if (reverses != 0)
            for (double& entry : wound.grid.to_world.rows[0])
                entry = -entry;
        const Volume volume = c::view_of(wound, samples);

        const auto make_room = [&](std::size_t vertices, std::size_t triangles) {
            *counts = {vertices, triangles};
            *positions = uncleared<Float3>(vertices);
            *normals = uncleared<Float3>(vertices);
            *ranges = uncleared<float>(vertices);
            *faces = uncleared<Triangle>(triangles);
            const auto store = [&](const cpu::EdgeBatch& batch, std::size_t first) {
                store_vertices(world, batch, *positions + first, *normals + first);
                visit_samples(volume, [&](auto stored) {
                    store_ranges(stored, volume.grid().size, batch, *ranges + first);
                });
            };
            return cpu::Room{store, {*faces, triangles}};
        };
        cpu::extract_in_place(volume, level, make_room, c::from_c(*progress));
    });
}

} // namespace isomarch::python
