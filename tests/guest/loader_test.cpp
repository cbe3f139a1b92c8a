#include "tests/guest/host_context.hpp"
#include "tests/guest/loader.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mesh_checks.hpp"
#include "tests/support/reference_mesher.hpp"
#include "tests/support/volumes.hpp"

#include <isomarch/surface.hpp>

namespace isomarch::test {

TEST_CASE("the library and the host's loader work side by side") {
    const HostContext host;
    const Context gpu = host.attach();
    const Volume volume = ball(12, 4.2);
    Surface surface(gpu);
    surface.extract(Field(gpu, volume));

    const Mesh expected = reference_mesh(volume, 0, Side::below);
    CHECK(difference(surface.read(), expected).empty());
    const MeshBuffers buffers = surface.buffers();
    CHECK(read_word(buffers.command_buffer, buffers.command_offset) ==
          3 * expected.triangles.size());
}

} // namespace isomarch::test
