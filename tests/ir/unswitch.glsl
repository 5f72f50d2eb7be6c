void mainImage(out vec4 c, vec2 p) {
    for (int i = 0; i < 100; i++)
        if (iMouse.z > 0.0)
            c.x = sin(c.x + p.x);
        else
            c.x = cos(c.x * p.y);
}
