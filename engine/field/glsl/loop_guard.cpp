#include "engine/field/glsl/loop_guard.hpp"

#include "compute/base/fail.hpp"
#include "engine/field/glsl/count_rounds.comp.hpp"
#include "engine/field/glsl/tokens.hpp"

#include <algorithm>

namespace isomarch {
namespace {

constexpr std::size_t counter_bytes = 4096;

bool has_loop(std::string_view code) {
    return std::ranges::any_of(glsl::tokens_of(code), [](glsl::Token token) {
        return glsl::is_one_of(token, {"for", "while"});
    });
}

} // namespace

std::optional<unsigned> loop_limit(gpu::Device& device) {
    if (!device.info().is_software)
        return std::nullopt;
    return device.shared("loop limit", [&]() -> std::optional<unsigned> {
        constexpr unsigned wanted = 1 << 22;
        const auto pass = device.compile({"count_rounds", shaders::count_rounds_comp});
        const gpu::Readback result(device, "rounds", sizeof(unsigned));
        pass->set("rounds_wanted", wanted);
        const auto commands = device.record();
        commands->provide({{"Rounds", result.range()}});
        commands->dispatch(*pass, {1, 1, 1});
        const unsigned rounds = result.get<unsigned>().front();
        return rounds < wanted ? std::optional(rounds) : std::nullopt;
    });
}

LoopGuard::LoopGuard(gpu::Device& device, const UserGlsl& code)
    : device_(&device), source_name_(code.name()),
      copies_(device, "loop guard", 16 * counter_bytes) {
    if (!device.info().is_software || !has_loop(code.code()))
        return;
    if (device.may_wait())
        limit_ = loop_limit(device);
    if (limit_ || !device.may_wait())
        counters_ = gpu::Buffer(device, "loop guard", counter_bytes);
}

std::vector<std::string> LoopGuard::defines() const {
    return gpu::defined_if(is_on(), "ISOMARCH_GUARD_LOOPS");
}

void LoopGuard::begin(gpu::Commands& commands) const {
    if (!is_on())
        return;
    counters_.clear();
    commands.provide({{"IsomarchLoopGuard", counters_.whole()}});
}

void LoopGuard::end(gpu::Commands& commands) {
    if (!is_on())
        return;
    gpu::Readback& copy = unchecked_.emplace_back(copies_.take(counter_bytes));
    commands.barrier(gpu::Use::buffer_transfer);
    copy.copy_from(counters_.whole());
    copy.send();

    bool was_cut = false;
    for (; !unchecked_.empty() && (device_->may_wait() || unchecked_.front().has_arrived());
         unchecked_.pop_front())
        was_cut = was_cut || std::ranges::max(unchecked_.front().get<unsigned>()) > 0;
    if (was_cut)
        fail(ErrorCode::unsupported,
             "{}: its loops run too long for {}, which cuts them off after {} rounds, counting all "
             "loops, and all branches that neighbouring samples take; end them sooner, or use a "
             "hardware GPU",
             source_name_, device_->renderer(), limit_ ? std::to_string(*limit_) : "so many");
}

} // namespace isomarch
