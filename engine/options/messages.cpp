#include "engine/options/messages.hpp"

#include "compute/base/fail.hpp"
#include "compute/base/no_thread.hpp"

#include <array>
#include <new>
#include <string_view>

namespace isomarch::flags {
namespace {

struct Spelling {
    std::string_view option;
    std::string_view flag;
};

constexpr auto spellings = std::to_array<Spelling>({
    {"`ColorChoice::channel`", "--color-channel N"},
    {"`ColorChoice::frame`", "--color-frame N"},
    {"`ColorChoice::path`", "--color-by"},
    {"`ColorChoice::series`", "--color-series N"},
    {"`ExportJob::inside`", "--inside"},
    {"`ExportJob::level`", "--level"},
    {"`ExportJob::levels`", "--levels"},
    {"`ExportJob::sharp`", "--sharp"},
    {"`FinishOptions::hollow`", "--hollow"},
    {"`FinishOptions::smooth`", "--smooth"},
    {"`FrameChoice::consumer`", "--for"},
    {"`GpuChoice::backend`", "--backend"},
    {"`GpuChoice::number`", "--gpu"},
    {"`InputOptions::bounds`", "--bounds x0,y0,z0,x1,y1,z1"},
    {"`InputOptions::label`", "--label"},
    {"`InputOptions::resolution`", "--resolution"},
    {"`RawOptions::offset`", "--raw-offset BYTES"},
    {"`RawOptions::size`", "--raw-size X,Y,Z"},
    {"`RawOptions::type`", "--raw-type NAME"},
    {"`ReadOptions::channel`", "--channel N"},
    {"`ReadOptions::flip` for", "--flip"},
    {"`ReadOptions::frame`", "--frame N"},
    {"`ReadOptions::series`", "--series N"},
    {"`ReadOptions::spacing`", "--spacing X,Y,Z"},
    {"`ShaderOptions::entry`", "--entry NAME"},
    {"`WriteOptions::scale`", "--scale"},
});

} // namespace

std::string with_flags(std::string message) {
    for (const auto& [option, flag] : spellings)
        for (std::size_t at = 0; (at = message.find(option, at)) != std::string::npos;)
            message.replace(at, option.size(), flag);
    return message;
}

std::string message_of(const std::exception& failure) {
    if (dynamic_cast<const std::bad_alloc*>(&failure))
        return std::string(out_of_memory);
    return is_lack_of_thread(failure) ? std::string(no_thread) : with_flags(failure.what());
}

bool is_out_of_memory(const std::exception& failure) {
    return message_of(failure).ends_with(out_of_memory);
}

} // namespace isomarch::flags
