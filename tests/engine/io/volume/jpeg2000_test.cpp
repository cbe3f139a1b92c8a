#include "tests/engine/io/volume/dicom_files.hpp"

#include <dcmtk/dcmdata/dcpixel.h>
#include <dcmtk/dcmdata/dcpixseq.h>
#include <dcmtk/dcmdata/dcpxitem.h>
#include <openjpeg.h>

#include <numeric>

namespace isomarch::test {
namespace {

/// A slice of the ramp in 12 signed bits.
std::string encode_jpeg_2000(int first, OPJ_CODEC_FORMAT format, unsigned width = 5) {
    opj_image_cmptparm_t shape{};
    shape.dx = shape.dy = shape.sgnd = 1;
    shape.w = width;
    shape.h = 4;
    shape.prec = 12;
    opj_image_t* const image = opj_image_create(1, &shape, OPJ_CLRSPC_GRAY);
    image->x1 = shape.w;
    image->y1 = shape.h;
    std::iota(image->comps->data, image->comps->data + std::size_t{shape.w} * shape.h, first);
    opj_cparameters_t parameters;
    opj_set_default_encoder_parameters(&parameters);
    parameters.numresolution = parameters.tcp_numlayers = parameters.cp_disto_alloc = 1;

    const Folder folder;
    opj_codec_t* const codec = opj_create_compress(format);
    opj_stream_t* const stream =
        opj_stream_create_default_file_stream((folder / "a").string().c_str(), OPJ_FALSE);
    CHECK(opj_setup_encoder(codec, &parameters, image) == OPJ_TRUE);
    CHECK(opj_start_compress(codec, image, stream) == OPJ_TRUE);
    CHECK(opj_encode(codec, stream) == OPJ_TRUE);
    CHECK(opj_end_compress(codec, stream) == OPJ_TRUE);
    opj_stream_destroy(stream);
    opj_destroy_codec(codec);
    opj_image_destroy(image);
    return read_file(folder / "a");
}

Path save_fragments(const Path& path, const std::vector<std::string>& fragments) {
    DcmFileFormat file = slice(0, {{DCM_NumberOfFrames, "3"}, {DCM_PixelRepresentation, "1"}});
    for (int z = 0; z < 3; ++z)
        put_item(frame_group(file, z), DCM_PlanePositionSequence, 0,
                 {{DCM_ImagePositionPatient, position(z)}});
    auto items = std::make_unique<DcmPixelSequence>(DCM_PixelSequenceTag);
    items->insert(std::make_unique<DcmPixelItem>(DCM_PixelItemTag).release());
    for (std::string bytes : fragments) {
        bytes.resize(bytes.size() + bytes.size() % 2);
        auto item = std::make_unique<DcmPixelItem>(DCM_PixelItemTag);
        item->putUint8Array(reinterpret_cast<const Uint8*>(bytes.data()), bytes.size());
        items->insert(item.release());
    }
    auto pixels = std::make_unique<DcmPixelData>(DCM_PixelData);
    pixels->putOriginalRepresentation(EXS_JPEG2000LosslessOnly, nullptr, items.release());
    file.getDataset()->insert(pixels.release(), true);
    REQUIRE(file.saveFile(path.string().c_str(), EXS_JPEG2000LosslessOnly).good());
    return path;
}

} // namespace

TEST_CASE("JPEG 2000 frames may be split into fragments, or wrapped as JP2") {
    const Folder folder;
    const std::string first = encode_jpeg_2000(-30, OPJ_CODEC_J2K);
    const std::string second = encode_jpeg_2000(-10, OPJ_CODEC_JP2);
    const auto file = [&](const std::string& third) {
        return save_fragments(folder / "a.dcm",
                              {first.substr(0, 40), first.substr(40), second, third});
    };
    const std::string third = encode_jpeg_2000(10, OPJ_CODEC_J2K);
    check_ramp(file(third), {tilted, -30});
    check_damage(folder / "a.dcm");
    check_refused(file(third.substr(0, third.size() - 8)), ErrorCode::bad_data,
                  "truncated or corrupt");
    check_refused(file(encode_jpeg_2000(10, OPJ_CODEC_J2K, 4)), ErrorCode::bad_data,
                  "no JPEG 2000 image of 5 x 4");
    check_refused(file(""), ErrorCode::bad_data, "only 2 JPEG 2000 images");
}

} // namespace isomarch::test
