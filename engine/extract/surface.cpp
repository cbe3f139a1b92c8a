#include <isomarch/surface.hpp>

#include "compute/base/fail.hpp"
#include "compute/march/methods.hpp"
#include "engine/core/math.hpp"
#include "engine/core/sample_box.hpp"
#include "engine/core/volume/level.hpp"
#include "engine/extract/mesh_copy.hpp"
#include "engine/extract/surface_state.hpp"
#include "engine/field/field_state.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <utility>

namespace isomarch {
namespace {

bool fits(glm::uvec2 needed, glm::uvec2 capacity) {
    return glm::all(glm::lessThanEqual(needed, capacity));
}

} // namespace

Surface::State::State(Context owner, const SurfaceOptions& options)
    : context(std::move(owner)), method(options.method),
      pipeline(march::make_pipeline(gpu::device_of(context), method)),
      storage(gpu::device_of(context), pipeline->mesh_copies()),
      command(gpu::device_of(context), "draw command", sizeof(march::DrawCommand)),
      reports(gpu::device_of(context)) {
    storage.reserve({options.vertex_capacity, options.triangle_capacity});
    command.clear();
}

void Surface::State::issue(march::Source source, const Region& box, const Grid& grid) {
    march::Box whole{};
    whole.origin = to_glm(box.origin);
    whole.capacity = storage.capacity();
    source.boxes = {&whole, 1};
    source.box_size = glm::max(to_glm(box.size), 2);
    if (!has_cells(box))
        source.threshold = {}; // With nothing inside, the passes commit an empty mesh.
    is_colored = false;
    reports.submit(grid, [&](const gpu::BufferRange& report) {
        pipeline->run(source, {storage.vertices().whole(), storage.indices().whole(),
                               command.whole(), report});
    });
}

bool Surface::State::can_grow() const {
    const glm::uvec2 needed = reports.latest().needed;
    return !fits(needed, storage.capacity()) && fits(needed, storage.max_capacity());
}

bool Surface::State::grow() {
    if (!can_grow())
        return false;
    // With some to spare, a mesh that wavers does not fall behind again.
    const glm::uvec2 needed = reports.latest().needed;
    storage.reserve(needed + needed / 8U);
    return true;
}

void Surface::State::grow_ahead() {
    constexpr std::int64_t frames_of_warning = 4;
    constexpr std::int64_t frames_of_room = 16;
    const Counts needed = reports.latest().needed;
    if (needed == last_needed)
        return;
    // One jump, as to a new level, is no trend.
    const Counts rise = glm::max(needed - std::exchange(last_needed, needed), Counts(0));
    const Counts pace = glm::min(rise, std::exchange(last_rise, rise));
    const auto fits_in = [](Counts counts, Counts capacity) {
        return glm::all(glm::lessThanEqual(counts, capacity));
    };
    if (!has_fallen_behind || pace == Counts(0) ||
        fits_in(needed + frames_of_warning * pace, storage.capacity()) ||
        !fits_in(needed, storage.max_capacity()))
        return;
    try {
        storage.reserve(glm::min(needed + glm::min(frames_of_room * pace, needed + needed),
                                 Counts(storage.max_capacity())));
    } catch (const Error& error) { // The mesh may never need that much.
        if (error.code() != ErrorCode::too_large)
            throw;
    }
}

SurfaceStatus Surface::State::status() const {
    const march::Report& report = reports.latest();
    SurfaceState state = SurfaceState::current;
    if (reports.is_waiting() && !can_grow())
        state = SurfaceState::pending;
    else if (report.committed == 0)
        state = fits(report.needed, storage.max_capacity()) ? SurfaceState::over_capacity
                                                            : SurfaceState::too_large;
    return {state, report.drawn.x, report.drawn.y, storage.bytes(), pipeline->working_bytes()};
}

MeshCopy Surface::State::copy_mesh(std::optional<gpu::Readback> spare) {
    reports.poll();
    const march::Report& report = reports.latest();
    MeshLocation mesh{storage, command.whole(), report.drawn_first, report.drawn};
    mesh.extra = is_colored ? VertexExtra::color : VertexExtra::none;
    if (reports.is_waiting()) { // Only the GPU knows yet which part is the mesh.
        mesh.first = {0, 0};
        mesh.count = storage.capacity() * pipeline->mesh_copies();
        mesh.unsettled = reports.unsettled();
    }
    return start_copy(gpu::device_of(context), mesh, reports.settled_grid().to_world,
                      method != Method::scan, std::move(spare));
}

MeshLayout Surface::State::layout() const {
    return {storage, command};
}

PaintTarget Surface::State::paint_target() {
    storage.add(VertexExtra::color);
    return {storage.vertices().whole(), march::vertex_bytes, storage.extras().whole(),
            command.whole(), reports.drawn_grid().to_world};
}

void Surface::State::paint(std::span<const Field* const> fields, const ColorOptions& options) {
    if (!painter)
        painter.emplace(context);
    painter->paint(paint_target(), fields, options);
    is_colored = true;
}

Surface::Surface(const Context& context, const SurfaceOptions& options)
    : state_(std::make_unique<State>(context, options)) {}

Surface::Surface(Surface&& other) noexcept = default;
Surface& Surface::operator=(Surface&& other) noexcept = default;
Surface::~Surface() = default;

SurfaceStatus Surface::extract(const Field& field, const ExtractOptions& options) {
    auto& samples = detail::Access::state(field);
    require_same_context(state_->context, samples.context);
    const Region box = sample_box(field.grid(), options);
    const bool skips = options.missing == Missing::skip && is_floating(field.info().type);
    // The search for missing samples reads them all, as the atomic methods do.
    const bool goes_by_ranges =
        !skips && (method() == Method::scan || method() == Method::scan_cell);
    march::Source source =
        samples.source_for(options.level, options.inside.value_or(field.info().inside),
                           goes_by_ranges ? Need::near_level : Need::all_sides);
    source.skips_missing = skips;

    if (options.mode == ExtractMode::per_frame) {
        state_->reports.poll();
        state_->grow_ahead();
        state_->has_fallen_behind |= state_->grow();
        state_->issue(source, box, field.grid());
        return state_->status();
    }

    if (!gpu::device_of(state_->context).may_wait())
        fail(ErrorCode::invalid_argument,
             "an exact extraction waits for the GPU, which it cannot within a Recording; use "
             "ExtractMode::per_frame");
    do {
        state_->issue(source, box, field.grid());
        state_->reports.wait();
    } while (state_->grow());
    if (const march::Report& report = state_->reports.latest(); report.committed == 0)
        fail(ErrorCode::too_large,
             "the mesh needs {}{} vertices and {} triangles, but {} holds at most {} and {} with "
             "the method {}; use fewer samples",
             report.needed.x == ~0U ? "over " : "", report.needed.x, report.needed.y,
             state_->context.renderer(), state_->storage.max_capacity().x,
             state_->storage.max_capacity().y, name(method()));
    return state_->status();
}

void Surface::color_by(const Field& field, const ColorOptions& options) {
    state_->paint(std::array{&field}, options);
}

void Surface::color_by(const Field& red, const Field& green, const Field& blue,
                       const ColorOptions& options) {
    state_->paint(std::array{&red, &green, &blue}, options);
}

void Surface::color_by(const FieldShader& shader) {
    Sampler& sampler = *sampler_of(shader);
    require_same_context(state_->context, sampler.context);
    sampler.painter().paint(state_->paint_target());
    state_->is_colored = true;
}

SurfaceStatus Surface::status() const {
    state_->reports.request();
    return state_->status();
}

Method Surface::method() const {
    return state_->method;
}

MeshBuffers Surface::buffers() const {
    return for_opengl(state_->context, state_->layout());
}

Grid Surface::grid() const {
    return state_->reports.drawn_grid();
}

Mesh Surface::read() const {
    state_->reports.wait();
    return read_async().get();
}

Pending<Mesh> Surface::read_async() const {
    return in_world_space(state_->context, state_->copy_mesh());
}

} // namespace isomarch
