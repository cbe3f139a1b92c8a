#include "compute/base/system/utf8.hpp"
#include "engine/core/color_bytes.hpp"
#include "engine/io/mesh/encoder.hpp"
#include "engine/io/mesh/lines.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstring>

namespace isomarch::io {
namespace {

/// Readers end a name at a space or a #, and join lines at a backslash.
std::string one_word(std::string name) {
    std::ranges::replace_if(name, [](char c) { return c == ' ' || c == '#' || c == '\\'; }, '_');
    return name;
}

template <typename Vector>
char* put_three(char* at, const Vector& vector, const Rounding& rounding) {
    for (const double component : vector)
        at = rounding.put(put_text(at, " "), component);
    return at;
}

class ObjEncoder final : public Encoder {
public:
    explicit ObjEncoder(Export& out) : out_(out) {
        out.file.append(out.comments("# "));
        if (!out.has_parts())
            return;
        std::string name = utf8(out.path.filename().replace_extension(".mtl"));
        std::ranges::replace_if(name, [](unsigned char c) { return c < ' '; }, '_');
        materials_.emplace(out.path.parent_path() / path_from_utf8(name));
        out.file.append(fmt::format("mtllib {}\n", name));
    }

    void add(const Mesh& piece) override {
        if (materials_ && !piece.positions.empty() &&
            out_.vertex_count - piece.positions.size() == out_.first_vertex)
            begin_object(*materials_);

        const Rounding position(piece.vertex_gap * out_.options.scale / 8);
        const Rounding fraction(2e-4);
        const MeshAttribute* const colors = piece.attribute(color_attribute);
        write_lines(out_.file, piece.positions.size(), [&](char* at, std::size_t vertex) {
            at = put_three(put_text(at, "v"), out_.place(piece.positions[vertex]), position);
            if (!colors)
                return at;
            return put_three(at, from_bytes(to_color_bytes(color_at(*colors, vertex))), fraction);
        });
        // A corner names its normal apart from its position, so creases need no second vertex.
        const Mesh split =
            piece.crease_angle > 0 && out_.has_normals ? split_creases(piece) : Mesh();
        const Mesh& shaded = split.triangles.empty() ? piece : split;
        write_lines(out_.file, shaded.normals.size(), [&](char* at, std::size_t vertex) {
            return put_three(put_text(at, "vn"), shaded.normals[vertex], fraction);
        });
        write_lines(out_.file, piece.triangles.size(), [&](char* at, std::size_t triangle) {
            at = put_text(at, "f");
            for (int corner = 0; corner < 3; ++corner)
                at = put_corner(
                    put_text(at, " "), out_.first_vertex + piece.triangles[triangle][corner],
                    out_.first_vertex + extra_normals_ + shaded.triangles[triangle][corner]);
            return at;
        });
        extra_normals_ += shaded.normals.size() - piece.normals.size();
    }

    void finish() override {
        if (materials_)
            materials_->commit();
    }

private:
    void begin_object(OutputFile& materials) {
        const MeshPart& part = out_.part();
        const std::string material = fmt::format("{}_{}", out_.part_index + 1, one_word(part.name));
        out_.file.append(fmt::format("o {}\nusemtl {}\n", one_word(part.name), material));
        materials.append(fmt::format("newmtl {}\nKd {:.4g}\nKs 0 0 0\nd {:g}\nillum 1\n\n",
                                     material, fmt::join(from_bytes(part.color), " "),
                                     part.opacity));
    }

    char* put_corner(char* at, std::uint64_t vertex, std::uint64_t normal) const {
        char* end = put_number(at, vertex + 1);
        if (!out_.has_normals)
            return end;
        if (normal != vertex)
            return put_number(put_text(end, "//"), normal + 1);
        // A copy of fixed length needs no call, and an index is shorter than this.
        std::memmove(std::fill_n(end, 2, '/'), at, max_number_length / 2);
        return end + 2 + (end - at);
    }

    Export& out_;
    std::optional<OutputFile> materials_;
    std::uint64_t extra_normals_ = 0;
};

} // namespace

std::unique_ptr<Encoder> encode_obj(Export& out) {
    return std::make_unique<ObjEncoder>(out);
}

} // namespace isomarch::io
