#pragma once

#include <clocale>
#include <string>

namespace isomarch::io {

/// While it lives, C libraries called by this thread read numbers with a decimal point, whatever
/// locale the host has set.
class PlainLocale {
public:
    PlainLocale(const PlainLocale&) = delete;
    PlainLocale& operator=(const PlainLocale&) = delete;

#ifdef _WIN32
    PlainLocale() { std::setlocale(LC_ALL, "C"); }
    ~PlainLocale() {
        std::setlocale(LC_ALL, previous_.c_str());
        _configthreadlocale(previous_mode_);
    }

private:
    int previous_mode_ = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    std::string previous_ = std::setlocale(LC_ALL, nullptr);
#else
    PlainLocale() = default;
    ~PlainLocale() { freelocale(uselocale(previous_)); }

private:
    locale_t previous_ = uselocale(newlocale(LC_ALL_MASK, "C", nullptr));
#endif
};

} // namespace isomarch::io
