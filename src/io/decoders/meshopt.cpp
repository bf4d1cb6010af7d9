#include "io/gltf/compression.hpp"

#if GAMBOL_READS_MESHOPT
#include <meshoptimizer.h>
#endif

namespace gambol::io::gltf {

#if GAMBOL_READS_MESHOPT
std::string decode_meshopt(const File& file, const Json& packing, std::string_view bytes) {
    const std::size_t count = file.count(packing, "count");
    const std::size_t stride = file.count(packing, "byteStride");
    const std::string mode = text_in(member(packing, "mode"));
    const std::string filter = text_in(member(packing, "filter"));
    // The library only asserts these.
    const bool is_vertices = mode == "ATTRIBUTES" && stride > 0 && stride % 4 == 0 && stride <= 256;
    const bool is_indices =
        (stride == 2 || stride == 4) && (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0));
    const auto decode = is_vertices ? meshopt_decodeVertexBuffer
                        : mode == "INDICES"
                            ? static_cast<decltype(&meshopt_decodeVertexBuffer)>(meshopt_decodeIndexSequence)
                            : static_cast<decltype(&meshopt_decodeVertexBuffer)>(meshopt_decodeIndexBuffer);
    std::string decoded(count * stride, '\0');
    if ((!is_vertices && !is_indices) ||
        decode(decoded.data(), count, stride, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()) !=
            0) {
        file.job.fail("its meshopt data cannot be decoded");
    }
    const bool is_small = is_vertices && stride <= 8;
    if (filter == "OCTAHEDRAL" && is_small) {
        meshopt_decodeFilterOct(decoded.data(), count, stride);
    } else if (filter == "QUATERNION" && stride == 8) {
        meshopt_decodeFilterQuat(decoded.data(), count, stride);
    } else if (filter == "EXPONENTIAL" && is_vertices) {
        meshopt_decodeFilterExp(decoded.data(), count, stride);
#if MESHOPTIMIZER_VERSION >= 1000
    } else if (filter == "COLOR" && is_small) {
        meshopt_decodeFilterColor(decoded.data(), count, stride);
#endif
    } else if (!filter.empty() && filter != "NONE") {
        file.job.fail("one of its meshopt filters cannot be decoded");
    }
    return decoded;
}
#else
std::string decode_meshopt(const File& file, const Json& /*packing*/, std::string_view /*bytes*/) {
    file.job.source.fail("meshopt compression cannot be read, because Gambol was built without meshoptimizer; "
                         "export it uncompressed");
}
#endif

} // namespace gambol::io::gltf
