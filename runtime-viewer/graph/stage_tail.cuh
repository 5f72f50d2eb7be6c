
// What follows a hand-written stage, which defines shade().
extern "C" __global__ void hand_written_stage(GLSL_PARAM(Uniforms) uniform,
                                              GLSL_PARAM(glsl::target) target) {
    glsl::render_quads<shade>(uniform, target);
}
