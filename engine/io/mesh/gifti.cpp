#include "engine/io/mesh/arrays.hpp"
#include "engine/io/mesh/xml.hpp"

#include <fmt/format.h>

namespace isomarch::io {
namespace {

std::string gifti_entry(std::string_view key, const std::string& value) {
    return fmt::format("<MD><Name>{}</Name><Value>{}</Value></MD>\n", key, xml_text(value));
}

std::string gifti_label_table(const Export& out) {
    std::string labels;
    for (const MeshPart& part : out.options.parts) {
        const auto [red, green, blue] = from_bytes(part.color);
        labels += fmt::format(
            "<Label Key=\"{}\" Red=\"{:.4g}\" Green=\"{:.4g}\" Blue=\"{:.4g}\" Alpha=\"{:g}\">{}"
            "</Label>\n",
            part.label, red, green, blue, part.opacity, xml_text(part.name));
    }
    return fmt::format("<LabelTable>\n{}</LabelTable>\n", labels);
}

/// From the written coordinates to the scanner's, which in GIfTI are RAS.
std::string gifti_transform(Space space) {
    const auto rows = space_change(space, Space::ras).rows;
    const auto kind = [](bool is_known) { return is_known ? "SCANNER_ANAT" : "UNKNOWN"; };
    return fmt::format("<CoordinateSystemTransformMatrix>\n<DataSpace>NIFTI_XFORM_{}</DataSpace>\n"
                       "<TransformedSpace>NIFTI_XFORM_{}</TransformedSpace>\n"
                       "<MatrixData>{} 0 0 0\n0 {} 0 0\n0 0 1 0\n0 0 0 1</MatrixData>\n"
                       "</CoordinateSystemTransformMatrix>\n",
                       kind(space == Space::ras), kind(space != Space::unknown), rows[0][0],
                       rows[1][1]);
}

class GiftiEncoder final : public ArrayEncoder {
public:
    explicit GiftiEncoder(Export& described) : ArrayEncoder(described) {}

    void add(const Mesh& piece) override {
        ArrayEncoder::add(piece);
        if (out.has_parts())
            append(labels_, std::vector(piece.positions.size(), std::int32_t(out.part().label)));
    }

    void finish() override {
        std::string entries;
        if (!out.space_mark().empty())
            entries += gifti_entry("Description", out.space_mark());
        for (const auto& [key, value] : out.facts())
            entries += gifti_entry(key, value);
        out.file.append(fmt::format(
            "{}<GIFTI Version=\"1.0\" NumberOfDataArrays=\"{}\">\n<MetaData>\n{}</MetaData>\n{}",
            xml_declaration, 2 + attributes.size() + (out.has_parts() ? 1 : 0), entries,
            gifti_label_table(out)));

        write_array({"POINTSET", "FLOAT32", 3, gifti_entry("GeometricType", "Anatomical"),
                     gifti_transform(out.options.space)},
                    positions);
        write_array({"TRIANGLE", "INT32", 3}, triangles);
        if (out.has_parts())
            write_array({"LABEL", "INT32", 1, gifti_entry("Name", "label")}, labels_);
        for (std::size_t i = 0; i < attributes.size(); ++i) {
            const MeshAttribute& kind = out.attributes[i];
            write_array({kind.name == color_attribute ? "RGB_VECTOR" : "NONE", "FLOAT32",
                         kind.components, gifti_entry("Name", kind.name)},
                        attributes[i]);
        }
        out.file.append("</GIFTI>\n");
    }

private:
    struct Array {
        std::string_view intent;
        std::string_view type;
        int columns;
        std::string entries{};
        std::string transform{};
    };

    void write_array(const Array& array, OutputFile& spool) {
        const bool is_table = array.columns > 1;
        out.file.append(
            fmt::format("<DataArray Intent=\"NIFTI_INTENT_{}\" DataType=\"NIFTI_TYPE_{}\" "
                        "ArrayIndexingOrder=\"RowMajorOrder\" Dimensionality=\"{}\" Dim0=\"{}\"{} "
                        "Encoding=\"Base64Binary\" Endian=\"LittleEndian\" ExternalFileName=\"\" "
                        "ExternalFileOffset=\"\">\n<MetaData>\n{}</MetaData>\n{}<Data>",
                        array.intent, array.type, is_table ? 2 : 1,
                        spool.size() / sizeof(float) / array.columns,
                        is_table ? fmt::format(" Dim1=\"{}\"", array.columns) : "", array.entries,
                        array.transform));
        append_base64(out.file, spool);
        if (spool.size() == 0) // nibabel fails on an element without any text.
            out.file.append(" ");
        out.file.append("</Data>\n</DataArray>\n");
    }

    OutputFile labels_{out.path};
};

} // namespace

std::unique_ptr<Encoder> encode_gifti(Export& out) {
    return std::make_unique<GiftiEncoder>(out);
}

} // namespace isomarch::io
