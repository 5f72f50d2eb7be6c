// The hash sees the pixel only through its cell.
void mainImage(out vec4 c, vec2 p) {
    vec2 cell = floor(p / 16.0);
    c.x = fract(sin(sin(sin(sin(sin(sin(dot(cell, vec2(12.9, 78.2)))))))) * 437.5);
}
