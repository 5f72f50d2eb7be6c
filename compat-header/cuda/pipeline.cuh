using frame = GlslFrame;

namespace detail {
template <class> __global__ void store_texels(GlslTarget to, texels::Texels from) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= from.width || y >= from.height || !in_region(to, x, y))
        return;
    float rgba[4];
    texels::texel_load(texels::texel_at(from, x, y, 0), from.size, rgba);
    store(to, x, y, vec4(rgba[0], rgba[1], rgba[2], rgba[3]));
}

/* What a pipeline keeps besides its passes. */
struct workspace {
    scratch sides[2];
    scratch floats; /* a picture that is fed back in eight bits, as it was drawn */
    size_t floats_drawn = 0;
};

/* One frame, as a shader's draw() sees it. After an error, every step does nothing. */
template <class Unused> class run {
    const GlslFrame &whole;
    const target &picture;
    cudaStream_t stream;
    workspace &own;

    template <class T> static void convert(T &to, double value) {
        to = T(0.5) == T(0) ? T((long long)(value)) : T(value);
    }

    static int side(double size) { return int(size > 16384 ? 16384 : size > 1 ? size : 1); }

    static target target_of(const texels::Texels &box, GlslFormat format) {
        target to = {};
        to.pixels = box.data, to.pitch = box.pitch;
        to.width = box.width, to.height = box.height, to.format = format;
        return to;
    }

    static target target_of(const texture<Unused> &drawn) {
        target to = target_of(drawn.box(nullptr), drawn.format);
        to.surface = drawn.surfaces[0];
        return to;
    }

    /* A change of size keeps the bottom-left overlap, and frame 0 keeps nothing. */
    void fit(texture<Unused> &side, const buffer<Unused> &of, int width, int height) {
        int depth = of.traits & glsl::CUBE ? 6 : 1;
        if (side.is(width, height, depth, of.format)) {
            if (whole.index == 0)
                done.note(side.clear(own.sides[0], stream));
            return;
        }
        texels::Texels kept = side.box(nullptr);
        bool keeps = side.surfaces[0] && whole.index != 0;
        kept.width = kept.width < width ? kept.width : width;
        kept.height = kept.height < height ? kept.height : height;
        if (keeps && done.note(own.sides[1].reserve(bytes_of(kept)))) {
            kept.data = own.sides[1].data;
            done.note(side.copy(false, kept, stream));
        }
        if (done && done.note(side.make(width, height, depth, of.format, of.traits)) &&
            done.note(side.clear(own.sides[0], stream)) && keeps &&
            done.note(side.copy(true, kept, stream)))
            done.note(side.build_mipmaps(own.sides, stream));
    }

    void finish(buffer<Unused> &output) {
        output.swap();
        if (done)
            done.note(output.front().build_mipmaps(own.sides, stream));
    }

    /* For what no surface can take: a face, or an output after the first. */
    template <class Launch, class Uniforms>
    void draw_through_memory(Launch launch, const Uniforms &uniform, buffer<Unused> &to, int slice,
                             int output, int outputs) {
        texels::Texels plane = to.back().box(nullptr);
        plane.depth = 1;
        if (!done || !done.note(own.sides[0].reserve(bytes_of(plane) * outputs)))
            return;
        plane.data = own.sides[0].data;
        target all = target_of(plane, to.format);
        all.output_stride = outputs > 1 ? (long long)bytes_of(plane) : 0;
        plane.data += output * bytes_of(plane);
        if ((!(to.traits & DISCARDS) ||
             done.note(to.back().copy(false, plane, stream, 0, slice))) &&
            done.note(launch(uniform, all, stream)))
            done.note(to.back().copy(true, plane, stream, 0, slice));
    }

  public:
    outcome done;
    GlslRoles values; /* for the pass that was last begun */

    run(const GlslFrame &frame, const target &to, cudaStream_t on, workspace &with)
        : whole(frame), picture(to), stream(on), own(with), values(glsl_roles(&frame, true)) {}

    double width() const { return whole.width; }
    double height() const { return whole.height; }

    /* Sizes a pass's output. All come before the first pass, which may read any of them. */
    void size(buffer<Unused> &output, double width, double height) {
        if (done)
            fit(output.front(), output, side(width), side(height));
        if (done)
            fit(output.back(), output, side(width), side(height));
    }
    void size(buffer<Unused> &output) {
        bool cube = output.traits & glsl::CUBE;
        size(output, cube ? int(GLSL_CUBE_SIDE) : whole.width,
             cube ? int(GLSL_CUBE_SIDE) : whole.height);
    }

    /* Gives `values` the size of a pass's output, or of the frame. */
    void begin(buffer<Unused> &output) { begin(output.front().width, output.front().height); }
    void begin() { begin(whole.width, whole.height); }
    void begin(int width, int height) {
        GlslFrame sized = whole;
        sized.width = width, sized.height = height;
        if (width != values.resolution.at[0] || height != values.resolution.at[1])
            values = glsl_roles(&sized, true);
    }

    template <class T> static void feed(T &scalar, const GlslNumbers &value) {
        convert(scalar, value.at[0]);
    }
    template <template <class> class Vector, class T>
    static void feed(Vector<T> &vector, const GlslNumbers &value) {
        for (size_t i = 0; i < sizeof vector / sizeof(T) && i < 4; i++)
            convert(reinterpret_cast<T *>(&vector)[i], value.at[i]);
    }

    /* What every ShaderToy pass has. */
    template <class Uniforms> void feed_shadertoy(Uniforms &uniform) const {
        feed(uniform.iResolution, values.resolution);
        feed(uniform.iTime, values.time);
        feed(uniform.iTimeDelta, values.time_delta);
        feed(uniform.iFrameRate, values.frame_rate);
        feed(uniform.iFrame, values.frame);
        feed(uniform.iMouse, values.mouse);
        feed(uniform.iDate, values.date);
    }

    /* The source is an input, or a buffer as it was last drawn. */
    template <class Source>
    void bind(GlslSampler &sampler, Source &source, int filter, GlslWrap wrap) {
        if (done)
            done.note(source.front().bind(sampler, filter, wrap));
    }
    template <class Source> static GlslNumbers resolution_of(Source &source) {
        return source.front().resolution();
    }

    /* Draws one of a pass's outputs into a buffer. */
    template <class Launch, class Uniforms>
    void draw(Launch launch, const Uniforms &uniform, buffer<Unused> &to, int output = 0,
              int outputs = 1) {
        if (output > 0)
            draw_through_memory(launch, uniform, to, 0, output, outputs);
        else if (done)
            done.note(launch(uniform, target_of(to.back()), stream));
        finish(to);
    }

    /* The faces are drawn in their order. */
    template <class Launch, class Uniforms>
    void draw_face(Launch launch, const Uniforms &uniform, buffer<Unused> &to, int face) {
        draw_through_memory(launch, uniform, to, face, 0, 1);
        if (face == 5)
            finish(to);
    }

    /* Draws the frame's picture. */
    template <class Launch, class Uniforms> void show(Launch launch, const Uniforms &uniform) {
        if (done)
            done.note(launch(uniform, picture, stream));
    }

    /* Likewise, where passes read it too. */
    template <class Launch, class Uniforms>
    void show(Launch launch, const Uniforms &uniform, buffer<Unused> &kept) {
        texels::Texels floats = {nullptr, 16ll * whole.width, 16, whole.width, whole.height, 1};
        if (!done || !done.note(own.floats.reserve(bytes_of(floats))))
            return;
        floats.data = own.floats.data;
        if (kept.format == GLSL_RGBA32F) {
            draw(launch, uniform, kept);
            if (done)
                done.note(kept.front().copy(false, floats, stream));
        } else {
            if (whole.index == 0 || own.floats_drawn != bytes_of(floats))
                done.note(cudaMemsetAsync(floats.data, 0, bytes_of(floats), stream));
            own.floats_drawn = bytes_of(floats);
            if (done && done.note(launch(uniform, target_of(floats, GLSL_RGBA32F), stream)))
                done.note(launch_over(floats, stream, store_texels<Unused>,
                                      GlslTarget(target_of(kept.back())), floats));
            finish(kept);
        }
        if (done)
            done.note(
                launch_over(floats, stream, store_texels<Unused>, GlslTarget(picture), floats));
    }
};
} // namespace detail

/* A whole shader. `Passes` has the uniforms of each pass, the inputs and the buffers as members,
 * and a draw() that says what a frame consists of. All belong to the device that is current when
 * they are first used. Calls on different streams are for the caller to order. */
template <class Passes> class pipeline : public Passes {
    detail::workspace own;

  public:
    /* Queues all the passes of a frame. The target is the frame, or a region of it. Only the first
     * frame, and a change of size, allocate and wait. */
    cudaError_t render(const frame &now, target to, cudaStream_t stream = nullptr) {
        if (now.width < 1 || now.height < 1 || now.width > 16384 || now.height > 16384 ||
            (!to.pixels && !to.surface) || to.x < 0 || to.y < 0 || to.width > now.width - to.x ||
            to.height > now.height - to.y)
            return cudaErrorInvalidValue;
        to.opaque |= Passes::opaque && to.format == GLSL_RGBA8;
        detail::run<void> run(now, to, stream, own);
        Passes::draw(run);
        return run.done.status;
    }
};
