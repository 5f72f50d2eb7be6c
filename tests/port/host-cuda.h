// As much of CUDA's runtime as a Pipeline calls, on the host. It tests the Pipeline's own logic,
// and says nothing of how CUDA takes these calls. Copies are checked against the arrays' sizes.
#include "glsl_compat.cuh"

#include <cassert>
#include <cstdlib>
#include <cstring>
#include <tuple>
#include <vector>

enum cudaError_t { cudaSuccess, cudaErrorInvalidValue };
enum cudaMemcpyKind { cudaMemcpyDefault, cudaMemcpyDeviceToHost, cudaMemcpyHostToDevice };
enum { cudaChannelFormatKindUnsigned, cudaChannelFormatKindFloat, cudaStreamNonBlocking };
enum { cudaResourceTypeArray, cudaResourceTypeMipmappedArray };
enum { cudaAddressModeWrap, cudaAddressModeMirror, cudaAddressModeClamp };
enum {
    cudaFilterModePoint,
    cudaFilterModeLinear,
    cudaReadModeElementType,
    cudaReadModeNormalizedFloat
};
enum { cudaArraySurfaceLoadStore = 1, cudaArrayCubemap = 2, cudaArrayLayered = 4 };

struct dim3 {
    unsigned x, y, z;
    dim3(unsigned across = 1, unsigned up = 1, unsigned deep = 1) : x(across), y(up), z(deep) {}
};
struct cudaExtent {
    size_t width, height, depth;
};
struct cudaPitchedPtr {
    char *data;
    size_t pitch, width, height;
};
struct cudaChannelFormatDesc {
    int x, y, z, w, kind;
};

struct Level {
    cudaExtent size;
    size_t texel;
    std::vector<char> bytes;
};
struct Levels {
    std::vector<Level> all;
    std::vector<char *> starts; // a texture object, as host code reads it
};
using cudaArray_t = Level *;
using cudaMipmappedArray_t = Levels *;
using cudaStream_t = void *;
using cudaTextureObject_t = unsigned long long;
using cudaSurfaceObject_t = unsigned long long;

struct cudaResourceDesc {
    int resType;
    struct {
        struct {
            cudaArray_t array;
        } array;
        struct {
            cudaMipmappedArray_t mipmap;
        } mipmap;
    } res;
};
struct cudaTextureDesc {
    int addressMode[3], filterMode, mipmapFilterMode, readMode, normalizedCoords;
    int disableTrilinearOptimization, seamlessCubemap;
    float maxMipmapLevelClamp;
};
struct cudaMemcpy3DParms {
    cudaArray_t srcArray, dstArray;
    cudaPitchedPtr srcPtr, dstPtr;
    struct {
        size_t z;
    } srcPos, dstPos;
    cudaExtent extent;
    cudaMemcpyKind kind;
};

template <class... Any> cudaError_t succeed(Any...) {
    return cudaSuccess;
}
#define cudaDeviceSynchronize succeed
#define cudaDestroyTextureObject succeed
#define cudaDestroySurfaceObject succeed
#define cudaStreamDestroy succeed
#define cudaStreamCreateWithFlags(stream, flags) (*(stream) = nullptr)
#define cudaGetErrorString(status) "a call failed"
#define cudaFree(data) (free(data), cudaSuccess)
#define cudaFreeMipmappedArray(whole) delete (whole)
#define cudaMemcpy(to, from, size, kind) memcpy(to, from, size)
#define cudaMemset memset
#define cudaMemsetAsync(to, byte, size, stream) succeed(memset(to, byte, size))
#define cudaGetMipmappedArrayLevel(level, whole, index) succeed(*(level) = &(whole)->all.at(index))
#define cudaCreateSurfaceObject(made, from) succeed(*(made) = size_t((from)->res.array.array))
#define cudaCreateTextureObject(made, from, ...)                                                   \
    succeed(*(made) = size_t((from)->res.mipmap.mipmap->starts.data()))
#define make_cudaExtent(x, y, z) (cudaExtent{size_t(x), size_t(y), size_t(z)})
#define make_cudaPitchedPtr(data, pitch, x, y) (cudaPitchedPtr{data, pitch, size_t(x), size_t(y)})

// New memory holds no zeros.
template <class T> cudaError_t cudaMalloc(T **data, size_t size) {
    return succeed(*data = static_cast<T *>(memset(malloc(size), 0x55, size)));
}

