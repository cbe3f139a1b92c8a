#include "compute/base/system/utf8.hpp"
#include "engine/io/volume/common/stack.hpp"
#include "engine/io/volume/formats.hpp"
#include "engine/io/volume/tiff/file.hpp"
#include "engine/io/volume/tiff/ome.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace isomarch::io {
namespace {

/// None if the description is not OME's.
std::vector<OmeImage> ome_images(std::string_view text, [[maybe_unused]] const Path& path,
                                 [[maybe_unused]] int pixel_channels) {
    const auto has = [&](std::string_view part) {
        return text.find(part) != std::string_view::npos;
    };
    if (text.starts_with("ImageJ=") || !(has("<OME") || has(":OME ") || has("<Pixels ")))
        return {};
#if ISOMARCH_WITH_XML
    return parse_ome(text, path, pixel_channels);
#else
    refuse_left_out("XML", "OME-TIFF");
#endif
}

TiffDescription describe(std::string_view text, const Path& path, const TiffFacts& facts,
                         const ReadOptions& options) {
    const std::vector<OmeImage> images = ome_images(text, path, facts.pixel_channels);
    if (images.empty())
        return parse_tiff_description(text, facts);
    std::vector<SeriesInfo> list;
    list.reserve(images.size());
    for (const OmeImage& image : images)
        list.push_back(image.listed);
    return images[images.size() == 1 ? 0 : choose_series(options, list)].stack;
}

/// Programs often label the only axis of a plain stack as time or channels. Unless the user picks
/// along that axis, it is depth, since nothing else would give a volume.
void find_depth(std::vector<Axis>& axes, const ReadOptions& options) {
    std::erase_if(axes, [](const Axis& axis) { return axis.length == 1; });
    if (axes.size() == 1 && !(axes[0].role == Role::frame ? options.frame : options.channel))
        axes[0].role = Role::z;
}

/// Finds the page of each plane, and opens only the files that hold one which is asked for.
class PlaneFinder {
public:
    PlaneFinder(std::vector<PageRun> runs, const Path& opened, std::vector<TiffPage> its_pages)
        : runs_(std::move(runs)), pages_{{opened, std::move(its_pages)}} {}

    std::pair<Path, TiffPage> find(std::uint64_t plane) {
        const auto run =
            std::ranges::find_if(runs_.rbegin(), runs_.rend(), [&](const PageRun& candidate) {
                return plane >= candidate.first_plane &&
                       plane - candidate.first_plane < candidate.count;
            });
        if (run == runs_.rend())
            fail(ErrorCode::bad_data, "its description gives no page for plane {}", plane);
        std::vector<TiffPage>& pages = pages_[run->file];
        if (pages.empty())
            pages = naming_file(run->file, [&] { return TiffFile(run->file).pages(); });
        const std::uint64_t page = run->first_page + (plane - run->first_plane);
        if (page >= pages.size())
            fail(ErrorCode::bad_data,
                 "truncated: {} has {} pages, but its description needs page {}",
                 utf8(run->file.filename()), pages.size(), page + 1);
        return {run->file, pages[page]};
    }

private:
    std::vector<PageRun> runs_;
    std::map<Path, std::vector<TiffPage>> pages_;
};

Source stack_planes(PlaneFinder planes, std::vector<Axis> axes, VolumeInfo info,
                    const ReadOptions& options) {
    // Laid out like an array of bytes, a byte stands for one channel of one page.
    const int channels = planes.find(0).second.channels;
    axes.insert(axes.begin(), {Role::channel, channels});
    const Layout order = lay_out(axes, SampleType::uint8, options);
    const int channel = int(order.start % channels);
    std::vector<Part> parts;
    for (int z = 0; z < order.size[2]; ++z) {
        const auto found = planes.find(order.offset({0, 0, z}) / channels);
        const auto& [path, page] = found;
        if (page.channels != channels)
            fail(ErrorCode::bad_data, "its pages differ in their number of channels");
        info.grid.size = {page.width, page.height, 1};
        info.type = page.type;
        const auto read = [found, channel](const Region& box) {
            return TiffFile(found.first, found.second.directory).read(found.second, channel, box);
        };
        parts.push_back(
            {path, {info, page.is_compressed ? Access::decode_parts : Access::direct, read}});
    }
    return stack(std::move(parts));
}

Source open_described(const Path& path, const TiffFile& file, const std::vector<TiffPage>& pages,
                      TiffDescription described, const ReadOptions& options) {
    auto& [axes, runs, info, lacks_depth] = described;
    if (axes.empty())
        axes = {{Role::z, std::ssize(pages)}};
    find_depth(axes, options);
    const std::uint64_t planes = byte_count(axes, SampleType::uint8);
    if (!runs.empty())
        return stack_planes({runs, path, pages}, axes, info, options);

    // Beyond 4 GiB, ImageJ writes one page and lets the other images follow its samples.
    const TiffPage& first = pages[0];
    if (pages.size() == 1 && planes > 1 && !first.is_compressed && !first.is_planar) {
        info.type = first.type;
        axes.insert(
            axes.begin(),
            {{Role::channel, first.channels}, {Role::x, first.width}, {Role::y, first.height}});
        return open_array(info, axes,
                          {path, file.first_sample_offset(), Encoding::binary, file.byte_order()},
                          options);
    }
    if (planes != pages.size())
        fail(ErrorCode::bad_data, "it has {} pages, but its description gives {}", pages.size(),
             planes);
    return stack_planes({{{path, 0, 0, planes}}, path, pages}, axes, info, options);
}

/// The files that an OME description puts planes in. None if it has no such description.
std::set<Path> files_of_set(const Path& path) try {
    std::set<Path> files;
    for (const OmeImage& image : ome_images(TiffFile(path).description(), path, 1))
        for (const PageRun& run : image.stack.runs)
            files.insert(run.file);
    return files;
} catch (const Error&) { // Opening the file tells the cause, if it is wanted at all.
    return {};
}

} // namespace

Source open_tiff(const Path& path, const ReadOptions& options) {
    TiffFile file(path);
    const auto resolution = [&](std::uint32_t id) {
        const auto stated = file.tag<float>(id);
        return stated > 0 ? double(stated) : 1;
    };
    const std::string text = file.description();
    const std::array resolutions{resolution(TIFFTAG_XRESOLUTION), resolution(TIFFTAG_YRESOLUTION)};
    const std::vector<TiffPage> pages = file.pages();
    const TiffDescription described =
        describe(text, path, {resolutions, pages[0].channels, pages.size()}, options);

    Source source = open_described(path, file, pages, described, options);
    if (described.lacks_depth && !options.spacing)
        source.warnings.push_back(fmt::format(
            "it states no spacing between slices, so that is taken as {:.6g} {}; give the true one "
            "with `ReadOptions::spacing`",
            source.info.grid.to_world.spacing()[2], source.info.units));
    return source;
}

std::vector<Path> ome_sets_among(const std::vector<Path>& files) {
    std::vector<Path> sets;
    std::set<Path> covered;
    for (const Path& file : files) {
        if (covered.contains(file))
            continue;
        if (std::set<Path> members = files_of_set(file); members.size() > 1) {
            sets.push_back(file);
            covered.merge(members);
        } else if (sets.empty()) {
            break;
        }
    }
    return sets;
}

} // namespace isomarch::io
