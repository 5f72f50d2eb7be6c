// Constants are worked out, a factor of one goes, and so does a branch that is never taken.
void mainImage(out vec4 c, vec2 p) {
    float half_ = 0.5;
    c.x = p.x * (half_ + half_);
    if (half_ > 1.0)
        c.x = sin(p.y);
}
