/* What a Pipeline's passes read. As templates, these add no kernel to a program that uses none. */

/* What a texture is, and what is done to the pictures that it is given. Combine them with |. */
enum trait : unsigned {
    MIPMAPPED = 1,
    CUBE = 2,
    VOLUME = 4,
    LAYERED = 8,
    FLIPPED = 16,   /* a picture's last row is v = 0 */
    RED_ONLY = 32,  /* it samples as (r, 0, 0, 1) */
    SRGB = 64,      /* its colours are made linear before they are filtered */
    DISCARDS = 128, /* the pass that draws it leaves some pixels as they were */
};

/* RGBA texels in host or device memory, top row first, as picture files have them. */
struct picture {
    const void *texels;
    int width, height;
    GlslFormat format = GLSL_RGBA8;
    int depth = 1;    /* slices that follow each other: of a volume, or +X, -X, +Y, -Y, +Z, -Z */
    size_t pitch = 0; /* bytes from a row to the next; 0: tightly packed */
};

namespace detail {
/* Keeps the first error of many calls. */
struct outcome {
    cudaError_t status = cudaSuccess;

    explicit operator bool() const { return status == cudaSuccess; }
    bool note(cudaError_t result) {
        status = status ? status : result;
        return status == cudaSuccess;
    }
};

/* Device memory that only grows. */
class scratch {
    size_t size = 0;

  public:
    char *data = nullptr;

    scratch() = default;
    scratch(const scratch &) = delete;
    scratch &operator=(const scratch &) = delete;
    ~scratch() {
        if (data)
            cudaFree(data);
    }

    cudaError_t reserve(size_t bytes) {
        if (bytes <= size)
            return cudaSuccess;
        cudaError_t status = cudaFree(data);
        data = nullptr;
        status = status ? status : cudaMalloc(&data, bytes);
        size = status ? 0 : bytes;
        return status;
    }
};

inline size_t bytes_of(const texels::Texels &box) {
    return size_t(box.pitch) * size_t(box.height) * size_t(box.depth);
}

/* Starts a thread for each texel of the box. */
template <class... Arguments>
cudaError_t launch_over(const texels::Texels &box, cudaStream_t stream,
                        void (*kernel)(Arguments...), Arguments... arguments) {
    void *pointers[] = {&arguments...};
    dim3 grid(unsigned(box.width + 31) / 32, unsigned(box.height + 7) / 8, unsigned(box.depth));
    return cudaLaunchKernel(reinterpret_cast<const void *>(kernel), grid, dim3(32, 8), pointers, 0,
                            stream);
}

template <class> __global__ void shrink_texels(texels::Texels to, texels::Texels from) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < to.width && y < to.height)
        texels::texel_shrink(to, from, x, y, blockIdx.z);
}

template <class>
__global__ void descend_texels(texels::Texels to, texels::Texels from,
                               texels::LevelSurfaces surfaces, int count) {
    texels::texels_descend(
        to, from, surfaces, count,
        [](unsigned long long surface, int x, int y, const void *texel, int size) {
            float c[4];
            GlslTarget level = {};
            level.surface = surface;
            level.format = size == 16 ? GLSL_RGBA32F : size == 8 ? GLSL_RGBA16F : GLSL_RGBA8;
            texels::texel_load(texel, size, c);
            store(level, x, y, vec4(c[0], c[1], c[2], c[3]));
        });
}

template <class>
__global__ void prepare_texels(texels::Texels to, texels::Texels from, unsigned traits) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= to.width || y >= to.height)
        return;
    int row = y, layer = blockIdx.z, face = layer % 6;
    if (traits & FLIPPED) {
        row = to.height - 1 - y;
        /* A cube that is upside down has its top and its bottom exchanged. */
        if (traits & glsl::CUBE && (face == 2 || face == 3))
            layer ^= 1;
    }
    float rgba[4];
    texels::texel_load(texels::texel_at(from, x, row, layer), from.size, rgba);
    for (int i = 0; i < 4; i++) {
        rgba[i] = traits & RED_ONLY && i > 0 ? float(i == 3) : rgba[i];
        rgba[i] = traits & SRGB && i < 3 ? texels::srgb_to_linear(rgba[i]) : rgba[i];
    }
    texels::texel_store(texels::texel_at(to, x, y, blockIdx.z), to.size, rgba);
}

