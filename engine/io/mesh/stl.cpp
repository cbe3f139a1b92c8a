#include "compute/base/fail.hpp"
#include "engine/core/math.hpp"
#include "engine/io/files/text.hpp"
#include "engine/io/mesh/binary.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <limits>

namespace isomarch::io {
namespace {

/// The positions of earlier pieces, on disk behind a cache of 12 MiB.
class PositionSpool {
public:
    explicit PositionSpool(const std::filesystem::path& beside) : file_(beside) {}

    void append(const std::vector<Float3>& positions) {
        file_.append(std::as_bytes(std::span(positions)));
    }

    Float3 at(std::uint64_t vertex) {
        const std::uint64_t first = vertex - vertex % page_size;
        Page& page = pages_[vertex / page_size % pages_.size()];
        if (page.first != first || vertex - first >= page.positions.size()) {
            page.first = first;
            page.positions.resize(std::min(page_size, file_.size() / sizeof(Float3) - first));
            file_.read(first * sizeof(Float3), std::as_writable_bytes(std::span(page.positions)));
        }
        return page.positions[vertex - first];
    }

private:
    static constexpr std::uint64_t page_size = 1024;
    struct Page {
        std::uint64_t first = 0;
        std::vector<Float3> positions;
    };

    OutputFile file_;
    std::vector<Page> pages_ = std::vector<Page>(1024);
};

/// From the corners as written, so that a checker finds the same; zero if they lie on a line.
Float3 facet_normal(const std::array<Float3, 3>& corners) {
    const auto corner = [&](int i) { return glm::dvec3(to_glm(corners[i])); };
    const glm::dvec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    const double length = glm::length(normal);
    return length > 0 ? to_array(glm::vec3(normal / length)) : Float3{};
}

class StlEncoder final : public Encoder {
public:
    explicit StlEncoder(Export& out) : out_(out) {
        // The source comes last, since it may be cut off. "solid" first would mean a text file.
        const WriteOptions& options = out.options;
        std::string title = "Isomarch";
        if (!out.space_mark().empty())
            title += " " + out.space_mark();
        if (!options.units.empty())
            title += " units=" + options.units;
        if (options.level)
            title += fmt::format(" level={}", *options.level);
        if (!options.source.empty())
            title += " source=" + options.source;
        title = printable(title, title_size - 1);
        title.resize(title_size + sizeof(std::uint32_t));
        out.file.append(title);
    }

    void add(const Mesh& piece) override {
        if (out_.triangle_count > std::numeric_limits<std::uint32_t>::max())
            fail(ErrorCode::too_large, "STL holds at most 4,294,967,295 triangles; write PLY");
        const std::vector<Float3> positions = float_positions(piece, out_);
        const std::uint64_t first = out_.vertex_count - positions.size();
        for (const Triangle& triangle : piece.triangles) {
            std::array<Float3, 3> corners{};
            std::ranges::transform(
                out_.in_file(triangle), corners.begin(), [&](std::uint32_t vertex) {
                    return vertex >= first ? positions[vertex - first] : earlier_.at(vertex);
                });
            facets_.put(facet_normal(corners), corners, std::uint16_t{0});
        }
        earlier_.append(positions);
    }

    void finish() override {
        facets_.flush();
        const auto count = std::uint32_t(out_.triangle_count);
        out_.file.write(title_size, std::as_bytes(std::span(&count, 1)));
    }

private:
    static constexpr std::size_t title_size = 80;

    Export& out_;
    PositionSpool earlier_{out_.path};
    Records facets_{out_.file};
};

} // namespace

std::unique_ptr<Encoder> encode_stl(Export& out) {
    return std::make_unique<StlEncoder>(out);
}

} // namespace isomarch::io
