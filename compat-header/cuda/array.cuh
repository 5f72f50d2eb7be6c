/* Arrays are values, and their indices are clamped. */

template <class T, int size> struct array {
    T elements[size];

    GLSL_CONSTEXPR int length() const { return size; }
    GLSL_CONSTEXPR T &operator[](int i) { return elements[detail::clamp_index(i, size)]; }
    GLSL_CONSTEXPR const T &operator[](int i) const {
        return elements[detail::clamp_index(i, size)];
    }
    GLSL_CONSTEXPR bool operator==(const array &other) const {
        for (int i = 0; i < size; i++)
            if (!(elements[i] == other.elements[i]))
                return false;
        return true;
    }
    GLSL_CONSTEXPR bool operator!=(const array &other) const { return !(*this == other); }
};
