#include "engine/geometry/simplify/undo_harm.hpp"

#include "engine/core/distinct.hpp"
#include "engine/geometry/parallel.hpp"
#include "engine/geometry/search/crossings.hpp"
#include "engine/geometry/search/triangle_pair.hpp"

#include <optional>

namespace isomarch {
namespace {

class Undoer {
public:
    Undoer(Pass& pass, std::vector<History>& histories)
        : pass_(pass), histories_(histories), mesh_(pass.mesh.mesh()) {}

    bool has_changed(std::uint32_t triangle) const {
        return std::ranges::any_of(mesh_.triangles[triangle], [&](std::uint32_t vertex) {
            return pass_.last_step[vertex] != 0;
        });
    }

    /// The last collapse that has to go is the one that did it.
    void part(std::uint32_t one, std::uint32_t other) {
        const History::Step* culprit = nullptr;
        while ((has_changed(one) || has_changed(other)) &&
               !TrianglePair(mesh_.positions, mesh_.triangles[one], mesh_.triangles[other])
                    .are_clear(pass_.limits.clearance))
            culprit = &undo_latest({one, other});
        if (culprit != nullptr)
            blame(*culprit);
    }

    void bring_back(const std::vector<std::uint32_t>& strays) {
        // Several may ask for one step, and undoing it may be enough for them all.
        std::vector<std::uint32_t> steps_seen;
        steps_seen.reserve(strays.size());
        for (const std::uint32_t triangle : strays)
            steps_seen.push_back(pass_.last_step[latest_vertex({triangle})]);
        for (std::size_t index = 0; const std::uint32_t triangle : strays)
            if (pass_.last_step[latest_vertex({triangle})] == steps_seen[index++])
                blame(undo_latest({triangle}));
    }

    std::vector<std::uint32_t> take_changed() { return distinct(std::exchange(changed_, {})); }

private:
    std::uint32_t latest_vertex(std::initializer_list<std::uint32_t> triangles) const {
        std::uint32_t latest = mesh_.triangles[*triangles.begin()][0];
        for (const std::uint32_t triangle : triangles)
            for (const std::uint32_t vertex : mesh_.triangles[triangle])
                if (pass_.last_step[vertex] > pass_.last_step[latest])
                    latest = vertex;
        return latest;
    }

    const History::Step& undo_latest(std::initializer_list<std::uint32_t> triangles) {
        const std::uint32_t vertex = latest_vertex(triangles);
        const std::uint32_t number = pass_.last_step[vertex];
        History& history = histories_[pass_.mesh.block_of(vertex)];
        history.undo(number, changed_);
        return history.steps()[number - 1];
    }

    void blame(const History::Step& step) {
        for (const std::uint32_t end : {step.kept, step.gone})
            if (std::uint8_t& faults = pass_.records[end].faults; faults < UINT8_MAX)
                ++faults;
    }

    Pass& pass_;
    std::vector<History>& histories_;
    const Mesh& mesh_;
    std::vector<std::uint32_t> changed_;
};

} // namespace

void undo_harm(Pass& pass, std::vector<History>& histories) {
    const Mesh& mesh = pass.mesh.mesh();
    Undoer undoer(pass, histories);
    const auto has_changed = std::bind_front(&Undoer::has_changed, &undoer);
    std::vector<std::uint32_t> changed =
        indices_where(mesh.triangles.size(), [&](std::uint32_t triangle) {
            return has_changed(triangle) && !is_collapsed(mesh.triangles[triangle]);
        });
    for (ClearanceWatch watch(mesh, Fans(mesh), pass.limits.clearance); !changed.empty();) {
        const Pairs too_near = watch.too_near(changed);
        if (pass.guard)
            undoer.bring_back(pass.guard->find_strays(has_changed));
        for (const auto& [one, other] : too_near)
            undoer.part(one, other);
        changed = undoer.take_changed();
    }
}

} // namespace isomarch
