#include "compute/base/fail.hpp"
#include "compute/base/system/utf8.hpp"
#include "engine/core/units.hpp"
#include "engine/io/files/zip_writer.hpp"
#include "engine/io/mesh/binary.hpp"
#include "engine/io/mesh/lines.hpp"
#include "engine/io/mesh/xml.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace isomarch::io {
namespace {

constexpr std::string_view content_types =
    R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>
)";

constexpr std::string_view relationships =
    R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Target="/3D/3dmodel.model" Id="model"
 Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>
)";

/// Millimetres are the format's default.
std::string_view unit_in_3mf(const std::string& units) {
    for (const std::string_view known : {"micron", "centimeter", "inch", "meter"})
        if (unit_factor(units, known) == 1)
            return known;
    return "millimeter";
}

std::string model_head(const Export& out) {
    std::string head =
        fmt::format("{}<model unit=\"{}\" xml:lang=\"en-US\" "
                    "xmlns=\"http://schemas.microsoft.com/3dmanufacturing/core/2015/02\" "
                    "xmlns:m=\"http://schemas.microsoft.com/3dmanufacturing/material/2015/02\">\n"
                    "<metadata name=\"Application\">Isomarch</metadata>\n"
                    "<metadata name=\"Description\">{}",
                    xml_declaration, unit_in_3mf(out.options.units), out.space_mark());
    for (const auto& [key, value] : out.facts())
        head += fmt::format("\n{}: {}", key, xml_text(value));
    return head + "</metadata>\n<resources>\n";
}

template <typename T>
char* put_members(char* at, std::array<std::string_view, 3> names, const std::array<T, 3>& values) {
    for (int i = 0; i < 3; ++i)
        at = put_text(put_number(put_text(put_text(at, names[i]), "=\""), values[i]), "\"");
    return at;
}

/// Each part is an object, after the colours that it refers to. So its elements wait in spools.
class ThreeMfEncoder final : public Encoder {
public:
    explicit ThreeMfEncoder(Export& out) : out_(out) { model_.append(model_head(out)); }

    void add(const Mesh& piece) override {
        if ((out_.vertex_count - out_.first_vertex) >> 31 != 0)
            fail(ErrorCode::too_large, "3MF holds fewer than 2^31 vertices; write PLY");
        const std::vector<Float3> positions = float_positions(piece, out_);
        write_lines(vertices_, positions.size(), [&](char* at, std::size_t vertex) {
            return put_text(put_members(at, {"<vertex x", " y", " z"}, positions[vertex]), "/>");
        });
        // A vertex's colour has the same number as itself.
        const bool has_colors = out_.has_vertex_colors();
        const std::vector colors = has_colors ? out_.colors_of(piece) : std::vector<ColorBytes>();
        write_lines(colors_, colors.size(), [&](char* at, std::size_t vertex) {
            return fmt::format_to(at, "<m:color color=\"#{:02X}\"/>",
                                  fmt::join(colors[vertex], ""));
        });
        write_lines(triangles_, piece.triangles.size(), [&](char* at, std::size_t triangle) {
            at = put_members(at, {"<triangle v1", " v2", " v3"}, piece.triangles[triangle]);
            if (has_colors)
                at = put_members(at, {" p1", " p2", " p3"}, piece.triangles[triangle]);
            return put_text(at, "/>");
        });
    }

    void end_part() override {
        if (out_.triangle_count > out_.first_triangle)
            write_object();
        for (OutputFile* const spool : {&vertices_, &colors_, &triangles_})
            spool->rewind();
    }

    void finish() override {
        model_.append(fmt::format("</resources>\n<build>\n{}</build>\n</model>\n", items_));
        OutputFile types(out_.path);
        OutputFile links(out_.path);
        types.append(fmt::format("{}{}", xml_declaration, content_types));
        links.append(fmt::format("{}{}", xml_declaration, relationships));
        write_zip(out_.file, {{"[Content_Types].xml", &types},
                              {"_rels/.rels", &links},
                              {"3D/3dmodel.model", &model_}});
    }

private:
    /// Returns the attributes by which the object refers to them.
    std::string write_colors(const std::string& name) {
        if (out_.has_vertex_colors()) {
            model_.append(fmt::format("<m:colorgroup id=\"{}\">\n", ++last_id_));
            model_.append(colors_);
            model_.append("</m:colorgroup>\n");
        } else if (out_.has_parts()) {
            const MeshPart& part = out_.part();
            model_.append(fmt::format("<basematerials id=\"{}\"><base name=\"{}\" "
                                      "displaycolor=\"#{:02X}{:02X}\"/></basematerials>\n",
                                      ++last_id_, name, fmt::join(part.color, ""),
                                      std::lround(255 * part.opacity)));
        } else {
            return {};
        }
        return fmt::format(R"( pid="{}" pindex="0")", last_id_);
    }

    void write_object() {
        const std::string name =
            xml_text(out_.has_parts() ? out_.part().name : utf8(out_.path.stem()));
        const std::string colors = write_colors(name);
        model_.append(fmt::format("<object id=\"{}\" type=\"model\" name=\"{}\"{}>\n"
                                  "<mesh>\n<vertices>\n",
                                  ++last_id_, name, colors));
        model_.append(vertices_);
        model_.append("</vertices>\n<triangles>\n");
        model_.append(triangles_);
        model_.append("</triangles>\n</mesh>\n</object>\n");
        items_ += fmt::format("<item objectid=\"{}\"/>\n", last_id_);
    }

    Export& out_;
    OutputFile model_{out_.path};
    OutputFile vertices_{out_.path};
    OutputFile colors_{out_.path};
    OutputFile triangles_{out_.path};
    int last_id_ = 0;
    std::string items_;
};

} // namespace

std::unique_ptr<Encoder> encode_3mf(Export& out) {
    return std::make_unique<ThreeMfEncoder>(out);
}

} // namespace isomarch::io
