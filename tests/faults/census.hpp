#pragma once

#include <isomarch/context.hpp>

#include <map>
#include <string>

namespace isomarch::test {

/// Counts the objects of a context, by asking OpenGL's driver or Vulkan's spy. One may live at a
/// time.
class Census {
public:
    explicit Census(Context context);
    Census(const Census&) = delete;
    Census& operator=(const Census&) = delete;
    ~Census();

    /// By kind. Fences, which cannot be listed, count from the census's start.
    std::map<std::string, int> take() const;

private:
    Context context_;
};

} // namespace isomarch::test
