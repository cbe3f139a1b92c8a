#pragma once

#include "compute/march/common/pipeline.hpp"

#include <isomarch/method.hpp>

#include <memory>

namespace isomarch::march {

std::unique_ptr<Pipeline> make_pipeline(gpu::Device& device, Method method,
                                        Experiment experiment = Experiment::none);

} // namespace isomarch::march
