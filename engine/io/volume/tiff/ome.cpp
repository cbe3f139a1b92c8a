#include "engine/io/volume/tiff/ome.hpp"

#include "compute/base/system/utf8.hpp"
#include "engine/io/files/text.hpp"
#include "engine/io/volume/tiff/file.hpp"

#include <pugixml.hpp>

#include <algorithm>
#include <set>

namespace isomarch::io {
namespace {

/// By their name, whatever prefix the writer gave OME's namespace.
std::vector<pugi::xml_node> elements(pugi::xml_node parent, std::string_view name) {
    std::vector<pugi::xml_node> found;
    for (const pugi::xml_node child : parent.children())
        if (const std::string_view own = child.name(); own.substr(own.find(':') + 1) == name)
            found.push_back(child);
    return found;
}

pugi::xml_node element(pugi::xml_node parent, std::string_view name) {
    const std::vector<pugi::xml_node> found = elements(parent, name);
    return found.empty() ? pugi::xml_node() : found[0];
}

template <typename T>
T stated(pugi::xml_node node, const std::string& key, T fallback) {
    const pugi::xml_attribute attribute = node.attribute(key.c_str());
    return attribute.empty() ? fallback : parse_number<T>(key, attribute.value());
}

/// The files of a data set lie in the folder of its metadata, or below.
Path file_beside(const Path& metadata, const char* name) {
    const Path relative = path_from_utf8(name).lexically_normal();
    const bool leads_out = relative.has_root_path() || utf8(relative).starts_with("..");
    return metadata.parent_path() / (leads_out ? relative.filename() : relative);
}

class OmeMetadata {
public:
    OmeMetadata(std::string_view xml, const Path& path) : opened_(path), path_(path) {
        load(xml);
        const pugi::xml_node link = element(root(), "BinaryOnly");
        if (!link)
            return;
        path_ = file_beside(path, link.attribute("MetadataFile").value());
        constexpr std::uint64_t max_mib = 256;
        naming_file(path_, [&] {
            load(has_ending(path_, ".ome") || has_ending(path_, ".xml")
                     ? read_text_file(path_, max_mib)
                     : TiffFile(path_).description());
        });
    }

    std::vector<OmeImage> images(int pixel_channels) const {
        std::vector<OmeImage> all;
        std::uint64_t next_page = 0;
        for (const pugi::xml_node image : elements(root(), "Image")) {
            const pugi::xml_node pixels = element(image, "Pixels");
            TiffDescription stack{.plane_axes = plane_axes(pixels, pixel_channels)};
            read_spacing(pixels, stack);
            const std::uint64_t planes = byte_count(stack.plane_axes, SampleType::uint8);
            for (const pugi::xml_node data : elements(pixels, "TiffData"))
                stack.runs.push_back(run_of(data, stack.plane_axes, planes));
            if (stack.runs.empty())
                stack.runs.push_back({opened_, next_page, 0, planes});
            next_page += planes;
            all.push_back({{.number = int(all.size()),
                            .description = printable_name(image.attribute("Name").value()),
                            .size = {stated(pixels, "SizeX", 0), stated(pixels, "SizeY", 0),
                                     stated(pixels, "SizeZ", 1)}},
                           std::move(stack)});
        }
        if (all.empty())
            fail(ErrorCode::bad_data, "its OME description tells of no image");
        follow_renaming(all);
        return all;
    }

private:
    pugi::xml_node root() const { return document_.document_element(); }

    void load(std::string_view xml) {
        if (const auto result = document_.load_buffer(xml.data(), xml.size()); !result)
            fail(ErrorCode::bad_data, "its OME description is wrong at offset {}: {}",
                 result.offset, result.description());
    }

    static std::vector<Axis> plane_axes(pugi::xml_node pixels, int pixel_channels) {
        const std::string_view order = pixels.attribute("DimensionOrder").as_string("XYZCT");
        if (!order.starts_with("XY") ||
            !std::ranges::is_permutation(order, std::string_view("XYZCT")))
            fail(ErrorCode::bad_data, "its DimensionOrder is \"{}\"", printable(order));
        const int per_page =
            axis_length(stated(element(pixels, "Channel"), "SamplesPerPixel", pixel_channels));
        std::vector<Axis> axes;
        for (const char letter : order.substr(2)) {
            const int length = stated(pixels, fmt::format("Size{}", letter), 1);
            if (letter == 'C')
                axes.push_back({Role::channel, std::max(length / per_page, 1)});
            else
                axes.push_back({letter == 'Z' ? Role::z : Role::frame, length});
        }
        return axes;
    }

    static void read_spacing(pugi::xml_node pixels, TiffDescription& stack) {
        Double3 spacing{1, 1, 1};
        for (int axis = 0; axis < 3; ++axis) {
            const std::string key = fmt::format("PhysicalSize{}", "XYZ"[axis]);
            if (!pixels.attribute(key.c_str())) {
                stack.lacks_depth = axis == 2 && !stack.info.units.empty();
                continue;
            }
            const std::string_view unit = pixels.attribute((key + "Unit").c_str()).as_string("um");
            if (stack.info.units.empty())
                stack.info.units = unit_name(unit);
            spacing[axis] = std::abs(stated(pixels, key, 1.0)) * in_unit(unit, stack.info.units);
        }
        stack.info.grid.to_world = Affine::from_spacing(spacing);
    }

    PageRun run_of(pugi::xml_node data, const std::vector<Axis>& axes, std::uint64_t planes) const {
        PageRun run{.file = opened_,
                    .first_page = stated(data, "IFD", 0U),
                    .count =
                        stated(data, "PlaneCount", data.attribute("IFD").empty() ? planes : 1)};
        for (std::uint64_t stride = 1; const auto [role, length] : axes) {
            const char* const key = role == Role::frame ? "FirstT" : "FirstC";
            run.first_plane += stride * stated(data, role == Role::z ? "FirstZ" : key, 0U);
            stride *= length;
        }
        const pugi::xml_node file = element(data, "UUID");
        const std::string_view own_id = root().attribute("UUID").value();
        if (!own_id.empty() && trim(file.text().get()) == own_id)
            run.file = path_;
        else if (const pugi::xml_attribute name = file.attribute("FileName"))
            run.file = file_beside(path_, name.value());
        return run;
    }

    /// A data set of one file still names that file as it was first saved.
    void follow_renaming(std::vector<OmeImage>& all) const {
        std::set<Path> files;
        for (const OmeImage& image : all)
            for (const PageRun& run : image.stack.runs)
                files.insert(run.file);
        if (files.size() == 1)
            for (OmeImage& image : all)
                for (PageRun& run : image.stack.runs)
                    run.file = opened_;
    }

    Path opened_;
    /// Of the file that the metadata is in.
    Path path_;
    pugi::xml_document document_;
};

} // namespace

std::vector<OmeImage> parse_ome(std::string_view xml, const Path& path, int pixel_channels) {
    return OmeMetadata(xml, path).images(pixel_channels);
}

} // namespace isomarch::io
