#include "engine/io/files/text.hpp"
#include "engine/io/mesh/binary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

namespace isomarch::io {
namespace {

/// Many readers stop at the first line that holds this word.
std::string without_end_mark(std::string comments) {
    for (std::size_t at = 0; (at = comments.find("end_header", at)) != std::string::npos;)
        comments[at + 3] = '-';
    return comments;
}

std::string vertex_properties(const Export& out) {
    std::string lines = "property float x\nproperty float y\nproperty float z\n";
    if (out.has_normals)
        lines += "property float nx\nproperty float ny\nproperty float nz\n";
    if (out.has_vertex_colors() || out.has_parts())
        lines += "property uchar red\nproperty uchar green\nproperty uchar blue\n";
    for (const MeshAttribute& attribute : out.attributes) {
        std::string word = without_end_mark(printable(attribute.name));
        std::ranges::replace(word, ' ', '_');
        for (int i = 0; i < attribute.components && attribute.name != color_attribute; ++i) {
            const std::string line = attribute.components == 1 ? fmt::format(" {}\n", word)
                                                               : fmt::format(" {}_{}\n", word, i);
            if (word.empty() || lines.find(line) != std::string::npos)
                fail(ErrorCode::invalid_argument, "in PLY an attribute cannot be named \"{}\"",
                     word);
            lines += "property float" + line;
        }
    }
    return lines;
}

/// Vertices go straight into the file, after room for the header; faces wait in a spool.
class PlyEncoder final : public Encoder {
public:
    explicit PlyEncoder(Export& out) : out_(out) {
        constexpr auto most = std::numeric_limits<std::uint64_t>::max();
        header_size_ = header(most, most, 0).size();
        out.file.append(std::string(header_size_, ' '));
    }

    void add(const Mesh& piece) override {
        const std::vector<ColorBytes> colors = out_.colors_of(piece);
        const MeshAttribute* const in_bytes = piece.attribute(color_attribute);
        put_vertices(vertices_, float_positions(piece, out_), piece, [&](std::size_t vertex) {
            if (!colors.empty())
                vertices_.put(colors[vertex]);
            for (const MeshAttribute& attribute : piece.attributes)
                for (int i = 0; i < attribute.components && &attribute != in_bytes; ++i)
                    vertices_.put(attribute.values[vertex * attribute.components + i]);
        });
        for (const Triangle& triangle : piece.triangles) {
            faces_.put(std::uint8_t{3}, out_.in_file(triangle));
            if (out_.has_parts())
                faces_.put(std::int32_t(out_.part().label));
        }
    }

    void finish() override {
        vertices_.flush();
        faces_.flush();
        out_.file.append(spool_);
        const auto padded = [&](std::size_t padding) {
            return header(out_.vertex_count, out_.triangle_count, padding);
        };
        const std::string text = padded(header_size_ - padded(0).size());
        out_.file.write(0, std::as_bytes(std::span(text)));
    }

private:
    std::string header(std::uint64_t vertices, std::uint64_t faces, std::size_t padding) const {
        std::string comments = out_.comments("comment ");
        for (const MeshPart& part : out_.options.parts)
            comments += fmt::format("comment label {} #{:02x} {}\n", part.label,
                                    fmt::join(part.color, ""), printable(part.name, 200));
        // More programs read `int` than `uint`, and below 2^31 the bytes are the same.
        return fmt::format("ply\nformat binary_little_endian 1.0\n{}comment .{}\n"
                           "element vertex {}\n{}"
                           "element face {}\nproperty list uchar {} vertex_indices\n{}end_header\n",
                           without_end_mark(comments), std::string(padding, '.'), vertices,
                           vertex_properties(out_), faces, vertices >> 31 == 0 ? "int" : "uint",
                           out_.has_parts() ? "property int label\n" : "");
    }

    Export& out_;
    std::size_t header_size_ = 0;
    OutputFile spool_{out_.path};
    Records vertices_{out_.file};
    Records faces_{spool_};
};

} // namespace

std::unique_ptr<Encoder> encode_ply(Export& out) {
    return std::make_unique<PlyEncoder>(out);
}

} // namespace isomarch::io
