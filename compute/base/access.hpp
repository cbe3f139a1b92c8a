#pragma once

#include <memory>
#include <utility>

namespace isomarch::detail {

/// The friend through which our own modules reach the storage that public classes hide.
struct Access {
    template <typename Public>
    static auto& state(const Public& object) {
        return *object.state_;
    }

    template <typename Public, typename... Arguments>
    static Public construct(Arguments&&... arguments) {
        return Public(std::forward<Arguments>(arguments)...);
    }

    template <typename Public, typename... Members>
    static Public make(Members&&... members) {
        return Public(std::make_unique<typename Public::State>(
            typename Public::State{std::forward<Members>(members)...}));
    }
};

} // namespace isomarch::detail
