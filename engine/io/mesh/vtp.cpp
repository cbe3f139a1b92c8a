#include "engine/io/mesh/arrays.hpp"
#include "engine/io/mesh/xml.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace isomarch::io {
namespace {

/// VTK writes text as the numbers of its bytes.
std::string string_array(std::string_view name, const std::vector<std::string>& strings) {
    std::vector<int> codes;
    for (const std::string& text : strings) {
        codes.insert(codes.end(), text.begin(), text.end());
        codes.push_back(0);
    }
    return fmt::format(
        "<Array type=\"String\" Name=\"{}\" NumberOfTuples=\"{}\" format=\"ascii\">{}</Array>\n",
        name, strings.size(), fmt::join(codes, " "));
}

std::string field_data(const Export& out) {
    std::string arrays;
    if (out.options.space != Space::unknown)
        arrays += string_array("SPACE", {std::string(name(out.options.space))});
    for (const auto& [key, value] : out.facts())
        arrays += string_array(key, {value});
    std::vector<std::string> names;
    std::vector<std::int64_t> labels;
    for (const MeshPart& part : out.options.parts) {
        names.push_back(part.name);
        labels.push_back(part.label);
    }
    if (out.has_parts())
        arrays +=
            string_array("part_names", names) +
            fmt::format("<DataArray type=\"Int32\" Name=\"part_labels\" NumberOfTuples=\"{}\" "
                        "format=\"ascii\">{}</DataArray>\n",
                        labels.size(), fmt::join(labels, " "));
    return fmt::format("<FieldData>\n{}</FieldData>\n", arrays);
}

class VtpEncoder final : public ArrayEncoder {
public:
    explicit VtpEncoder(Export& described) : ArrayEncoder(described) {}

    void add(const Mesh& piece) override {
        ArrayEncoder::add(piece);
        append(normals_, piece.normals);
        append(colors_, out.colors_of(piece));
        std::vector<std::uint64_t> ends(piece.triangles.size());
        for (std::uint64_t count = out.triangle_count - ends.size(); std::uint64_t& end : ends)
            end = 3 * ++count;
        append(ends_, ends);
        if (out.has_parts())
            append(labels_, std::vector(ends.size(), std::int32_t(out.part().label)));
    }

    void finish() override {
        out.file.append(fmt::format(
            "{}<!-- {} -->\n<VTKFile type=\"PolyData\" version=\"1.0\" byte_order=\"LittleEndian\" "
            "header_type=\"UInt64\">\n<PolyData>\n{}"
            "<Piece NumberOfPoints=\"{}\" NumberOfPolys=\"{}\">\n",
            xml_declaration, out.space_mark(), field_data(out), out.vertex_count,
            out.triangle_count));
        write_point_data();
        out.file.append("<CellData>\n");
        if (out.has_parts())
            write_array("label", "Int32", 1, labels_);
        out.file.append("</CellData>\n<Points>\n");
        write_array("Points", "Float32", 3, positions);
        out.file.append("</Points>\n<Polys>\n");
        write_array("connectivity", "Int32", 1, triangles);
        write_array("offsets", "Int64", 1, ends_);
        out.file.append("</Polys>\n</Piece>\n</PolyData>\n</VTKFile>\n");
    }

private:
    void write_point_data() {
        const bool has_colors = colors_.size() > 0;
        out.file.append(fmt::format("<PointData{}{}>\n",
                                    out.has_normals ? " Normals=\"Normals\"" : "",
                                    has_colors ? " Scalars=\"color\"" : ""));
        if (out.has_normals)
            write_array("Normals", "Float32", 3, normals_);
        if (has_colors)
            write_array(std::string(color_attribute), "UInt8", 3, colors_);
        for (std::size_t i = 0; i < attributes.size(); ++i)
            if (const MeshAttribute& kind = out.attributes[i]; kind.name != color_attribute)
                write_array(kind.name, "Float32", kind.components, attributes[i]);
        out.file.append("</PointData>\n");
    }

    void write_array(const std::string& name, std::string_view type, int components,
                     OutputFile& spool) {
        out.file.append(fmt::format(
            R"(<DataArray type="{}" Name="{}" NumberOfComponents="{}" format="binary">)", type,
            xml_text(name), components));
        const std::uint64_t size = spool.size();
        append_base64(out.file, spool, std::as_bytes(std::span(&size, 1)));
        out.file.append("</DataArray>\n");
    }

    OutputFile normals_{out.path};
    OutputFile colors_{out.path};
    OutputFile ends_{out.path};
    OutputFile labels_{out.path};
};

} // namespace

std::unique_ptr<Encoder> encode_vtp(Export& out) {
    return std::make_unique<VtpEncoder>(out);
}

} // namespace isomarch::io
