#include <isomarch/volume_file.hpp>

#include "engine/core/validate.hpp"
#include "engine/io/volume/common/reorient.hpp"
#include "engine/io/volume/formats.hpp"

#include <cmath>

namespace isomarch {
namespace io {
namespace {

void check_header(const VolumeInfo& info) {
    const Double3 spacing = info.grid.to_world.spacing();
    for (int axis = 0; axis < 3; ++axis)
        if (!std::isnormal(spacing[axis]))
            fail(ErrorCode::bad_data,
                 "its spacing along {} is {}; give one with `ReadOptions::spacing`", "xyz"[axis],
                 spacing[axis]);
    try {
        validate(info);
    } catch (const Error& error) { // The fault is the file's, not the caller's.
        throw Error(ErrorCode::bad_data, error.what());
    }
}

} // namespace
} // namespace io

struct VolumeReader::State {
    io::Path path;
    io::Source source;
    std::optional<Volume> decoded;

    Volume read(const Region& region) const {
        VolumeInfo info = source.info;
        info.grid = info.grid.crop(region);
        if (source.access != io::Access::direct)
            io::check_decoded_size(io::byte_count(region.size, info.type));
        return {std::move(info), source.read(region)};
    }
};

VolumeReader::VolumeReader(const std::filesystem::path& path, const ReadOptions& options) {
    io::naming_file(path, [&] {
        io::Source source = io::reoriented(io::open_source(path, options), options);
        io::check_header(source.info);
        state_ = std::make_unique<State>(State{path, std::move(source), {}});
    });
}

VolumeReader::VolumeReader(VolumeReader&&) noexcept = default;
VolumeReader& VolumeReader::operator=(VolumeReader&&) noexcept = default;
VolumeReader::~VolumeReader() = default;

const VolumeInfo& VolumeReader::info() const {
    return state_->source.info;
}

const std::vector<Segment>& VolumeReader::segments() const {
    return state_->source.segments;
}

const std::vector<std::string>& VolumeReader::warnings() const {
    return state_->source.warnings;
}

Volume VolumeReader::read(const Region& region) {
    return io::naming_file(state_->path, [&] {
        if (state_->source.access != io::Access::decode_all)
            return state_->read(region);
        const Region whole{{}, info().grid.size};
        if (!state_->decoded)
            state_->decoded = state_->read(whole);
        return region == whole ? *state_->decoded : state_->decoded->crop(region);
    });
}

std::vector<SeriesInfo> list_series(const std::filesystem::path& path) {
    return io::naming_file(path, [&]() -> std::vector<SeriesInfo> {
        try {
            io::open_source(path, {});
        } catch (const io::SeriesChoice& choice) {
            return choice.list();
        } catch (const Error& error) {
            if (error.code() != ErrorCode::ambiguous)
                throw;
        }
        return {};
    });
}

Volume load_volume(const std::filesystem::path& path, const ReadOptions& options) {
    VolumeReader reader(path, options);
    return reader.read({{}, reader.info().grid.size});
}

} // namespace isomarch