inline cudaError_t cudaMallocMipmappedArray(Levels **whole, const cudaChannelFormatDesc *texel,
                                            cudaExtent size, unsigned count, unsigned flags) {
    *whole = new Levels{std::vector<Level>(count), {}};
    size.depth += !size.depth;
    for (Level &level : (*whole)->all) {
        level = {size, size_t(texel->x / 2),
                 std::vector<char>(size.width * size.height * size.depth * texel->x / 2, 0x55)};
        (*whole)->starts.push_back(level.bytes.data());
        size.width -= size.width > 1 ? (size.width + 1) / 2 : 0;
        size.height -= size.height > 1 ? (size.height + 1) / 2 : 0;
        size.depth -= size.depth > 1 && !flags ? (size.depth + 1) / 2 : 0;
    }
    return cudaSuccess;
}

inline cudaError_t cudaMemcpy2DAsync(char *to, size_t to_pitch, const void *from, size_t from_pitch,
                                     size_t width, size_t rows, cudaMemcpyKind, cudaStream_t) {
    for (size_t y = 0; y < rows; y++)
        memcpy(to + y * to_pitch, static_cast<const char *>(from) + y * from_pitch, width);
    return cudaSuccess;
}

inline cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *task, cudaStream_t) {
    bool stores = task->dstArray;
    Level &level = *(stores ? task->dstArray : task->srcArray);
    cudaPitchedPtr linear = stores ? task->srcPtr : task->dstPtr;
    cudaExtent box = task->extent;
    size_t first = (stores ? task->dstPos : task->srcPos).z, row = box.width * level.texel;
    assert(box.width <= level.size.width && box.height <= level.size.height &&
           first + box.depth <= level.size.depth && row <= linear.pitch);
    for (size_t z = 0; z < box.depth; z++)
        for (size_t y = 0; y < box.height; y++) {
            char *inside =
                &level
                     .bytes[((first + z) * level.size.height + y) * level.size.width * level.texel];
            char *outside = linear.data + (z * linear.height + y) * linear.pitch;
            memcpy(stores ? inside : outside, stores ? outside : inside, row);
        }
    return cudaSuccess;
}

// ---- Kernels ----

inline dim3 gridDim, blockDim, blockIdx, threadIdx;
inline void __syncthreads() {}
inline cudaError_t cudaLaunchKernel(const void *, dim3, dim3, void **, size_t, cudaStream_t);

namespace glsl {
inline target in_memory(const GlslTarget &given) {
    target to = {given};
    if (Level *level = reinterpret_cast<Level *>(to.surface)) {
        assert(level->texel == 16u >> to.format);
        to.pixels = level->bytes.data(), to.pitch = level->size.width * level->texel;
    }
    return to;
}

template <class Uniforms>
cudaError_t launch(void (*kernel)(const Uniforms &, const target &), const Uniforms &uniform,
                   const target &to, cudaStream_t) {
    kernel(uniform, in_memory(to));
    return cudaSuccess;
}

namespace detail {
inline void store_anywhere(const GlslTarget &to, int x, int y, vec4 color) {
    store(in_memory(to), x, y, color);
}
} // namespace detail
} // namespace glsl

// Included again, the header adds the Pipeline's part.
#define GLSL_HAS_LAUNCH
#define store(...) store_anywhere(__VA_ARGS__)
#include "glsl_compat.cuh"
#undef store

template <class... Arguments>
bool call_if(const void *wanted, void (*kernel)(Arguments...), void **arguments) {
    if (wanted != reinterpret_cast<const void *>(kernel))
        return false;
    std::apply(kernel, std::tuple<Arguments...>{*static_cast<Arguments *>(*arguments++)...});
    return true;
}

// Each thread is a block of its own, but for the kernel that strides, which needs only one.
inline cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                    size_t, cudaStream_t) {
    using namespace glsl::detail;
    gridDim = blockDim = {};
    blockIdx = threadIdx = {0, 0, 0};
    if (call_if(kernel, descend_texels<void>, arguments))
        return cudaSuccess;
    for (blockIdx.z = 0; blockIdx.z < grid.z; blockIdx.z++)
        for (blockIdx.y = 0; blockIdx.y < grid.y * block.y; blockIdx.y++)
            for (blockIdx.x = 0; blockIdx.x < grid.x * block.x; blockIdx.x++)
                if (!call_if(kernel, shrink_texels<void>, arguments) &&
                    !call_if(kernel, prepare_texels<void>, arguments) &&
                    !call_if(kernel, store_texels<void>, arguments))
                    return cudaErrorInvalidValue;
    return cudaSuccess;
}
