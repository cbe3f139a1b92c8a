#include <isomarch/mesh.hpp>

#include <algorithm>
#include <utility>

namespace isomarch {

const MeshAttribute* Mesh::attribute(std::string_view name) const {
    const auto found = std::ranges::find(attributes, name, &MeshAttribute::name);
    return found == attributes.end() ? nullptr : &*found;
}

void Mesh::set_attribute(MeshAttribute attribute) {
    std::erase_if(attributes, [&](const MeshAttribute& old) { return old.name == attribute.name; });
    attributes.push_back(std::move(attribute));
}

} // namespace isomarch