/* A CUDA array, with the objects that read and write it. */
template <class Unused = void> class texture {
    cudaMipmappedArray_t whole = nullptr;
    cudaArray_t levels[32] = {};
    cudaTextureObject_t objects[GLSL_SAMPLING_COUNT] = {};
    unsigned level_count = 0, traits = 0;

  public:
    int width = 0, height = 0, depth = 0;
    GlslFormat format = GLSL_RGBA8;
    cudaSurfaceObject_t surfaces[32] = {}; /* of a 2D texture's levels */

    texture() = default;
    texture(const texture &) = delete;
    texture &operator=(const texture &) = delete;
    ~texture() { release(); }

    bool is(int w, int h, int d, GlslFormat f) const {
        return whole && w == width && h == height && d == depth && f == format;
    }

    /* It first waits for the work that may still use the objects. */
    void release() {
        if (!whole)
            return;
        cudaDeviceSynchronize();
        for (cudaTextureObject_t &object : objects) {
            if (object)
                cudaDestroyTextureObject(object);
            object = 0;
        }
        for (cudaSurfaceObject_t &surface : surfaces) {
            if (surface)
                cudaDestroySurfaceObject(surface);
            surface = 0;
        }
        cudaFreeMipmappedArray(whole);
        whole = nullptr;
        width = height = depth = 0;
    }

    /* Its texels are not yet set. */
    cudaError_t make(int w, int h, int d, GlslFormat f, unsigned its_traits) {
        release();
        traits = its_traits;
        bool flat = !(traits & (glsl::CUBE | glsl::VOLUME | LAYERED));
        int bits = 32 >> f;
        cudaChannelFormatDesc texel = {bits, bits, bits, bits,
                                       f == GLSL_RGBA8 ? cudaChannelFormatKindUnsigned
                                                       : cudaChannelFormatKindFloat};
        unsigned flags = (flat ? cudaArraySurfaceLoadStore : 0) |
                         (traits & glsl::CUBE ? cudaArrayCubemap : 0) |
                         (traits & LAYERED ? cudaArrayLayered : 0);
        level_count =
            traits & MIPMAPPED ? glsl_level_count(w, h, traits & glsl::VOLUME ? d : 0) : 1;
        outcome made;
        made.note(cudaMallocMipmappedArray(&whole, &texel, make_cudaExtent(w, h, flat ? 0 : d),
                                           level_count, flags));
        cudaResourceDesc resource = {};
        resource.resType = cudaResourceTypeArray;
        for (unsigned i = 0; made && i < level_count; i++) {
            made.note(cudaGetMipmappedArrayLevel(&levels[i], whole, i));
            resource.res.array.array = levels[i];
            if (made && flat)
                made.note(cudaCreateSurfaceObject(&surfaces[i], &resource));
        }
        if (made)
            width = w, height = h, depth = d, format = f;
        else
            release();
        return made.status;
    }

    /* A level, as it would lie tightly packed at `data`. */
    texels::Texels box(char *data, unsigned level = 0) const {
        int size = 16 >> format, across = int(glsl_halved(width, level));
        return {data,
                (long long)across * size,
                size,
                across,
                int(glsl_halved(height, level)),
                traits & glsl::VOLUME ? int(glsl_halved(depth, level)) : depth};
    }

    /* Between the box and a level's bottom-left corner, from a slice on. */
    cudaError_t copy(bool stores, const texels::Texels &box, cudaStream_t stream,
                     unsigned level = 0, int slice = 0) const {
        cudaMemcpy3DParms task = {};
        (stores ? task.srcPtr : task.dstPtr) =
            make_cudaPitchedPtr(box.data, size_t(box.pitch), box.width, box.height);
        (stores ? task.dstArray : task.srcArray) = levels[level];
        (stores ? task.dstPos : task.srcPos).z = slice;
        task.extent = make_cudaExtent(box.width, box.height, box.depth);
        task.kind = cudaMemcpyDefault;
        return cudaMemcpy3DAsync(&task, stream);
    }

    cudaError_t clear(scratch &zeros, cudaStream_t stream) const {
        outcome done;
        if (done.note(zeros.reserve(bytes_of(box(nullptr)))))
            done.note(cudaMemsetAsync(zeros.data, 0, bytes_of(box(nullptr)), stream));
        for (unsigned i = 0; done && i < level_count; i++)
            done.note(copy(true, box(zeros.data, i), stream, i));
        return done.status;
    }

    cudaError_t build_mipmaps(scratch (&sides)[2], cudaStream_t stream) const {
        outcome done;
        if (level_count > 1 && done.note(sides[0].reserve(bytes_of(box(nullptr)))) &&
            done.note(sides[1].reserve(bytes_of(box(nullptr, 1)))))
            done.note(copy(false, box(sides[0].data), stream));
        for (unsigned i = 1, count = 1; done && i < level_count; i += count) {
            texels::Texels to = box(sides[i % 2].data, i), from = box(sides[1 - i % 2].data, i - 1);
            texels::Texels grid = to;
            texels::LevelSurfaces next = {};
            if (!surfaces[i]) {
                if (done.note(launch_over(to, stream, shrink_texels<Unused>, to, from)))
                    done.note(copy(true, to, stream, i));
                continue;
            }
            if (to.width * to.height <= GLSL_SMALL_LEVEL)
                count = level_count - i, grid.width = grid.height = 1;
            for (unsigned k = 0; k < count; k++)
                next.of[k] = surfaces[i + k];
            done.note(
                launch_over(grid, stream, descend_texels<Unused>, to, from, next, int(count)));
        }
        return done.status;
    }

    /* A texture that was never made gives an unbound sampler. */
    cudaError_t bind(GlslSampler &sampler, int filter, GlslWrap wrap) {
        sampler = {};
        if (!whole)
            return cudaSuccess;
        sampler.width = width, sampler.height = height, sampler.depth = depth;
        sampler.levels = int(level_count);
        sampler.format = static_cast<unsigned char>(format);
        glsl_set_sampling(&sampler, filter, wrap, traits & glsl::CUBE);
        cudaTextureObject_t &object = objects[glsl_sampling_index(&sampler)];
        cudaError_t status = cudaSuccess;
        if (!object) {
            cudaResourceDesc resource = {};
            cudaTextureDesc reading = {};
            resource.resType = cudaResourceTypeMipmappedArray;
            resource.res.mipmap.mipmap = whole;
            glsl_describe_reading(&reading, &sampler, traits & glsl::CUBE);
            status = cudaCreateTextureObject(&object, &resource, &reading, nullptr);
        }
        sampler.texture = object;
        return status;
    }

    GlslNumbers resolution() const {
        return glsl_numbers(width, height, traits & glsl::VOLUME ? depth : whole != nullptr, 0);
    }
};

