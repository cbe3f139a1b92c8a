#include "engine/cpu/signs.hpp"

#include "compute/base/pieces.hpp"
#include "engine/core/volume/level.hpp"
#include "engine/core/volume/samples.hpp"
#include "engine/cpu/allocate.hpp"
#include "engine/cpu/vectorised.hpp"

#include <bit>
#include <limits>
#include <ranges>

namespace isomarch::cpu {
namespace {

/// Like `sample_key`, but as narrow as the sample, so that a vector holds as many as can be.
template <typename T>
auto narrow_key(T sample) {
    if constexpr (std::is_same_v<T, Half>)
        return std::int16_t(sample.bits < 0x8000 ? sample.bits : sample.bits ^ 0x7fff);
    else if constexpr (std::is_same_v<T, float>)
        return sample_key(sample);
    else
        return sample;
}

/// The narrow key of the first sample whose `sample_key` is at least `key`, or one past them all.
template <typename T>
std::int64_t first_narrow_key_from(std::int64_t key) {
    using KeyLimits = std::numeric_limits<decltype(narrow_key(T{}))>;
    if constexpr (std::is_same_v<T, Half>) {
        const auto is_before = [&](int narrow) {
            const Half half{std::uint16_t(narrow_key(Half{std::uint16_t(narrow)}))};
            return sample_key(float(double(half))) < key;
        };
        return *std::ranges::partition_point(std::views::iota(-0x8000, 0x7fff), is_before);
    } else {
        return std::clamp<std::int64_t>(key, KeyLimits::min(), std::int64_t{KeyLimits::max()} + 1);
    }
}

/// A function that says whether a stored sample is inside.
template <typename T>
auto inside_test(const VolumeInfo& info, double level, Side inside) {
    if constexpr (sizeof(T) <= 2 || std::is_same_v<T, float>) {
        using Key = decltype(narrow_key(T{}));
        const Threshold threshold = threshold_for(info, level, inside);
        const std::int64_t first = first_narrow_key_from<T>(threshold.first_inside);
        const std::int64_t end = first_narrow_key_from<T>(std::int64_t{threshold.last_inside} + 1);
        return
            [low = Key(first < end ? first : 1), high = Key(first < end ? end - 1 : 0)](T sample) {
                const Key key = narrow_key(sample);
                return key >= low && key <= high;
            };
    } else {
        return [&info, level, inside](T sample) {
            const double value = physical_value(sample, info);
            return inside == Side::above ? value >= level : value < level;
        };
    }
}

template <typename T, typename Test>
Word pack(const T* samples, std::int64_t count, const Test& is_inside) {
    // Compilers make vector code of a byte for each sample, but not of a bit.
    std::array<std::uint8_t, word_length> flags{};
    for (std::int64_t i = 0; i < count; ++i)
        flags[i] = is_inside(samples[i]) ? 1 : 0;

    // The product has the flags of eight bytes in its top byte.
    constexpr Word collect =
        std::endian::native == std::endian::little ? 0x0102040810204080 : 0x8040201008040201;
    Word word = 0;
    for (int shift = 0; const Word eight : std::bit_cast<std::array<Word, 8>>(flags)) {
        word |= eight * collect >> 56 << shift;
        shift += 8;
    }
    return word;
}

/// Packs the samples of a grid row that lie before `end`, starting at `origin`, which may be -1.
template <typename T, typename Test>
void pack_row(const T* samples, int origin, std::int64_t end, Test is_inside, Word* words) {
    for (std::int64_t start = origin; start < end; start += word_length) {
        const std::int64_t first = std::max<std::int64_t>(start, 0);
        const std::int64_t count = std::min(start + word_length, end) - first;
        *words++ = count == word_length
                       ? pack(samples + first, word_length, is_inside)
                       : pack(samples + first, count, is_inside) << (first - start);
    }
}

} // namespace

Signs::Signs(const Region& box)
    : box_(box), words_per_row_(int(pieces_covering<std::int64_t>(box.size[0], word_length))) {
    // The spare word is what follows the last row.
    allocate(words_, row_count() * words_per_row_ + 1);
}

void Signs::classify(const Volume& volume, const ExtractOptions& options, Rows rows) {
    const VolumeInfo& info = volume.info();
    const Int3& size = info.grid.size;
    const int end = std::min(box_.origin[0] + box_.size[0], size[0]);
    visit_samples(volume, [&]<typename T>(std::span<const T> samples) {
        const auto is_inside =
            inside_test<T>(info, options.level, options.inside.value_or(info.inside));
        vectorised([&] {
            for (std::size_t row = rows.first; row < rows.end; ++row) {
                const int y = box_.origin[1] + start_of(row)[1];
                const int z = box_.origin[2] + start_of(row)[2];
                if (y >= 0 && y < size[1] && z >= 0 && z < size[2])
                    pack_row(&samples[(std::size_t(z) * size[1] + y) * size[0]], box_.origin[0],
                             end, is_inside, &words_[row * words_per_row_]);
            }
        });
    });
}

} // namespace isomarch::cpu
