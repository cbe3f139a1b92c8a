#include "compute/gpu/commands.hpp"

#include "compute/base/fail.hpp"
#include "compute/gpu/device.hpp"

#include <algorithm>
#include <cassert>

namespace isomarch::gpu {

void Commands::provide(std::initializer_list<Block> blocks) {
    for (const Block& block : blocks)
        if (const auto earlier = std::ranges::find(blocks_, block.name, &Block::name);
            earlier != blocks_.end())
            *earlier = block;
        else
            blocks_.push_back(block);
}

BufferRange Commands::provided(const Program& program, std::string_view block) const {
    if (const ShaderResource* const resource = program.attached(block))
        return to_range(device_, resource->buffer);
    const auto found = std::ranges::find(blocks_, block, &Block::name);
    if (found == blocks_.end())
        fail(ErrorCode::shader, "{} declares the buffer {}, which nothing provides", program.name(),
             block);
    return found->range;
}

void Commands::dispatch(const Program& program, glm::uvec3 groups) {
    assert(std::max({groups.x, groups.y, groups.z}) <= max_groups_per_axis);
    run(program, groups, {});
}

void Commands::dispatch_indirect(const Program& program, const BufferRange& command) {
    run(program, {}, command);
}

void Commands::run(const Program& program, glm::uvec3 groups, const BufferRange& command) {
    launch(program, groups, command);
    if (device_.timeline)
        device_.timeline->mark(program.name());
}

} // namespace isomarch::gpu