template <class Unused = void> class input {
    texture<Unused> stored;
    scratch sides[2];
    unsigned traits;

  public:
    double time = 0; /* iChannelTime */

    explicit input(unsigned its_traits = 0) : traits(its_traits) {}

    /* Copies the picture in, on the stream. Until then, the input samples as (0, 0, 0, 1). Device
     * or pinned memory must stay as it is until the stream gets there. */
    cudaError_t set(const picture &from, cudaStream_t stream = nullptr) {
        if (!from.texels || from.width < 1 || from.height < 1 || from.depth < 1 ||
            unsigned(from.format) > GLSL_RGBA8 ||
            (from.depth > 1 && !(traits & (glsl::CUBE | glsl::VOLUME | LAYERED))))
            return cudaErrorInvalidValue;
        GlslFormat format = traits & SRGB ? GLSL_RGBA32F : from.format;
        outcome done;
        if (!stored.is(from.width, from.height, from.depth, format) &&
            !done.note(stored.make(from.width, from.height, from.depth, format, traits)))
            return done.status;
        int size = 16 >> from.format;
        size_t row = size_t(from.width) * size, rows = size_t(from.height) * from.depth;
        if (!done.note(sides[0].reserve(bytes_of(stored.box(nullptr)))) ||
            !done.note(sides[1].reserve(row * rows)))
            return done.status;
        texels::Texels to = stored.box(sides[0].data),
                       given = {sides[1].data, (long long)row, size, to.width, to.height, to.depth};
        if (done.note(cudaMemcpy2DAsync(given.data, row, from.texels, from.pitch ? from.pitch : row,
                                        row, rows, cudaMemcpyDefault, stream)) &&
            done.note(launch_over(to, stream, prepare_texels<Unused>, to, given, traits)) &&
            done.note(stored.copy(true, to, stream)))
            done.note(stored.build_mipmaps(sides, stream));
        return done.status;
    }

    texture<Unused> &front() { return stored; }
};

/* Passes read the front. A pass draws into the back, and the two then change places. */
template <class Unused = void> class buffer {
    texture<Unused> sides[2];
    int current = 0;

  public:
    const GlslFormat format;
    const unsigned traits;

    explicit buffer(GlslFormat its_format, unsigned its_traits = 0)
        : format(its_format), traits(its_traits) {}

    texture<Unused> &front() { return sides[current]; }
    texture<Unused> &back() { return sides[1 - current]; }
    void swap() { current = 1 - current; }
};
} // namespace detail

/* A picture that the user gives, and the output of a pass. */
using input = detail::input<>;
using buffer = detail::buffer<>;
