#version 450 core
#extension GL_ARB_gpu_shader5 : enable
#pragma once
#define JOIN(a, b) a##b \
    /* comment */
#if defined(JOIN) && (1 << 2) / 2 > __LINE__ % 3
#elif !X
#line 4 2
#else
#error no
#endif
#undef X
layout(std140) uniform B { mat3 m[2]; } b;
void main() { switch (JOIN(1, 0u)) { case 1: default: do {} while (b.m.length() > .5e1lf); } }
