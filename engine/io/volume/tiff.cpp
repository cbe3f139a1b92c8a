#include "engine/io/volume/formats.hpp"
#include "engine/io/volume/stack.hpp"
#include "engine/io/volume/tiff_description.hpp"
#include "engine/io/volume/tiff_file.hpp"

namespace isomarch::io {
namespace {

TiffDescription describe(const TiffFile& file) {
    const auto resolution = [&](std::uint32_t id) {
        const auto stated = file.tag<float>(id);
        return stated > 0 ? double(stated) : 1;
    };
    return parse_tiff_description(
        file.tag<const char*>(TIFFTAG_IMAGEDESCRIPTION, ""),
        {resolution(TIFFTAG_XRESOLUTION), resolution(TIFFTAG_YRESOLUTION)},
        axis_length(file.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1)));
}

/// Programs often label the only axis of a plain stack as time or channels. Unless the user picks
/// along that axis, it is depth, since nothing else would give a volume.
void find_depth(std::vector<Axis>& axes, const ReadOptions& options) {
    std::erase_if(axes, [](const Axis& axis) { return axis.length == 1; });
    if (axes.size() == 1 && !(axes[0].role == Role::frame ? options.frame : options.channel))
        axes[0].role = Role::z;
}

} // namespace

Source open_tiff(const Path& path, const ReadOptions& options) {
    TiffFile file(path);
    auto [axes, info] = describe(file);
    const std::vector<TiffPage> pages = file.pages();
    const TiffPage& first = pages[0];
    if (axes.empty())
        axes = {{Role::z, std::ssize(pages)}};
    find_depth(axes, options);
    const std::uint64_t stated_pages = byte_count(axes, SampleType::uint8);
    axes.insert(axes.begin(), {Role::channel, first.channels});

    // Beyond 4 GiB, ImageJ writes one page and lets the other images follow its samples.
    if (pages.size() == 1 && stated_pages > 1 && !first.is_compressed && !first.is_planar) {
        info.type = first.type;
        axes.insert(axes.begin() + 1, {{Role::x, first.width}, {Role::y, first.height}});
        return open_array(info, axes,
                          {path, file.first_sample_offset(), Encoding::binary, file.byte_order()},
                          options);
    }
    if (stated_pages != pages.size())
        fail(ErrorCode::bad_data, "it has {} pages, but its description gives {}", pages.size(),
             stated_pages);

    // Laid out like an array of bytes, a byte stands for one channel of one page.
    const Layout order = lay_out(axes, SampleType::uint8, options);
    std::vector<Part> parts;
    for (int z = 0; z < order.size[2]; ++z) {
        const TiffPage& page = pages[order.offset({0, 0, z}) / first.channels];
        const int channel = int(order.start % first.channels);
        if (page.channels != first.channels)
            fail(ErrorCode::bad_data, "its pages differ in their number of channels");
        info.grid.size = {page.width, page.height, 1};
        info.type = page.type;
        parts.push_back({path,
                         {info, page.is_compressed ? Access::decode_parts : Access::direct,
                          [=](const Region& box) {
                              return TiffFile(path, page.directory).read(page, channel, box);
                          }}});
    }
    return stack(std::move(parts));
}

} // namespace isomarch::io
