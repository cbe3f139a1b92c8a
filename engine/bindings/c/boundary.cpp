#include "engine/bindings/c/boundary.hpp"

#include "compute/base/no_thread.hpp"

#include <chrono>
#include <new>

namespace isomarch::c {
namespace {

/// Of a fixed size, so that noting a lack of memory takes none.
thread_local std::array<char, 8192> last_message;

isomarch_status with_message(isomarch_status status, std::string_view message) noexcept {
    *std::copy_n(message.begin(), std::min(message.size(), last_message.size() - 1),
                 last_message.begin()) = '\0';
    return status;
}

} // namespace

isomarch_status note_failure() noexcept try { throw; } catch (const Error& error) {
    static_assert(int(ErrorCode::cancelled) + 1 == ISOMARCH_ERROR_CANCELLED);
    return with_message(int(error.code()) + 1, error.what());
} catch (const std::bad_alloc&) {
    return with_message(ISOMARCH_ERROR_OUT_OF_MEMORY, out_of_memory);
} catch (const std::length_error&) {
    return with_message(ISOMARCH_ERROR_TOO_LARGE, "a count is beyond any memory");
} catch (const std::exception& error) {
    if (is_lack_of_thread(error))
        return with_message(ISOMARCH_ERROR_TOO_LARGE, no_thread);
    return with_message(ISOMARCH_ERROR_UNEXPECTED, error.what());
} catch (...) {
    return with_message(ISOMARCH_ERROR_UNEXPECTED, "an exception of an unknown kind was thrown");
}

std::size_t stated_size(const void* given, std::string_view name) {
    constexpr std::size_t most_bytes = 4096;
    const std::size_t size = *static_cast<const std::size_t*>(given);
    if (size < sizeof size || size > most_bytes || size % alignof(std::size_t) != 0)
        fail(ErrorCode::invalid_argument, "the struct_size of `{}` is {}; set it to its sizeof",
             name, size);
    return size;
}

void read_versioned(const void* given, std::span<std::byte> ours, std::string_view name) {
    const std::span theirs(static_cast<const std::byte*>(given), stated_size(given, name));
    const std::size_t shared = std::min(theirs.size(), ours.size());
    if (std::ranges::any_of(theirs.subspan(shared), [](std::byte b) { return b != std::byte{}; }))
        fail(ErrorCode::unsupported, "`{}` sets a member that Isomarch {} does not have yet", name,
             ISOMARCH_VERSION);
    std::ranges::copy(theirs.first(shared), ours.begin());
}

Progress from_c(const isomarch_progress& progress) {
    using Clock = std::chrono::steady_clock;
    if (!progress.report)
        return {};
    struct Heard {
        std::string stage;
        Clock::time_point next;
        bool goes_on = true;
    };
    return [progress, heard = std::make_shared<Heard>()](std::string_view stage, double fraction) {
        if (heard->goes_on &&
            (stage != heard->stage || fraction == 1 || Clock::now() >= heard->next)) {
            heard->stage = stage;
            heard->goes_on = progress.report(progress.user, heard->stage.c_str(), fraction) != 0;
            heard->next = Clock::now() + std::chrono::milliseconds(20);
        }
        return heard->goes_on;
    };
}

} // namespace isomarch::c

const char* isomarch_last_message() {
    return isomarch::c::last_message.data();
}

const char* isomarch_version() {
    return ISOMARCH_VERSION;
}
