#include "tests/guest/host_context.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mesh_checks.hpp"
#include "tests/support/reference_mesher.hpp"
#include "tests/support/volumes.hpp"

#include <isomarch/surface.hpp>

#include <future>

namespace isomarch::test {
namespace {

/// A field and its surface in one context.
struct Scene {
    Scene(const Context& gpu, unsigned seed)
        : volume(noise({9, 8, 7}, seed)), field(gpu, volume), surface(gpu) {}

    /// How its mesh at a level differs from the right one.
    std::string fault_at(double level) {
        surface.extract(field, {.level = level});
        return difference(surface.read(), reference_mesh(volume, level));
    }

    Volume volume;
    Field field;
    Surface surface;
};

template <typename Work>
auto on_another_thread(Work work) {
    return std::async(std::launch::async, work);
}

} // namespace

TEST_CASE("two contexts of the host's take turns, and one outlives the other") {
    const HostContext first_host;
    Scene first(first_host.attach(), 1);
    {
        const HostContext second_host;
        Scene second(second_host.attach(), 2);
        for (const double level : {0.0, 0.3}) {
            first_host.make_current();
            CHECK(first.fault_at(level) == "");
            second_host.make_current();
            CHECK(second.fault_at(level) == "");
        }
        check_error([&] { second.surface.extract(first.field); }, ErrorCode::invalid_argument,
                    "different contexts");
    }
    first_host.make_current();
    CHECK(first.fault_at(0.1) == "");
}

TEST_CASE("two headless contexts take turns by themselves") {
    Scene first(Context::headless(), 1);
    {
        Scene second(Context::headless(), 2);
        CHECK(first.fault_at(0) == "");
        CHECK(second.fault_at(0) == "");
        CHECK(first.fault_at(0.2) == "");
    }
    CHECK(first.fault_at(0.3) == "");
}

TEST_CASE("two threads mesh at once, each in a context of its own") {
    const auto work = [] { return Scene(Context::headless(), 1).fault_at(0); };
    auto other = on_another_thread(work);
    CHECK(work() == "");
    CHECK(other.get() == "");
}

TEST_CASE("the host may take its context and our objects to another thread") {
    const HostContext host;
    Scene scene(host.attach(), 1);
    host.release();
    auto fault = on_another_thread([&] {
        host.make_current();
        std::string found = scene.fault_at(0);
        host.release();
        return found;
    });
    CHECK(fault.get() == "");
    host.make_current();
}

TEST_CASE("a headless context refuses a thread other than its own") {
    const Context gpu = Context::headless();
    Scene scene(gpu, 1);
    auto stray = std::make_unique<Surface>(gpu);
    auto fault = on_another_thread([&] {
        // Objects of this thread's own context have the same names, and must not be deleted.
        Scene own(Context::headless(), 2);
        own.fault_at(0);
        stray.reset();
        const std::string found = own.fault_at(0.1);
        return found.empty() ? scene.fault_at(0) : found;
    });
    check_error([&] { fault.get(); }, ErrorCode::no_device, "thread");
    CHECK(scene.fault_at(0) == "");
}

TEST_CASE("attaching needs a current context") {
    const HostContext host;
    host.release();
    using Loader = void* (*)(const char*);
    const Loader finds_nothing = [](const char*) -> void* { return nullptr; };
    check_error([&] { Context::attach(finds_nothing); }, ErrorCode::no_device, "is current");
}

} // namespace isomarch::test
