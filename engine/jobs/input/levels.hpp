#pragma once

#include "engine/core/volume/volume_parts.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace isomarch::jobs {

/// A level as users give it.
struct Level {
    enum class Kind {
        value,
        sigma,   ///< The mean, plus so many standard deviations.
        percent, ///< A percentile.
    };

    Level(double its_number = 0, Kind its_kind = Kind::value)
        : number(its_number), kind(its_kind) {}

    /// Reads `0.5`, `3sigma` or `95%`. Throws on anything else.
    static Level parse(std::string_view word);
    std::string to_string() const;

    bool operator==(const Level&) const = default;

    double number;
    Kind kind;
};

/// Turns levels into values of some samples.
class LevelFinder {
public:
    explicit LevelFinder(VolumeParts samples) : samples_(std::move(samples)) {}

    double value_of(const Level& level);

private:
    VolumeParts samples_;
    std::optional<Histogram> histogram_;
};

} // namespace isomarch::jobs
