#include "engine/io/mesh/binary.hpp"

#include <fmt/format.h>

#include <limits>

namespace isomarch::io {
namespace {

/// Vertices go straight into the file, after room for the header; faces wait in a spool.
class PlyEncoder final : public Encoder {
public:
    explicit PlyEncoder(Export& out) : out_(out) {
        constexpr auto most = std::numeric_limits<std::uint64_t>::max();
        header_size_ = header(most, most, true, 0).size();
        out.file.append(std::string(header_size_, ' '));
    }

    void add(const Mesh& piece) override {
        put_vertices(vertices_, float_positions(piece, out_), piece);
        for (const Triangle& triangle : piece.triangles)
            faces_.put(std::uint8_t{3}, triangle);
    }

    void finish() override {
        vertices_.flush();
        faces_.flush();
        out_.file.append(spool_);
        const auto padded = [&](std::size_t padding) {
            return header(out_.vertex_count, out_.triangle_count, out_.has_normals, padding);
        };
        const std::string text = padded(header_size_ - padded(0).size());
        out_.file.write(0, std::as_bytes(std::span(text)));
    }

private:
    std::string header(std::uint64_t vertices, std::uint64_t faces, bool has_normals,
                       std::size_t padding) const {
        // More programs read `int` than `uint`, and below 2^31 the bytes are the same.
        return fmt::format(
            "ply\nformat binary_little_endian 1.0\n{}comment .{}\n"
            "element vertex {}\nproperty float x\nproperty float y\nproperty float z\n{}"
            "element face {}\nproperty list uchar {} vertex_indices\nend_header\n",
            out_.comments("comment "), std::string(padding, '.'), vertices,
            has_normals ? "property float nx\nproperty float ny\nproperty float nz\n" : "", faces,
            vertices >> 31 == 0 ? "int" : "uint");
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
