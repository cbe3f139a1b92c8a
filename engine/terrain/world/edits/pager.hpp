#pragma once

#include "engine/terrain/samples/editor.hpp"
#include "engine/terrain/samples/review.hpp"
#include "engine/terrain/world/edits/archive.hpp"

namespace isomarch::terrain {

/// Moves pages, the chunks that have edits, between the GPU and the archive. A page is written back
/// soon after its last edit, and leaves the GPU when another needs its place.
class Pager {
public:
    Pager(SampleStore& store, Editor& editor, Review& review, Archive& archive,
          std::size_t capacity, int top_level);

    /// Each update has these around all other calls.
    void begin_update();
    void end_update(bool is_patient);

    bool has_pages() const { return !pages_.empty(); }
    bool is_page(const ChunkKey& chunk) const { return pages_.contains(chunk); }
    /// Why the storage's edits of a chunk cannot be read, if so. It then shows the fill, and must
    /// not be written.
    const Error* damage_of(const ChunkKey& chunk) const;
    /// Keeps those of the chunks that are pages on the GPU until the next update has asked again,
    /// or sends for them. Returns whether all are there.
    bool want(std::span<const ChunkKey> chunks);
    /// The same for meshes, which soon let go, so that others would rather wait than exceed the
    /// room.
    bool want_for_now(std::span<const ChunkKey> pages);
    /// Whether no more loads should want any in this update.
    bool is_crowded() const;
    /// Makes pages of wanted chunks that are about to be edited. False if that has to wait.
    bool open(std::span<const ChunkKey> chunks);

    /// Of an open page, as last reviewed.
    const Bytes& stored_form(const ChunkKey& page) const { return present_.at(page).bytes; }
    /// Not while it is unreviewed or arriving. A page that is not wanted goes to the archive alone.
    void replace(const ChunkKey& page, const Bytes& bytes);

    /// Is told what each review has found.
    std::function<void(const ChunkKey& page, const Bytes& bytes)> on_review;

    bool is_arriving(const ChunkKey& page) const { return arriving_.contains(page); }
    bool is_idle() const { return arriving_.empty() && review_.is_done(); }
    /// Gives back what a large edit has taken. No page may be needed.
    void shrink();

private:
    struct Present {
        Bytes bytes{};
        std::uint64_t wanted_at = 0;
    };

    void send_for(const ChunkKey& page);
    void write_back(const ChunkKey& page, Bytes bytes);
    void install(const ChunkKey& page, std::span<const uint> differences);
    /// False if there may be room once edits have been reviewed and meshes made. Else it is left to
    /// the store to grow, if it must.
    bool make_room(std::size_t count);

    SampleStore& store_;
    Editor& editor_;
    Review& review_;
    Archive& archive_;
    std::size_t capacity_;

    ChunkSet pages_;
    ChunkMap<Error> damaged_;
    ChunkMap<Present> present_;
    /// When each was last wanted.
    ChunkMap<std::uint64_t> arriving_;
    std::deque<std::pair<ChunkKey, Archive::Page>> arrived_;
    std::uint64_t update_ = 1;
    std::uint64_t wanted_for_now_at_ = 0;
    std::size_t wanted_count_ = 0;
    bool lacks_room_ = false;
};

} // namespace isomarch::terrain
