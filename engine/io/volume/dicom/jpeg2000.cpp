#include "engine/core/volume/samples.hpp"
#include "engine/io/files/text.hpp"
#include "engine/io/volume/dicom/jpeg.hpp"

#include <openjpeg.h>

#include <algorithm>

namespace isomarch::io {
namespace {

template <auto Destroy>
struct OpjDeleter {
    void operator()(auto* owned) const { Destroy(owned); }
};

template <typename T, auto Destroy>
using OpjHandle = std::unique_ptr<T, OpjDeleter<Destroy>>;

/// Lets OpenJPEG read from memory.
class OpjInput {
public:
    explicit OpjInput(std::string_view bytes) : bytes_(bytes) {
        if (!stream_)
            throw std::bad_alloc();
        opj_stream_set_user_data(stream(), this, nullptr);
        opj_stream_set_user_data_length(stream(), bytes.size());
        opj_stream_set_read_function(stream(), [](void* to, OPJ_SIZE_T count, void* user) {
            auto& self = *static_cast<OpjInput*>(user);
            if (self.at_ >= self.bytes_.size())
                return ~OPJ_SIZE_T{0};
            count = self.bytes_.copy(static_cast<char*>(to), count, self.at_);
            self.at_ += count;
            return count;
        });
        opj_stream_set_skip_function(stream(), [](OPJ_OFF_T count, void* user) {
            static_cast<OpjInput*>(user)->at_ += count;
            return count;
        });
        opj_stream_set_seek_function(stream(), [](OPJ_OFF_T offset, void* user) {
            static_cast<OpjInput*>(user)->at_ = offset;
            return OPJ_TRUE;
        });
    }
    OpjInput(const OpjInput&) = delete;
    OpjInput& operator=(const OpjInput&) = delete;

    opj_stream_t* stream() const { return stream_.get(); }

private:
    std::string_view bytes_;
    std::size_t at_ = 0;
    OpjHandle<opj_stream_t, opj_stream_destroy> stream_{opj_stream_create(1 << 16, OPJ_TRUE)};
};

void check_shape(const opj_image_t& image, const DicomObject& object) {
    const auto fits = [&](const opj_image_comp_t& channel) {
        return int(channel.w) == object.columns && int(channel.h) == object.rows &&
               channel.prec <= 8 * size_of(object.type);
    };
    if (int(image.numcomps) != object.channels ||
        !std::ranges::all_of(std::span(image.comps, image.numcomps), fits))
        fail(ErrorCode::bad_data, "it is corrupt: its pixels are no JPEG 2000 image of {} x {} {}",
             object.columns, object.rows, name(object.type));
}

OpjHandle<opj_image_t, opj_image_destroy> decode_image(std::string_view stream,
                                                       const DicomObject& object) {
    const OpjHandle<opj_codec_t, opj_destroy_codec> codec(
        opj_create_decompress(stream.starts_with(jp2_signature) ? OPJ_CODEC_JP2 : OPJ_CODEC_J2K));
    std::string cause;
    const auto keep_first = [](const char* message, void* kept) {
        if (auto& first = *static_cast<std::string*>(kept); first.empty())
            first = message;
    };
    opj_set_error_handler(codec.get(), keep_first, &cause);
    const auto require = [&](OPJ_BOOL succeeded) {
        if (succeeded == OPJ_FALSE)
            fail(ErrorCode::bad_data, "its JPEG 2000 pixels are truncated or corrupt: {}",
                 printable(trim(cause), 200));
    };
    opj_dparameters_t parameters;
    opj_set_default_decoder_parameters(&parameters);
    require(opj_setup_decoder(codec.get(), &parameters));

    const OpjInput input(stream);
    opj_image_t* header = nullptr;
    const OPJ_BOOL has_header = opj_read_header(input.stream(), codec.get(), &header);
    OpjHandle<opj_image_t, opj_image_destroy> image(header);
    require(has_header);
    check_shape(*image, object);
    require(opj_decode(codec.get(), input.stream(), image.get()));
    require(opj_end_decompress(codec.get(), input.stream()));
    check_shape(*image, object); // A palette may have changed it.
    return image;
}

} // namespace

DecodedSamples decode_jpeg_2000(std::string_view stream, const DicomObject& object, int channel,
                                const Region& box) {
    const auto image = decode_image(stream, object);
    const opj_image_comp_t& plane = image->comps[channel];
    if (!plane.data)
        fail(ErrorCode::bad_data, "its JPEG 2000 pixels are truncated");
    return {visit_type(object.type,
                       [&]<typename T>(T) {
                           std::vector<T> samples;
                           samples.reserve(std::size_t(box.size[0]) * box.size[1]);
                           if constexpr (std::is_integral_v<T>)
                               for (int y = box.origin[1]; y < box.origin[1] + box.size[1]; ++y)
                                   for (const OPJ_INT32 sample : std::span(
                                            plane.data + std::size_t(y) * plane.w + box.origin[0],
                                            box.size[0]))
                                       samples.push_back(T(sample));
                           return to_bytes(samples);
                       }),
            int(plane.prec)};
}

} // namespace isomarch::io
