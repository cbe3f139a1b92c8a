#include <isomarch/cpu.hpp>
#include <isomarch/measure.hpp>
#include <isomarch/volume_file.hpp>

#include <iostream>

int main() {
    const auto mesh = isomarch::extract_on_cpu(isomarch::load_volume("dot.npy"), {.level = 0.5});
    std::cout << "volume " << isomarch::measure(mesh).volume << '\n';
}
