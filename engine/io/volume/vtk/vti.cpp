#include "engine/io/files/text.hpp"
#include "engine/io/volume/common/array.hpp"
#include "engine/io/volume/formats.hpp"
#include "engine/io/volume/vtk/image_data.hpp"
#include "engine/io/volume/vtk/xml_file.hpp"

#include <algorithm>

namespace isomarch::io {
namespace {

VtkGrid parse_grid(pugi::xml_node image) {
    VtkGrid grid{parse_vtk_extent(image.attribute("WholeExtent").value())};
    const auto read = [&](const char* key, auto& numbers) {
        if (const pugi::xml_attribute attribute = image.attribute(key))
            std::ranges::copy(parse_numbers<double>(key, attribute.value(), numbers.size()),
                              numbers.begin());
    };
    read("Origin", grid.origin);
    read("Spacing", grid.spacing);
    read("Direction", grid.directions);
    return grid;
}

struct PieceArrays {
    std::vector<VtkArray> arrays;
    std::vector<pugi::xml_node> elements;
    /// The channel that the file marks as the one to show.
    std::optional<int> active;
};

/// Arrays of bits and strings are passed over.
PieceArrays arrays_of(pugi::xml_node piece) {
    PieceArrays found;
    std::int64_t channel = 0;
    for (const bool per_cell : {false, true}) {
        const pugi::xml_node data = piece.child(per_cell ? "CellData" : "PointData");
        for (const pugi::xml_node element : data.children("DataArray")) {
            const auto type = sample_type_named(lower_case(element.attribute("type").value()));
            if (!type || type == SampleType::float16)
                continue;
            const VtkArray& array = found.arrays.emplace_back(VtkArray{
                element.attribute("Name").value(), *type,
                axis_length(element.attribute("NumberOfComponents").as_llong(1)), per_cell});
            found.elements.push_back(element);
            if (!found.active && array.components == 1 && !array.name.empty() &&
                array.name == data.attribute("Scalars").value())
                found.active = int(channel);
            channel += array.components;
        }
    }
    return found;
}

/// A box of the grid, and the array that holds it.
struct Piece {
    Region box;
    XmlArray stored;
};

std::vector<Axis> axes_of(const Region& box, const VtkArray& array) {
    const auto [x, y, z] = box.size;
    return {{Role::channel, array.components}, {Role::x, x}, {Role::y, y}, {Role::z, z}};
}

std::vector<Piece> find_pieces(const VtkXmlFile& file, const VtkGrid& grid, const VtkArray& array,
                               std::size_t index) {
    const Int3 size = grid.grid(array.per_cell).size;
    std::vector<Piece> pieces;
    std::uint64_t covered = 0;
    for (const pugi::xml_node piece : file.root().child("ImageData").children("Piece")) {
        const Region points = parse_vtk_extent(piece.attribute("Extent").value());
        Region box = array.per_cell ? cells_between(points) : points;
        for (int axis = 0; axis < 3; ++axis) {
            const std::int64_t start = std::int64_t{box.origin[axis]} - grid.points.origin[axis];
            if (start < 0 || start + box.size[axis] > size[axis])
                fail(ErrorCode::bad_data, "a piece lies outside its WholeExtent");
            box.origin[axis] = int(start);
        }
        const PieceArrays own = arrays_of(piece);
        if (index >= own.arrays.size() || own.arrays[index] != array)
            fail(ErrorCode::bad_data, "its pieces hold different arrays");
        const XmlArray stored = file.locate(own.elements[index], array.type);
        stored.check_backing(byte_count(axes_of(box, array), array.type));
        covered += byte_count(box.size, SampleType::uint8);
        pieces.push_back({box, stored});
    }
    if (covered < byte_count(size, SampleType::uint8))
        fail(ErrorCode::bad_data, "its pieces do not fill its WholeExtent");
    return pieces;
}

Bytes join(const Path& path, const std::vector<Piece>& pieces, const VtkArray& array, int component,
           const Layout& whole) {
    Bytes bytes;
    for (const auto& [box, stored] : pieces) {
        const Layout layout = lay_out(axes_of(box, array), array.type, {.channel = component});
        check_decoded_size(layout.array_size);
        Bytes samples = stored.decode(path, layout.array_size);
        if (array.components > 1)
            samples = gather(layout, {{}, box.size}, samples);
        if (box.size == whole.size)
            return samples;
        bytes.resize(whole.array_size);
        const std::size_t row = box.size[0] * size_of(array.type);
        const std::byte* from = samples.data();
        for (int z = box.origin[2]; z < box.origin[2] + box.size[2]; ++z)
            for (int y = box.origin[1]; y < box.origin[1] + box.size[1]; ++y, from += row)
                std::copy_n(from, row, &bytes[whole.offset({box.origin[0], y, z})]);
    }
    return bytes;
}

Source open_pieces(const Path& path, const std::vector<Piece>& pieces, const VolumeInfo& info,
                   const VtkArray& array, const ReadOptions& options) {
    const XmlArray& first = pieces[0].stored;
    if (pieces.size() == 1 && first.format == XmlArray::Format::raw && !first.is_compressed)
        return open_array(
            info, axes_of(pieces[0].box, array),
            {path, first.offset + size_of(first.count_type), Encoding::binary, first.byte_order},
            options);

    const auto [x, y, z] = info.grid.size;
    const Layout whole =
        lay_out({{Role::x, x}, {Role::y, y}, {Role::z, z}}, info.type, {.frame = options.frame});
    check_decoded_size(whole.array_size);
    return {info, Access::decode_all,
            [=, component = options.channel.value_or(0)](const Region& box) {
                Bytes bytes = join(path, pieces, array, component, whole);
                return box.size == whole.size ? std::move(bytes) : gather(whole, box, bytes);
            }};
}

} // namespace

Source open_vti(const Path& path, const ReadOptions& options) {
    const VtkXmlFile file(path);
    const pugi::xml_node image = file.root().child("ImageData");
    if (!image)
        fail(ErrorCode::unsupported, "its data set is {}, but a volume is ImageData",
             printable(file.root().attribute("type").value()));
    const VtkGrid grid = parse_grid(image);
    const PieceArrays found = arrays_of(image.child("Piece"));
    const auto [index, component] = choose_vtk_channel(
        found.arrays, {.channel = options.channel ? options.channel : found.active});
    const VtkArray& array = found.arrays[index];

    Source source = open_pieces(path, find_pieces(file, grid, array, index),
                                {.grid = grid.grid(array.per_cell), .type = array.type}, array,
                                {.frame = options.frame, .channel = component});
    if (!options.channel && found.arrays.size() > 1)
        source.warnings.push_back(
            fmt::format("of its {} arrays, this is \"{}\", which it marks as its scalars; choose "
                        "another with `ReadOptions::channel`",
                        found.arrays.size(), printable(array.name)));
    return source;
}

} // namespace isomarch::io
