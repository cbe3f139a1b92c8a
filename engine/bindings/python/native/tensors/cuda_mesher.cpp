// From a CUDA array to CUDA arrays, through Vulkan on the same device.
#include "engine/bindings/python/native/tensors/cuda_link.hpp"

#include "compute/base/pieces.hpp"
#include "engine/bindings/c/convert.hpp"
#include "engine/bindings/python/native/tensors/cuda_array.hpp"
#include "engine/bindings/python/native/tensors/tensor_mesher.hpp"

namespace isomarch::python {
namespace {

struct CudaTensor {
    /// Of the element at (0, 0, 0).
    cuda::Address first;
    TensorLayout layout;
    int device;
};

/// What a block holds. The offsets are of the positions, normals, triangles and ranges.
struct BlockContents {
    std::uint64_t vertices;
    std::uint64_t triangles;
    std::array<std::uint64_t, 4> offsets;
};

class CudaMesher {
public:
    explicit CudaMesher(const cuda::Current& current) : link_(current) {}

    std::array<double, 2> extremes(const cuda::Current& current, const CudaTensor& given) {
        return mesher().extremes(bring(current, given));
    }

    CudaBlock mesh(const cuda::Current& current, const CudaTensor& given,
                   const TensorPlacement& placement, const ExtractOptions& options,
                   bool with_ranges, BlockContents& contents) {
        const Tensor tensor = bring(current, given);
        const SurfaceStatus status = mesher().extract(tensor, placement, options);
        contents = {status.vertices, status.triangles, {}};
        const std::array sizes{status.vertices * sizeof(Float3), status.vertices * sizeof(Float3),
                               status.triangles * sizeof(Triangle),
                               with_ranges ? status.vertices * sizeof(float) : 0};
        std::size_t end = 0;
        for (std::size_t array = 0; array < sizes.size(); ++array)
            contents.offsets[array] =
                std::exchange(end, end + pieces_covering(sizes[array] + 1, gpu::range_alignment) *
                                             gpu::range_alignment);
        return {link_.lend(current, end, [&](const gpu::BufferRange& all) {
            const auto part = [&](int array) {
                return sizes[array] == 0 ? gpu::BufferRange()
                                         : all.part(contents.offsets[array], sizes[array]);
            };
            mesher().write(tensor, placement, {part(0), part(1), part(2), part(3)});
        })};
    }

    void release() {
        mesher_.reset();
        link_.drop_buffers();
    }

private:
    TensorMesher& mesher() { return mesher_ ? *mesher_ : mesher_.emplace(link_.context()); }

    Tensor bring(const cuda::Current& current, const CudaTensor& given) {
        const TensorLayout& layout = given.layout;
        return {layout, link_.bring(current, given.first - layout.first_element() * layout.bits / 8,
                                    layout.span_bytes())};
    }

    CudaLink link_;
    std::optional<TensorMesher> mesher_;
};

struct Turn {
    std::mutex mutex;
    std::optional<CudaMesher> mesher;
};

/// Threads take turns at a device.
class Devices {
public:
    /// They are never destroyed, since results may be in use until the process ends.
    static Devices& all() {
        static Devices& devices = *new Devices;
        return devices;
    }

    template <typename Work>
    auto use(int device, const Work& work) {
        Turn& turn = turn_at(device);
        const std::scoped_lock lock(turn.mutex);
        const cuda::Current current(device);
        return work(turn.mesher ? *turn.mesher : turn.mesher.emplace(current), current);
    }

    void release() {
        const std::scoped_lock all_lock(mutex_);
        for (auto& [device, turn] : turns_) {
            const std::scoped_lock lock(turn.mutex);
            const cuda::Current current(device);
            if (turn.mesher)
                turn.mesher->release();
        }
    }

private:
    Turn& turn_at(int device) {
        const std::scoped_lock lock(mutex_);
        return turns_[device];
    }

    std::mutex mutex_;
    std::map<int, Turn> turns_;
};

} // namespace

extern "C" {

isomarch_status isomarch_python_cuda_extremes(const CudaTensor* tensor,
                                              std::array<double, 2>* extremes) {
    return c::guarded([&] {
        *extremes = Devices::all().use(tensor->device, [&](CudaMesher& mesher, auto& current) {
            return mesher.extremes(current, *tensor);
        });
    });
}

isomarch_status isomarch_python_cuda_mesh(const CudaTensor* tensor,
                                          const TensorPlacement* placement,
                                          const isomarch_extract_options* options, int with_ranges,
                                          BlockContents* contents, CudaBlock** block) {
    return c::create(block, [&] {
        return Devices::all().use(tensor->device, [&](CudaMesher& mesher, auto& current) {
            return mesher.mesh(current, *tensor, *placement, c::from_c(options), with_ranges != 0,
                               *contents);
        });
    });
}

isomarch_status isomarch_python_cuda_release() {
    return c::guarded([] { Devices::all().release(); });
}
}

} // namespace isomarch::python
