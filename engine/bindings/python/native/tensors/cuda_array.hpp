#pragma once

#include "engine/bindings/python/native/tensors/cuda_driver.hpp"

namespace isomarch::python {

/// Python's handle on memory that holds results.
struct CudaBlock {
    std::shared_ptr<cuda::Memory> memory;
};

} // namespace isomarch::python
