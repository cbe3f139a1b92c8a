#include "engine/jobs/input/levels.hpp"

#include "engine/io/files/text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace isomarch::jobs {
namespace {

std::string_view suffix_of(Level::Kind kind) {
    switch (kind) {
    case Level::Kind::sigma: return "sigma";
    case Level::Kind::percent: return "%";
    case Level::Kind::value: break;
    }
    return "";
}

} // namespace

Level Level::parse(std::string_view word) {
    word = io::trim(word);
    for (const Kind kind : {Kind::sigma, Kind::percent, Kind::value}) {
        if (!word.ends_with(suffix_of(kind)))
            continue;
        const double number =
            io::to_number<double>(io::trim(word.substr(0, word.size() - suffix_of(kind).size())))
                .value_or(NAN);
        if (kind == Kind::percent && (number < 0 || number > 100))
            fail(ErrorCode::invalid_argument, "a percentile is from 0% to 100%, not {}", word);
        if (std::isfinite(number))
            return {number, kind};
    }
    fail(ErrorCode::invalid_argument,
         "'{}' is not a finite number with a point for decimals, nor such as 3sigma or 95%", word);
}

std::string Level::to_string() const {
    return fmt::format("{}{}", number, suffix_of(kind));
}

double LevelFinder::value_of(const Level& level) {
    if (level.kind == Level::Kind::value)
        return level.number;
    if (level.kind == Level::Kind::percent)
        return percentile(samples_, level.number);
    if (!histogram_)
        histogram_ = histogram(samples_, 1);
    return histogram_->mean + level.number * histogram_->standard_deviation;
}

} // namespace isomarch::jobs
